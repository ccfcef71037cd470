"""The player's settings. Field names are the keys of table `settings`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from montecarlo.engine.game import Game
from montecarlo.i18n import LazyText, lazy_gettext, lazy_pgettext

SYSTEM_LANGUAGE = ""
ENGLISH_COURT_LETTERS = "A J Q K"
# Translators: The letters that your country's cards have on the ace, jack, queen and king, such as
# "A B D K" in German. Keep A J Q K if those are usual. Four different capitals, each of which needs
# a glyph in COURT_GLYPHS (tools/art/deck/glyphs.py). Other messages keep A J Q K.
LOCAL_COURT_LETTERS = lazy_pgettext("court letters", "A J Q K")


class Page(StrEnum):
    """The pages of the Settings dialog, in order."""

    CARDS = "cards"
    WINDOW = "window"
    PLAY = "play"
    AIDS = "aids"
    LANGUAGE = "language"


class Option(NamedTuple):
    """Shows a setting in the Settings dialog. `values` maps each valid value to its label."""

    page: Page
    label: LazyText
    values: Mapping[Any, LazyText | str] = {
        True: lazy_pgettext("switch", "On"),
        False: lazy_pgettext("switch", "Off"),
    }


_FACES = Option(
    Page.CARDS,
    lazy_pgettext("setting", "Card faces"),
    {
        "classic": lazy_pgettext("card faces", "Classic"),
        "large print": lazy_pgettext("card faces", "Large print"),
    },
)
_COURT_LETTERS = Option(
    Page.CARDS,
    # Translators: The letters in the corners of the ace, jack, queen and king.
    lazy_pgettext("setting", "Letters on cards"),
    {"local": LOCAL_COURT_LETTERS, "english": ENGLISH_COURT_LETTERS},
)
_SUITS = Option(
    Page.CARDS,
    lazy_pgettext("setting", "Suits"),
    {
        "two colours": lazy_pgettext("suits", "Two colours"),
        "four colours": lazy_pgettext("suits", "Four colours"),
    },
)
_BACK = Option(
    Page.CARDS,
    lazy_pgettext("setting", "Card back"),
    {
        "burgundy": lazy_pgettext("card back colour", "Burgundy"),
        "azure": lazy_pgettext("card back colour", "Azure"),
        "onyx": lazy_pgettext("card back colour", "Onyx"),
    },
)
_FELT = Option(
    Page.CARDS,
    # Translators: The card table, whose colour this chooses.
    lazy_pgettext("setting", "Table"),
    {
        "green": lazy_pgettext("table colour", "Green"),
        "blue": lazy_pgettext("table colour", "Blue"),
        # Translators: Almost black. Room for about 10 letters.
        "midnight": lazy_pgettext("table colour", "Midnight"),
        "light": lazy_pgettext("table colour", "Light"),
    },
)
_TEXT = Option(
    Page.WINDOW,
    lazy_pgettext("setting", "Text size"),
    {
        "small": lazy_pgettext("text size", "Small"),
        "normal": lazy_pgettext("text size", "Normal"),
        "large": lazy_pgettext("text size", "Large"),
        # Translators: Room for about 10 letters.
        "largest": lazy_pgettext("text size", "Largest"),
    },
)
_MARKS = {
    "always": lazy_pgettext("mark moves", "Always"),
    # Translators: Only once a card is selected. Room for about 14 letters.
    "on picking": lazy_pgettext("mark moves", "On picking"),
    "off": lazy_pgettext("mark moves", "Off"),
}
_GRID_MARKS = Option(Page.AIDS, lazy_gettext("Mark moves in Monte Carlo"), _MARKS)
# Translators: Games in which cards are removed by pairing, such as Pyramid and Golf.
_MATCHING_MARKS = Option(Page.AIDS, lazy_gettext("Mark moves in matching games"), _MARKS)
# Translators: Games in which cards are put in sequence, such as Klondike and Spider.
_BUILDING_MARKS = Option(Page.AIDS, lazy_gettext("Mark moves in building games"), _MARKS)
_TILE_MARKS = Option(Page.AIDS, lazy_gettext("Mark moves in Mahjong"), _MARKS)
_CLICK = Option(
    Page.PLAY,
    # Translators: The options "Moves it" and "Picks it" continue this label.
    lazy_pgettext("setting", "A click on a card"),
    {
        "send": lazy_pgettext("a click on a card", "Moves it"),
        # Translators: Selects the card, and a second click says where it goes.
        "pick": lazy_pgettext("a click on a card", "Picks it"),
    },
)
# Translators: Automatically, for the cards that can no longer be needed on the table.
_SAFE_MOVES = Option(Page.PLAY, lazy_gettext("Play safe cards to foundations"))
_SPEED = Option(
    Page.PLAY,
    lazy_pgettext("setting", "Animation"),
    {
        "slow": lazy_pgettext("animation", "Slow"),
        "normal": lazy_pgettext("animation", "Normal"),
        "fast": lazy_pgettext("animation", "Fast"),
        "none": lazy_pgettext("animation", "None"),
    },
)
_SOUND = Option(Page.PLAY, lazy_pgettext("setting", "Sound"))
_VOLUME = Option(
    Page.PLAY,
    lazy_pgettext("setting", "Volume"),
    {
        25: lazy_pgettext("volume", "Quiet"),
        50: lazy_pgettext("volume", "Medium"),
        100: lazy_pgettext("volume", "Full"),
    },
)
# Translators: The time that the game has taken.
_CLOCK = Option(Page.WINDOW, lazy_gettext("Show the clock"))
_POINTS = Option(Page.WINDOW, lazy_gettext("Show points"))
_LEFT_HANDED = Option(Page.WINDOW, lazy_gettext("Left-handed layout"))
# Translators: The cards that remain in the game.
_TRACKER = Option(Page.WINDOW, lazy_gettext("Show the cards left"))
_FULL_SCREEN = Option(Page.WINDOW, lazy_gettext("Full screen"))
_SHADING = Option(Page.AIDS, lazy_gettext("Shade cards that cannot move"))
_INTRODUCTIONS = Option(Page.AIDS, lazy_gettext("Introduce games that are new to me"))
_GUIDED = Option(Page.AIDS, lazy_gettext("Guided play: stop at blunders (counts as help)"))
_ODDS = Option(Page.AIDS, lazy_gettext("Show my chance of winning (counts as help)"))
_INDICATOR = Option(Page.AIDS, lazy_gettext("Always say if I can win (looks at hidden cards)"))


class Settings(NamedTuple):
    language: str = SYSTEM_LANGUAGE  # Or a key of `LANGUAGES`.
    faces: Annotated[str, _FACES] = "classic"
    court_letters: Annotated[str, _COURT_LETTERS] = "local"
    suits: Annotated[str, _SUITS] = "two colours"
    back: Annotated[str, _BACK] = "burgundy"
    felt: Annotated[str, _FELT] = "green"
    text_size: Annotated[str, _TEXT] = "normal"
    marks: Annotated[str, _GRID_MARKS] = "always"
    marks_matching: Annotated[str, _MATCHING_MARKS] = "always"
    marks_building: Annotated[str, _BUILDING_MARKS] = "always"
    marks_tiles: Annotated[str, _TILE_MARKS] = "off"
    click_mode: Annotated[str, _CLICK] = "send"  # In the building games.
    safe_moves: Annotated[bool, _SAFE_MOVES] = True
    speed: Annotated[str, _SPEED] = "normal"
    sound: Annotated[bool, _SOUND] = True
    volume: Annotated[int, _VOLUME] = 100  # In percent of the amplitude.
    clock: Annotated[bool, _CLOCK] = True
    points: Annotated[bool, _POINTS] = True
    left_handed: Annotated[bool, _LEFT_HANDED] = False
    tracker: Annotated[bool, _TRACKER] = True
    shading: Annotated[bool, _SHADING] = False
    introductions: Annotated[bool, _INTRODUCTIONS] = True
    guided: Annotated[bool, _GUIDED] = False
    odds: Annotated[bool, _ODDS] = False
    indicator: Annotated[bool, _INDICATOR] = False
    difficulty: str = "winnable"  # The default of `deal_kinds`, as earlier versions stored it.
    deals_by_level: bool = True  # Overrides `difficulty` in the games whose deals have grades.
    deal_kinds: str = ""  # The kinds of deal chosen, such as "spider=easy golf=level".
    next_deals: str = ""  # Prefetched deal numbers, such as "golf/wrap:easy=617".
    favourites: str = ""  # Game ids, separated by spaces.
    tips: int = 0  # How many of the introductory tips have been seen.
    rating: int = 0  # The puzzle rating, or 0 before the first puzzle.
    best_run: int = 0  # The most puzzles solved in one puzzle run.
    review_details: bool = False  # Whether a review shows its panel where the table must make room.
    width: int = 0  # The window's size, or 0 before the first launch.
    height: int = 0
    maximised: bool = False
    full_screen: Annotated[bool, _FULL_SCREEN] = False

    def get_marks(self, game: Game) -> str:
        marks: str = getattr(self, game.marks_setting_name)
        return marks

    @classmethod
    def from_stored(cls, stored: Mapping[str, object]) -> Self:
        """Return the valid values in `stored`, with defaults for the others."""
        settings = []
        for name, default in cls._field_defaults.items():
            value = stored.get(name)
            if isinstance(default, bool) and value in (0, 1):
                value = bool(value)
            is_offered = name not in OPTIONS or value in OPTIONS[name].values
            is_valid = type(value) is type(default) and is_offered
            settings.append(value if is_valid else default)
        return cls._make(settings)


OPTIONS: dict[str, Option] = {
    name: option
    for name, kind in Settings.__annotations__.items()
    for option in getattr(kind, "__metadata__", ())
}
