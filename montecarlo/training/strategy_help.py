"""The Strategy help of each variant: short sections, with positions for the window to draw."""

from collections.abc import Iterable
from typing import NamedTuple

from montecarlo.analysis import format_percent
from montecarlo.engine.card_text import format_moves
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.notation import parse_card
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.games.monte_carlo import (
    COLUMNS,
    DOUBLE_DECK,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    SIMPLE,
    SIX_BY_SIX,
    STANDARD,
    THIRTEENS,
    MonteCarlo,
)
from montecarlo.i18n import LazyText, gettext, join_sentences, lazy_gettext, pgettext
from montecarlo.training.lesson_exercises import EXERCISE_DEFINITIONS
from montecarlo.training.lessons import LESSONS, Lesson
from montecarlo.training.themes import Theme
from montecarlo.training.win_rates import get_strategy_win_rate


class Diagram(NamedTuple):
    caption: str
    position: Position
    cards: tuple[Card, ...]


class HelpSection(NamedTuple):
    """`diagrams` is empty, or holds (before, after a losing choice, after a winning choice)."""

    heading: str
    text: str
    diagrams: tuple[Diagram, ...] = ()


class _Example(NamedTuple):
    """Cards and moves are in record notation."""

    heading: LazyText
    text: LazyText
    grid: str
    losing_choice: tuple[LazyText, str]  # (caption, moves)
    winning_choice: tuple[LazyText, str]
    highlighted_cards: str
    stock: str = ""


# (heading, text) for the variants that the lessons do not teach.
_VARIANT_INTRODUCTIONS = {
    NO_CONSOLIDATION: (
        lazy_gettext("No guessing"),
        lazy_gettext(
            "Winnable, easy, medium and hard deals can all be won by reasoning. Take every pair "
            "that you cannot show to be wrong, and only then deal."
        ),
    ),
    COLUMNS: (
        lazy_gettext("Steer the stock"),
        lazy_gettext(
            "A card never leaves its column, so it can only ever pair in that column or the next. "
            "The stock lies face up, and the pairs that you take choose the columns that its next "
            "cards land in. Before you consolidate, check that each of them lands in or beside the "
            "column of a partner."
        ),
    ),
    SIMPLE: (
        lazy_gettext("Any pair will do"),
        lazy_gettext(
            "No move is wrong, and every deal can be won. Pick a card, and look along each row for "
            "another with the same number or letter. When you can find no more pairs, deal."
        ),
    ),
}
_EXAMPLES = {
    THIRTEENS: [
        _Example(
            # Translators: Do not discard a king yet.
            lazy_gettext("Keep a king in hand"),
            lazy_gettext(
                "A king can go at any time, and moves the later cards back by one place. Keep it "
                "until that shift brings a pair together."
            ),
            "7S 9C 3C KS 4H 5S TH 6D 8D",
            # Translators: A diagram's caption: taking the king too loses the game.
            (lazy_gettext("With the king: lost"), "3C-TH KS deal"),
            # Translators: A diagram's caption: after this choice, the game can be won.
            (lazy_gettext("King kept: winning"), "3C-TH deal"),
            "KS 7S 6D",
        )
    ],
    SIX_BY_SIX: [
        _Example(
            lazy_gettext("Longer rows"),
            lazy_gettext(
                "In rows of six, cards 1, 5, 6 or 7 places apart can touch, and cards 2, 3 or 4 "
                "apart never do. So it is easier to bring a pair too close."
            ),
            "QC TS 5D 8S 8H 4H 4S 5S QH TC",
            (lazy_gettext("Both pairs: lost"), "5D-5S 8S-8H deal"),
            (lazy_gettext("Only the eights: winning"), "8S-8H deal"),
            "QC QH",
        )
    ],
    RANK_OR_SUIT: [
        _Example(
            lazy_gettext("Save a match for every card"),
            lazy_gettext(
                "Pairs are plentiful until the end, when the last cards may match nothing. Before "
                "you take a pair, check that no other card depends on one of them."
            ),
            "JH 4H 4S QS",
            # Translators: A diagram's caption: the cards taken, and the result.
            (lazy_gettext("The fours: lost"), "4H-4S"),
            # Translators: A diagram's caption: the cards taken, and the result.
            (lazy_gettext("The hearts: winning"), "JH-4H"),
            "JH QS",
        )
    ],
    DOUBLE_DECK: [
        _Example(
            # Translators: The game ends as the standard game does.
            lazy_gettext("The same ending"),
            lazy_gettext(
                "With eight of a rank, a card has many partners for most of the game. But it ends "
                "as the standard game does, so watch for last pairs as the stock runs out."
            ),
            "QD.1 7H.1 9C.2 2H.1 9S.1 7H.2 4D.2 QS.1 2D.1 4C.1",
            (lazy_gettext("Both pairs: lost"), "7H.1-7H.2 2H.1-2D.1 deal"),
            (lazy_gettext("Only the twos: winning"), "2H.1-2D.1 deal"),
            "7H.1 7H.2",
        )
    ],
    COLUMNS: [
        _Example(
            lazy_gettext("Count the columns"),
            lazy_gettext(
                "Before you take two of a rank, look at the other two. If a whole column lies "
                "between them, they can never meet."
            ),
            "7S 7H 7C 7D",
            # Translators: A diagram's caption: the cards taken, and the result.
            (lazy_gettext("The middle two: lost"), "7H-7C"),
            # Translators: The two cards at one end of a row of four.
            (lazy_gettext("An end pair: winning"), "7S-7H"),
            "7S 7H 7C 7D",
        )
    ],
    NO_CONSOLIDATION: [
        _Example(
            # Translators: Leave no card without a partner.
            lazy_gettext("Strand no card"),
            lazy_gettext(
                "Cards never move. When all four of a rank are in view, take two only if the other "
                "two touch as well."
            ),
            "7S 7H 7C 7D",
            # Translators: A diagram's caption: the cards taken, and the result.
            (lazy_gettext("The middle two: lost"), "7H-7C"),
            # Translators: The two cards at one end of a row of four.
            (lazy_gettext("An end pair: winning"), "7S-7H"),
            "7S 7H 7C 7D",
        ),
        _Example(
            # Translators: Decide where the last card will land.
            lazy_gettext("Place the last card"),
            lazy_gettext(
                "With one card in the stock, its rank is the one with an odd number in view. It "
                "fills the first gap in reading order, so make that gap beside its partner, and "
                "deal."
            ),
            "JS 5H 5S 5C 9S JC 2S 8C 5D 9H 2C 8S 3S 7H JD 8H 3C QH 3D JH 8D QC 3H 6D 6H",
            (lazy_gettext("The jacks first: lost"), "JS-JC deal"),
            (lazy_gettext("The eights first: winning"), "8C-8S deal"),
            "7H 7C",
            stock="7C",
        ),
    ],
}


def build_strategy_help(game: Game) -> list[HelpSection]:
    """Return the help sections for `game`, or [] if it is not Monte Carlo."""
    if not isinstance(game, MonteCarlo):
        return []
    examples = [_build_example_section(game, example) for example in _EXAMPLES.get(game, ())]
    if game in _VARIANT_INTRODUCTIONS:
        heading, text = _VARIANT_INTRODUCTIONS[game]
        return [HelpSection(str(heading), str(text)), *examples]
    greedy_rate, strategy_rate = (
        format_percent(get_strategy_win_rate(game, last_theme))
        for last_theme in (None, Theme.ENDGAME)
    )
    introduction = HelpSection(
        gettext("Don't take every pair"),
        # Translators: {greedy} and {rules} are percentages of deals.
        gettext(
            "You may consolidate while pairs remain. On shuffled deals, a simulated player who "
            "took every pair won {greedy}. With the eight rules of the lessons it won {rules}.",
            greedy=greedy_rate,
            rules=strategy_rate,
        ),
    )
    return [introduction, *(map(_build_lesson_section, LESSONS) if game == STANDARD else examples)]


def _build_lesson_section(lesson: Lesson) -> HelpSection:
    exercise, answer = lesson.exercises[0], EXERCISE_DEFINITIONS[lesson.theme][0].answer
    greedy_session = exercise.create_session()
    while (move := greedy_session.get_legal_moves()[0]) != DEAL:
        greedy_session.play_move(move)
    before, greedy_moves = (
        greedy_session.positions[exercise.start_cursor],
        greedy_session.played_moves[exercise.start_cursor :],
    )
    answer_moves = _parse_moves(answer)
    wrong_caption, right_caption = (
        # Translators: Which two of three equal cards are taken, and the result.
        (gettext("The wrong two: lost"), gettext("The right two: winning"))
        if lesson.theme is Theme.THREE
        else (
            gettext("Every pair taken: lost"),
            # Translators: A diagram's caption: taking only these two cards keeps the win.
            gettext("Only {cards}: winning", cards=format_moves(answer_moves)),
        )
    )
    cards = exercise.cards
    diagrams = (
        Diagram(pgettext("diagram caption", "Before"), before, cards),
        _build_diagram(STANDARD, wrong_caption, before, [*greedy_moves, DEAL], cards),
        _build_diagram(STANDARD, right_caption, before, [*answer_moves, DEAL], cards),
    )
    return HelpSection(lesson.title, join_sentences(lesson.rule, lesson.gain_text), diagrams)


def _build_example_section(game: MonteCarlo, example: _Example) -> HelpSection:
    grid, stock, cards = map(_parse_cards, (example.grid, example.stock, example.highlighted_cards))
    cells = [Pile(grid[cell : cell + 1]) for cell in range(game.cell_count)]
    discarded = tuple(card for card in game.deck if card not in grid + stock)
    before = Position((*cells, Pile(stock, hidden_count=len(stock)), Pile(discarded)))
    choices = (example.losing_choice, example.winning_choice)
    result_diagrams = (
        _build_diagram(game, str(caption), before, _parse_moves(moves), cards)
        for caption, moves in choices
    )
    return HelpSection(
        str(example.heading),
        str(example.text),
        (
            _build_diagram(game, pgettext("diagram caption", "Before"), before, (), cards),
            *result_diagrams,
        ),
    )


def _build_diagram(
    game: MonteCarlo, caption: str, position: Position, moves: Iterable[Move], cards: Iterable[Card]
) -> Diagram:
    for move in moves:
        position = apply_move(game, position, move)
    return Diagram(
        caption, position, tuple(card for card in cards if card in game.get_grid(position))
    )


def _parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.replace("-", " ").split()))


def _parse_moves(text: str) -> list[Move]:
    return [DEAL if token == "deal" else Move(_parse_cards(token)) for token in text.split()]
