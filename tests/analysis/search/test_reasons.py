"""Checks each claim of a hint's reason against the game that following the hints produces."""

import re
from itertools import takewhile
from typing import NamedTuple

import pytest

from montecarlo.analysis import Hint, find_hint, run_to_completion
from montecarlo.analysis.search.generic import hint_text
from montecarlo.analysis.search.generic.line_simplification import simplify_line
from montecarlo.analysis.search.reasons import explain_step
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.cli.hint import get_hint
from montecarlo.engine.card_text import format_cards, spell_out_cards
from montecarlo.engine.cards import SUIT_NAMES
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from tests.games.helpers import make_session_with_piles, play_notation

GAME_IDS = [
    game.id
    for game in GAMES.values()
    if not game.is_self_playing and game.base_id not in ("monte-carlo", "memory")
]
CARD = r"((?:10|[2-9AJQK])[♣♠♥♦]|the [a-z0-9 ]+?(?:s|wind|dragon|flower|season|joker)\b)"


def format_card(card):
    return format_cards([card]) if card.suit in SUIT_NAMES else f"the {card.name}"


class Played(NamedTuple):
    """A move of the real game."""

    game: Game
    before: Position
    move: Move
    after: Position

    @property
    def source(self):
        return self.before.get_pile_indices()[self.move.cards[0]]

    @property
    def target(self):
        return None if self.move.to_pile is None else self.before.piles[self.move.to_pile].top

    @property
    def reveal_count(self):
        piles = zip(self.game.slots, self.before.piles, self.after.piles, strict=True)
        return sum(a.hidden_count - b.hidden_count for s, a, b in piles if s.role != Role.STOCK)

    @property
    def score_gain(self):
        return self.game.get_score(self.after) - self.game.get_score(self.before)

    @property
    def empties_source(self):
        return not self.after.piles[self.source].cards

    def count_covers(self, position, card):
        index = position.get_pile_indices()[card]
        cards = position.piles[index].cards
        covers = getattr(self.game, "covering_piles", {}).get(index, ())
        return (
            len(cards) - 1 - cards.index(card) + sum(bool(position.piles[i].cards) for i in covers)
        )

    def list_moves(self, position):
        """Return (cards, target card) for each legal move of a card in `position`."""
        moves = (move for move in self.game.get_legal_moves(position) if move.cards)
        return [(move.cards, self._replace(before=position, move=move).target) for move in moves]


def find_uses(line, card):
    return [played for played in line if card in played.move.cards]


def is_freed(line, card):
    now = line[0]
    was_covered = now.count_covers(now.before, card) or not now.game.can_pick_up(now.before, card)
    is_free = now.game.can_pick_up(now.after, card) or not now.count_covers(now.after, card)
    return was_covered and is_free and card not in now.move.cards


def is_given_room(line, card):
    """Return whether `card` later goes on a pile whose top `line[0]` made what it then is."""
    now = line[0]
    return any(
        later.move.to_pile is not None
        and later.target == now.after.piles[later.move.to_pile].top
        and later.target != now.before.piles[later.move.to_pile].top
        for later in find_uses(line[1:], card)
    )


def is_reached(line, count, card):
    count = {"once": 1, "twice": 2}.get(count) or int(count.split()[0])
    moves = [played.move for played in line]
    card_moves = takewhile(lambda move: move != DEAL, moves[count:])
    return moves[:count] == [DEAL] * count and any(card in move.cards for move in card_moves)


def get_next_play(line):
    return next(played for played in line if played.move != DEAL)


def get_distance(position, card, other):
    indices = position.get_pile_indices()
    return indices[card] - indices[other]


def is_unreachable(now, card):
    position, tops = now.before, set()
    for _ in range(60):
        if DEAL in now.game.get_legal_moves(position):
            position = apply_move(now.game, position, DEAL)
            tops.add(position.piles[now.game.talon.waste_index].top)
    return card not in tops


def is_run(line, *cards):
    return [played.move.cards for played in line[: len(cards)]] == [(card,) for card in cards]


def count_accepted_ranks(now):
    tops = [now.after.piles[index].top for index in now.game.foundations]
    return len({(top.rank + step) % 13 for top in tops for step in (-1, 1)})


def make_later_check(predicate):
    """Return a check that a later move of the card satisfies `predicate`."""
    return lambda line, card, *others: any(
        predicate(later, *others) for later in find_uses(line[1:], card)
    )


def goes_on(later, target):
    return later.target == target


# Each pattern, with `@` for a card, maps to a check of the moves from the hinted one onwards.
CLAIMS = {
    r"wins the game": lambda line: line[0].game.is_won(line[0].after),
    r"leads to a win": lambda line: line[-1].game.is_won(line[-1].after),
    r"completes a run": lambda line: line[0].score_gain == 13,
    r"(?:[Tt]his|and) (?:turns up a card|shows a hidden tile)": lambda line: (
        line[0].reveal_count == 1
    ),
    r"This (?:turns up|shows) (\d+)": lambda line, count: line[0].reveal_count == int(count),
    r"turns up the card under @": lambda line, card: (
        line[0].reveal_count and card in line[0].move.cards
    ),
    r"leaves only @ on a face-down card": lambda line, card: any(
        line[0].after.piles[index].hidden_count
        and [line[0].after.piles[i].top for i in covers if line[0].after.piles[i].cards] == [card]
        for index, covers in line[0].game.covering_piles.items()
    ),
    r"@, which turns up (\d+)": make_later_check(
        lambda later, count: later.reveal_count == int(count)
    ),
    r"turns up the next card": lambda line: (
        line[0].before.get_unseen_cards() > line[0].after.get_unseen_cards()
    ),
    r"joins @ to @ in suit": lambda line, card, target: (
        is_run(line, card) and line[0].target == target and card.suit == target.suit
    ),
    r"(?:frees|uncovers) @": is_freed,
    r"frees .* and @": is_freed,
    r"digs towards @": lambda line, card: (
        line[0].count_covers(line[0].after, card) < line[0].count_covers(line[0].before, card)
    ),
    r"(?:room for|column for|cell for|gap for|lets|clears the place where) @": is_given_room,
    r"empties (?:a|its)": lambda line: line[0].empties_source,
    r"last card of its column": lambda line: line[0].empties_source,
    r"opens a gap": lambda line: line[0].empties_source,
    r"opens a move for @": lambda line, card: any(
        (card in cards and (cards, target) not in line[0].list_moves(line[0].before))
        or (card in cards and not target)
        for cards, target in line[0].list_moves(line[0].after)
    ),
    r"turn up the card under @": make_later_check(lambda later: later.reveal_count),
    r"@, to turn up the card under it": make_later_check(lambda later: later.reveal_count),
    r"@,? (?:for a foundation|to a foundation|follow it|to its place|to go to its place|belongs)": (
        make_later_check(lambda later: later.score_gain > 0)
    ),
    r"complete a run with @": make_later_check(lambda later: later.score_gain == 13),
    r"@, to complete a run": make_later_check(lambda later: later.score_gain == 13),
    r"by moving @": make_later_check(lambda later: later.empties_source),
    r"@, to empty its column": make_later_check(lambda later: later.empties_source),
    r"@(?:, to join it to| to join| to go on) @": make_later_check(goes_on),
    r"(?:to join|room for) @ (?:to|on) @": make_later_check(goes_on),
    r"@, to pair with @": lambda line, card, partner: line[0].game.is_match(card, partner),
    r"@, which a foundation needs next": lambda line, card: any(
        card in line[0].game.get_accepted_cards(line[0].after, index)
        for index in line[0].game.foundations
    ),
    r"@, which can be played too": lambda line, card: any(
        card in cards for cards, _ in line[0].list_moves(line[0].after)
    ),
    r"@ is safe to play": lambda line, card: (
        is_run(line, card) and line[0].game.find_safe_move(line[0].before) and line[0].score_gain
    ),
    r"(?:puts|plays) @": lambda line, card: is_run(line, card) and line[0].score_gain > 0,
    r"brings @ into play": lambda line, card: (
        is_run(line, card) and line[0].game.slots[line[0].source].role == Role.WASTE
    ),
    r"@ into play, where it can take @": lambda line, card, other: (
        other in line[0].game.get_accepted_cards(line[0].after, line[0].move.to_pile)
    ),
    r"which brings @ within reach": lambda line, card: (
        is_unreachable(line[0], card) and find_uses(line, card)
    ),
    r"buries no lower card": lambda line: (
        min(card.rank for card in line[0].after.piles[line[0].move.to_pile].cards)
        == line[0].move.cards[0].rank
    ),
    r"must go on a column|fills a column, since": lambda line: (
        DEAL not in line[0].game.get_legal_moves(line[0].before)
    ),
    r"keeps @ ready for later, on @": lambda line, card, target: (
        is_run(line, card) and line[0].target == target
    ),
    r"Turn the stock (once|twice|\d+ times) to reach @": is_reached,
    r"@ fits on @": lambda line, card, target: (
        ((card,), target) in line[0].list_moves(line[0].before)
    ),
    r"@ could go to a foundation": lambda line, card: any(
        card in line[0].game.get_accepted_cards(line[0].before, index)
        for index in line[0].game.foundations
    ),
    r"@, which could then go on @": lambda line, card, target: (
        ((card,), target) in line[0].list_moves(line[0].after)
    ),
    r"@, which could then take @": lambda line, target, card: (
        ((card,), target) in line[0].list_moves(line[0].after)
    ),
    r"@, which could not move": lambda line, card: (
        not line[0].game.can_pick_up(line[0].before, card)
    ),
    r"@ follow it to the foundation, which turns": make_later_check(
        lambda later: later.reveal_count
    ),
    r"It goes on @": lambda line, target: get_next_play(line).target == target,
    r"It pairs with @": lambda line, partner: partner in get_next_play(line).move.cards,
    r"It goes (?:to a foundation|alone)": lambda line: get_next_play(line).score_gain == 1,
    r"It fills a space": lambda line: get_next_play(line).target is None,
    r"No card can": lambda line: not line[0].list_moves(line[0].before),
    r"turn the waste over": lambda line: (
        not line[0].before.piles[line[0].game.talon.stock_index].cards
    ),
    r"@ (?:fits,|could move now|and \S+ pair,)": lambda line, card: any(
        card in cards for cards, _ in line[0].list_moves(line[0].before)
    ),
    r"looks useful yet|only shift cards": lambda line: all(
        line[0].game.get_score(apply_move(line[0].game, line[0].before, move))
        <= line[0].game.get_score(line[0].before)
        for move in line[0].game.get_legal_moves(line[0].before)
        if move.cards
    ),
    r"(?:the run|starting) @, @": is_run,
    r"(?:the run|starting) @, @, @": is_run,
    r"a run of (\d+) cards": lambda line, count: all(
        played.move.cards for played in line[: int(count)]
    ),
    r"@, which turns up a card": make_later_check(lambda later: later.reveal_count == 1),
    r"longer run, of (\d+) cards": lambda line, count: (
        (line[0].move.to_pile, int(count)) in line[0].game.get_movable_cards(line[0].after).values()
    ),
    r"only card that fits": lambda line: len(line[0].list_moves(line[0].before)) == 1,
    r"Of the cards that fit": lambda line: len(line[0].list_moves(line[0].before)) > 1,
    r"take (\d+) different ranks": lambda line, count: count_accepted_ranks(line[0]) == int(count),
    r"@ goes alone": is_run,
    r"while both are free": lambda line: len(line[0].move.cards) == 2,
    r"no other partners": lambda line: (
        not any(
            line[0].game.is_match(line[0].move.cards[0], card)
            for pile in line[0].after.piles[:-1]
            for card in pile.cards
        )
    ),
    r"brings @ within reach of @": lambda line, card, target: (
        ((card,), target)
        in {*line[0].list_moves(line[0].after)} - {*line[0].list_moves(line[0].before)}
    ),
    r"brings @ closer to @": lambda line, card, target: (
        get_distance(line[0].after, card, target) < get_distance(line[0].before, card, target)
        and make_later_check(goes_on)(line, card, target)
    ),
    r"covers @, which looks": lambda line, target: line[0].target == target,
}


def iter_arguments(hint, groups):
    """Yield `groups` with each card's text replaced by a card that `hint` marks, in every way."""
    if not groups:
        yield ()
        return
    is_card = re.fullmatch(CARD, groups[0])
    values = (
        [card for card in hint.cards if format_card(card) == groups[0]] if is_card else groups[:1]
    )
    for value in values:
        yield from ((value, *others) for others in iter_arguments(hint, groups[1:]))


def check_reasons(game_id, deal_number, move_limit):
    game = GAMES[game_id]
    session, hints = Session(game, game.make_numbered_deal(deal_number)), []
    while (hint := get_hint(session)).move is not None:
        hints.append(hint)
        session.play_move(hint.move)
        # A plan ends with a revealed card at the latest, so the line holds all that was claimed.
        unseen_counts = {len(position.get_unseen_cards()) for position in session.positions[-2:]}
        if len(hints) >= move_limit and len(unseen_counts) > 1:
            break
    positions = session.positions
    line = [
        Played(game, *played)
        for played in zip(positions, session.moves, positions[1:], strict=False)
    ]
    for index, hint in enumerate(hints):
        assert positions[index].get_unseen_cards().isdisjoint(hint.cards), hint
        assert not re.search("[♣♠♥♦]", spell_out_cards(hint.reason))
        assert len(hint.reason) <= 125, hint
        # A policy's own sentence names no card, and is tested with its policy.
        for sentence in re.split(r"(?<=\.) ", hint.reason):
            matches = [
                (check, match)
                for pattern, check in CLAIMS.items()
                if (match := re.search(pattern.replace("@", CARD), sentence))
            ]
            assert matches or hint.move == DEAL or hint.reason == str(hint_text.BEST_GUESS), (
                sentence
            )
            for check, match in matches:
                arguments = iter_arguments(hint, match.groups())
                assert any(check(line[index:], *values) for values in arguments), (
                    index,
                    match[0],
                    hint,
                )


@pytest.mark.parametrize("game_id", ["golf", "handkerchief", "carlton/short"])
def test_reasons_are_true(game_id):
    check_reasons(game_id, 1, 30)


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_reasons_are_true_in_every_game(game_id):
    check_reasons(game_id, 2, 40)


@pytest.mark.thorough
def test_moving_a_target_does_not_open_a_move_onto_it():
    check_reasons("fours", 3, 10)


def test_reason_names_the_card_that_the_plan_is_after():
    piles = {0: "2C / 4C", 1: "3C / 9S 5D"}
    hint = get_hint(make_session_with_piles("klondike/draw-one", piles))
    assert (str(hint.move), hint.reason) == ("4C>2", "This turns up the card under 4♣.")
    assert list(map(str, hint.cards)) == ["4C"]


@pytest.mark.parametrize(
    ("piles", "moves", "expected"),
    [
        (
            {0: "9C", 1: "2C / TH", 7: "3D 4D /"},
            "deal",
            "Moving 9♣ would empty a column, but no card is ready for it. Turn the stock.",
        ),
        (
            {0: "9C", 1: "2C / TH", 2: "3C / KS", 3: "2S", 4: "2D", 5: "2H", 6: "7S", 7: "4D /"},
            "deal",
            "9♣ could move now, but it looks better to turn the stock first.",
        ),
        (
            {0: "2C / TH", 7: "3D 4D /", 8: "9C"},
            "deal",
            "9♣ fits on 10♥, but looks better left for now. Turn the stock.",
        ),
        (
            {0: "9C", 1: "2C / TH", 2: "3C / KS"},
            "9C>2 KS>1",
            "This empties a column for K♠, to turn up the card under it.",
        ),
        (
            {0: "5D / TH", 8: "AC 9C", 7: "3D 4D /"},
            "9C>1 deal",
            "This brings 9♣ into play, where it can take 8♦.",  # A♣ is covered again.
        ),
        (
            {0: "2C / TH 9C", 1: "3C / TD", 2: "4C / JS"},
            "9C>2",
            "This uncovers 10♥, which could then go on J♠.",
        ),
    ],
)
def test_reason_for_a_klondike_line(piles, moves, expected):
    session = play_notation(make_session_with_piles("klondike/draw-one", piles), moves)
    played = zip(session.positions, session.moves, strict=False)
    steps = [Step(session.game, position, move) for position, move in played]
    assert explain_step(session.game, steps).text == expected


@pytest.mark.parametrize(
    ("game_id", "moves", "move", "penalty"),
    [
        ("klondike/draw-one", "deal", "deal", "Turning the waste over costs 20 points."),
        ("klondike/draw-one", "deal deal deal", "deal", ""),  # No points are left to lose.
        ("klondike/draw-three", "deal " * 5, "deal", ""),  # The first three are free.
        ("klondike/draw-three", "deal " * 7, "deal", "Turning the waste over costs 20 points."),
        ("klondike/draw-one", "", "2S>2", "Taking a card back costs 15 points."),
        ("klondike/vegas", "", "2S>2", "Taking a card back costs 5 points."),
        ("klondike/vegas", "deal", "deal", ""),
    ],
)
def test_penalty_is_the_number_of_points_lost(game_id, moves, move, penalty):
    session = make_session_with_piles(game_id, {0: "2S AS", 1: "3H", 7: "9D /"})
    play_notation(session, f"AS>10 2S>10 {moves}")
    [legal_move] = (other for other in session.get_legal_moves() if str(other) == move)
    assert Hint(legal_move, "Why.").format_reason(session) == f"Why. {penalty}".strip()


def test_next_best_turn_does_not_contradict_the_best_hint():
    session = Session(GAMES["tripeaks"], GAMES["tripeaks"].make_numbered_deal(1))
    card_moves = [move for move in session.get_legal_moves() if move.cards]
    hint = run_to_completion(find_hint(session.game, session.position, skip=card_moves))
    assert hint[:2] == (DEAL, str(hint_text.ALTERNATIVE_DEAL))


def test_spiders_point_per_move_is_no_penalty():
    session = Session(GAMES["spider"], GAMES["spider"].make_numbered_deal(1))
    assert {Hint(move, "").format_reason(session) for move in session.get_legal_moves()} == {""}


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("9H>2 AS>13", "AS>13 9H>2"),
        ("9H>2 AD>13", "9H>2 AD>13"),  # The nine covers this ace.
        ("9H>9 5C>5 9H>2", "5C>5 9H>2"),
        ("9H>2 5C>5 5C>9 5C>5", "9H>2 5C>5"),  # Out and straight back.
    ],
)
def test_line_loses_its_detours_and_starts_with_the_obvious_move(moves, expected):
    piles = {0: "AD 9H", 1: "TS", 2: "AS", 3: "5C", 4: "6H"}
    session = play_notation(make_session_with_piles("freecell", piles), moves)
    steps = [
        Step(session.game, *played)
        for played in zip(session.positions, session.moves, strict=False)
    ]
    line = run_to_completion(simplify_line(steps))
    assert " ".join(str(step.move) for step in line) == expected
    assert line[-1].result == session.position
