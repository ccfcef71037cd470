"""Each game's aim, and the sentences that explain its first move."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from montecarlo.engine.game import Game
from montecarlo.i18n import LazyText, lazy_gettext, lazy_pgettext


class MoveKind(Enum):
    PAIR = auto()
    DISCARD = auto()  # One card, to the discards.
    BUILD = auto()  # Onto a card that is not on a foundation.
    FILL = auto()  # To an empty pile other than a foundation.
    FOUND = auto()  # To an empty foundation.
    SCORE = auto()  # Onto a foundation's card.
    CHOICE = auto()  # A face-down card or a pile, with no destination.
    STOCK = auto()


class IntroductionText(NamedTuple):
    """`templates` has a sentence for each kind of move that an opening can offer.

    In a template, `card` is the card that moves, and `target` its partner or its destination.
    `button` is the label of the stock's button, and `key` that of its key.
    """

    aim: LazyText
    templates: Mapping[MoveKind, LazyText]


def find_introduction_text(game: Game) -> IntroductionText | None:
    return _TEXTS.get(game.id) or _TEXTS.get(game.base_id)


def _make_text(aim: LazyText, **templates: LazyText) -> IntroductionText:
    return IntroductionText(aim, {MoveKind[name.upper()]: text for name, text in templates.items()})


_PAIR_ALL = lazy_gettext("To win, discard every card in pairs")
_THIRTEENS_ALL = lazy_gettext("To win, discard every card in totals of 13")
_ACE_TO_KING = lazy_gettext("To win, build each suit up from ace to king")
_ACES_IN_ANY_SUIT = lazy_gettext("To win, build each ace up to a king, in any suit")
_PLACE_BY_RANK = lazy_gettext("You win if every card reaches the pile of its rank")

# Translators: {card} and {target} are cards. To touch is to be adjacent.
_TOUCHING_PAIR = lazy_gettext(
    "You can click {card} and then {target}: they are of the same rank, and touch."
)
_TOP_PAIR = lazy_gettext(
    "You can click {card} and then {target}: they are of the same rank, and uncovered."
)
_RED_ON_BLACK = lazy_gettext(
    "You can drag {card} onto {target}: columns go down in alternating colours."
)
_DOWN_IN_ANY_SUIT = lazy_gettext(
    "You can drag {card} onto {target}: columns go down in any suit, "
    "but only runs of one suit move together."
)
_UP_OR_DOWN = lazy_gettext(
    "You can drag {card} onto {target}: it is one rank higher or lower, in any suit."
)
_ACE = lazy_gettext("You can drag {card} to a foundation: each one starts with an ace.")
_NEXT_IN_ANY_SUIT = lazy_gettext(
    "You can drag {card} onto {target}: it is one rank higher, in any suit."
)
_NEXT_IN_SUIT = lazy_gettext("You can drag {card} onto {target}: it is the next card of that suit.")
_RUN_LABEL = lazy_pgettext("button", "Run")
# Translators: The game needs no decisions. {button} and {run} are the labels of buttons.
_RUN = lazy_gettext(
    "It plays itself. Press {button} for one step, or {run} to watch it all.", run=_RUN_LABEL
)

_THIRTEENS = {
    "pair": lazy_gettext(
        "You can click {card} and then {target}: they total 13. "
        "An ace is 1, a jack 11 and a queen 12."
    ),
    "discard": lazy_gettext(
        "You can click {card}: a king is 13, and goes alone. Other cards go in pairs."
    ),
    # Translators: {button} is a button's label, and {key} the space bar.
    "stock": lazy_gettext(
        "Press {button}, or {key}, for the next card. Two uncovered cards go if they total 13."
    ),
}
_GOLF = {
    "score": lazy_gettext(
        "You can click {card} to play it on {target}: it is one rank higher or lower, in any suit."
    ),
    "stock": lazy_gettext(
        "Click the stock to turn a card. Then play one that is a rank higher or lower on it."
    ),
}
_WRAPPING_GOLF = _GOLF | {
    "score": lazy_gettext(
        "You can click {card} to play it on {target}: "
        "one rank up or down, in any suit. An ace is next to a king."
    )
}
_KLONDIKE = _make_text(
    _ACE_TO_KING,
    build=_RED_ON_BLACK,
    found=_ACE,
    stock=lazy_gettext("Click the stock for more cards. Columns go down in alternating colours."),
)
_FOURS = _make_text(
    _ACE_TO_KING,
    build=_DOWN_IN_ANY_SUIT,
    found=_ACE,
    stock=lazy_gettext("Click the stock to turn a card. Columns go down in any suit."),
)
_SPIDER_STOCK = lazy_gettext("Click the stock to deal a card to every column.")

# By game id or, for the variants that have no entry, by base id.
_TEXTS = {
    "monte-carlo": _make_text(_PAIR_ALL, pair=_TOUCHING_PAIR),
    "monte-carlo/thirteens": _make_text(
        _THIRTEENS_ALL,
        pair=lazy_gettext(
            "You can click {card} and then {target}: they touch, and total 13. "
            "An ace is 1, a jack 11 and a queen 12."
        ),
        discard=_THIRTEENS["discard"],
    ),
    "monte-carlo/rank-or-suit": _make_text(
        _PAIR_ALL,
        pair=lazy_gettext(
            "You can click {card} and then {target}: they touch, and share a rank or a suit."
        ),
    ),
    "monte-carlo/simple": _make_text(
        _PAIR_ALL,
        pair=lazy_gettext(
            "You can click {card} and then {target}: equal ranks pair wherever they lie."
        ),
    ),
    "pyramid": _make_text(_THIRTEENS_ALL, **_THIRTEENS),
    "pyramid/relaxed": _make_text(
        lazy_gettext("To win, clear the pyramid in totals of 13"), **_THIRTEENS
    ),
    "golf": _make_text(lazy_gettext("To win, clear the seven columns"), **_GOLF),
    "golf/wrap": _make_text(lazy_gettext("To win, clear the seven columns"), **_WRAPPING_GOLF),
    "tripeaks": _make_text(lazy_gettext("To win, clear the three peaks"), **_WRAPPING_GOLF),
    "mahjong": _make_text(
        lazy_gettext("To win, remove every tile in matching pairs"),
        pair=lazy_gettext(
            "You can click the two marked tiles: they match, "
            "and each is uncovered and open on its left or right."
        ),
    ),
    "memory": _make_text(
        lazy_gettext("To win, find every pair from memory"),
        choice=lazy_gettext(
            "Click any card, and then another. If they are of the same rank, they stay face up."
        ),
    ),
    "couples": _make_text(_PAIR_ALL, pair=_TOP_PAIR),
    "handkerchief": _make_text(_PAIR_ALL, pair=_TOP_PAIR),
    "crossroads": _make_text(
        _PAIR_ALL,
        pair=_TOP_PAIR,
        # Translators: {button} is a button's label, and {key} the space bar.
        stock=lazy_gettext(
            "Press {button}, or {key}, for the next card. Two cards of the same rank are a pair."
        ),
    ),
    "old-friend": _make_text(_THIRTEENS_ALL, **_THIRTEENS),
    "christmas-trees": _make_text(lazy_gettext("To win, clear the two trees"), **_GOLF),
    "four-bases": _make_text(
        lazy_gettext("To win, play every card onto the four foundations"),
        stock=lazy_gettext(
            "Click the stock to turn a card. It goes on one that is a rank higher or lower."
        ),
    ),
    "accordion": _make_text(
        # Translators: A card folds by moving onto an earlier one.
        lazy_gettext("To win, fold the whole line into one pile"),
        build=lazy_gettext(
            "You can drag {card} onto {target}: "
            "a pile moves one or two places back, onto the same suit or rank."
        ),
    ),
    "klondike": _KLONDIKE,
    "freecell": _make_text(
        _ACE_TO_KING,
        build=_RED_ON_BLACK,
        found=_ACE,
        fill=lazy_gettext(
            "You can drag {card} to a free cell: each holds any one card until you want it."
        ),
    ),
    "spider": _make_text(
        # Translators: A run is a sequence of cards.
        lazy_gettext("To win, make eight one-suit runs from king to ace"),
        build=lazy_gettext("You can drag {card} onto {target}: one rank lower, in any suit."),
        stock=_SPIDER_STOCK,
    ),
    "spider/one-suit": _make_text(
        # Translators: A run is a sequence of cards.
        lazy_gettext("To win, make eight runs from king down to ace"),
        build=lazy_gettext("You can drag {card} onto {target}: columns go down by rank."),
        stock=_SPIDER_STOCK,
    ),
    "streets": _KLONDIKE,
    "fours": _FOURS,
    "six-by-six": _FOURS,
    "carlton": _KLONDIKE,
    "carlton/short": _KLONDIKE._replace(
        aim=lazy_gettext("To win, build each suit up: ace, then six to king")
    ),
    "well": _make_text(
        # Translators: A pile that is drawn with a frame around it.
        lazy_gettext("To win, put every card on the framed pile"),
        # Translators: After a king comes an ace again.
        score=lazy_gettext(
            "You can drag {card} onto {target}: the framed pile goes up in alternating colours, "
            "round and round."
        ),
        build=lazy_gettext(
            "You can drag {card} onto {target}: side piles go down in alternating colours, "
            "and the framed pile goes up."
        ),
        stock=lazy_gettext(
            "Click the stock to turn a card. The framed pile goes up in alternating colours."
        ),
    ),
    "street": _make_text(_ACE_TO_KING, build=_UP_OR_DOWN, found=_ACE),
    "kings": _make_text(_ACES_IN_ANY_SUIT, build=_UP_OR_DOWN, score=_NEXT_IN_ANY_SUIT),
    "kings/up-only": _make_text(
        _ACES_IN_ANY_SUIT, build=_NEXT_IN_ANY_SUIT, score=_NEXT_IN_ANY_SUIT
    ),
    "troika": _make_text(
        _ACE_TO_KING,
        build=lazy_gettext(
            "You can drag {card} onto {target}: equal ranks stack, up to three cards in a pile."
        ),
        score=_NEXT_IN_SUIT,
    ),
    "joker": _make_text(
        lazy_gettext("To win, build each suit up: ace, then seven to king"),
        build=lazy_gettext(
            "You can drag {card} onto {target}: columns go down in alternating colours, "
            "and a free joker skips a card."
        ),
        score=_NEXT_IN_SUIT,
    ),
    "auld-lang-syne": _make_text(
        _ACES_IN_ANY_SUIT,
        score=_NEXT_IN_ANY_SUIT,
        stock=lazy_gettext(
            "Click the stock to deal a row. Only the last card of a column can be played."
        ),
    ),
    "interregnum": _make_text(
        lazy_gettext("To win, build eight piles of twelve cards, up in any suit"),
        found=lazy_gettext(
            "You can drag {card} to a foundation: each starts one rank above the card below it."
        ),
        stock=lazy_gettext(
            "Click the stock to deal a row. A foundation starts a rank above the card below it."
        ),
    ),
    "secret": _make_text(
        _ACE_TO_KING,
        found=_ACE,
        stock=lazy_gettext(
            "Click the stock to turn a card. It goes to a foundation if it fits, "
            "or on any column that you choose."
        ),
    ),
    "paganini": _make_text(
        lazy_gettext("To win, sort each suit into a row: ace, then six to king"),
        fill=lazy_gettext(
            "You can drag {card} to the gap: there it continues a neighbour's suit in order."
        ),
    ),
    "picture-gallery": _make_text(
        # Translators: Each pile must end with a jack, a queen or a king on top.
        lazy_gettext("To win, top all 24 piles with jacks, queens and kings"),
        build=lazy_gettext(
            "You can drag {card} onto {target}: a framed pile goes up by threes, in one suit."
        ),
        stock=lazy_gettext(
            "Click the stock to deal a row. A framed pile goes up by threes, in one suit."
        ),
    ),
    "clock": _make_text(
        lazy_gettext("You win if the fourth king is the last card turned"), stock=_RUN
    ),
    "clock-face": _make_text(_PLACE_BY_RANK, stock=_RUN),
    "clock-face/chosen-suit": _make_text(
        _PLACE_BY_RANK,
        # Translators: {button} and {run} are the labels of buttons.
        choice=lazy_gettext(
            "Click any suit, to start every pile. Then it plays itself: press {button} or {run}.",
            run=_RUN_LABEL,
        ),
    ),
    "clock-face/dial": _make_text(
        # Translators: The dial is a clock face of piles.
        lazy_gettext("You win if all but the jacks reach the dial"),
        stock=_RUN,
    ),
    "clock-fan": _make_text(_PLACE_BY_RANK, stock=_RUN),
    "clock-fan/no-kings": _make_text(
        # Translators: The fan is the shape of the piles.
        lazy_gettext("You win if all but the kings reach the fan"),
        stock=_RUN,
    ),
    "coco": _make_text(
        lazy_gettext("You win if every suit ends up in order, in its own row"), stock=_RUN
    ),
    "medici": _make_text(
        # Translators: A card folds by moving onto an earlier one.
        lazy_gettext("You win if the line of cards folds into two piles"),
        stock=_RUN,
    ),
    "two-by-two": _make_text(
        lazy_gettext("You win if the stock runs out before four suits show"), stock=_RUN
    ),
    "hit-or-miss": _make_text(
        # Translators: The player counts "ace, two, three…" while turning cards.
        lazy_gettext("You win if every card turns up as its rank is called"),
        stock=_RUN,
    ),
    "prisoner": _make_text(
        lazy_gettext("You win if each prisoner is freed by a card of its rank"), stock=_RUN
    ),
    "labyrinth": _make_text(
        lazy_gettext("You win if each suit is built up from ace to king"), stock=_RUN
    ),
}
