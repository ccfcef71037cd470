"""The catalog of all games, by id."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from montecarlo.engine.game import Family, Game
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.i18n import LazyText, lazy_pgettext

FAMILY_NAMES: Mapping[str, LazyText] = {
    Family.MATCHING: lazy_pgettext("game family", "Matching and discarding"),
    # Translators: Games in which cards are built in sequences.
    Family.BUILDING: lazy_pgettext("game family", "Building"),
    # Translators: Games with no choices.
    Family.SELF_PLAYING: lazy_pgettext("game family", "Self-playing"),
}
# The module whose `VARIANTS` defines each game, in display order.
_MODULES_BY_GAME = {
    "monte-carlo": "monte_carlo",
    "pyramid": "matching.pyramid",
    "golf": "matching.golf",
    "tripeaks": "matching.golf",
    "mahjong": "matching.mahjong",
    "memory": "matching.memory",
    "couples": "matching.couples",
    "handkerchief": "matching.couples",
    "crossroads": "matching.crossroads",
    "old-friend": "matching.pyramid",
    "christmas-trees": "matching.golf",
    "four-bases": "matching.four_bases",
    "accordion": "matching.accordion",
    "klondike": "building.klondike",
    "freecell": "building.freecell",
    "spider": "building.spider",
    "streets": "building.streets",
    "fours": "building.fours",
    "six-by-six": "building.fours",
    "carlton": "building.carlton",
    "well": "building.well",
    "street": "building.street",
    "kings": "building.kings",
    "troika": "building.troika",
    "joker": "building.joker",
    "auld-lang-syne": "building.auld_lang_syne",
    "interregnum": "building.interregnum",
    "secret": "building.secret",
    "paganini": "building.paganini",
    "picture-gallery": "building.picture_gallery",
    "clock": "self_playing.clock",
    "clock-face": "self_playing.clock_face",
    "clock-fan": "self_playing.clock_fan",
    "coco": "self_playing.coco",
    "medici": "self_playing.medici",
    "two-by-two": "self_playing.two_by_two",
    "hit-or-miss": "self_playing.hit_or_miss",
    "prisoner": "self_playing.prisoner",
    "labyrinth": "self_playing.labyrinth",
}


def get_variants(game_id: str) -> list[Game]:
    """Return all variants of the game that `game_id` belongs to, the default first."""
    base_id = game_id.partition("/")[0]
    module = import_module(f"{__name__}.{_MODULES_BY_GAME[base_id]}")
    return [game for game in module.VARIANTS if game.base_id == base_id]


class _LazyCatalog(Mapping[str, Game]):
    """Imports a game's module on first access, so that startup loads only one game."""

    def __getitem__(self, game_id: str) -> Game:
        games = get_variants(game_id)
        return (
            games[0] if game_id in _MODULES_BY_GAME else {game.id: game for game in games}[game_id]
        )

    def __iter__(self) -> Iterator[str]:
        return (game.id for base_id in _MODULES_BY_GAME for game in get_variants(base_id))

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES: Mapping[str, Game] = _LazyCatalog()
DEFAULT_GAME: Game = STANDARD
