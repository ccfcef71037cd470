"""Invariants of every game, checked along random play and along its recorded win."""

import random
import re
from functools import cache
from itertools import combinations, islice

import pytest

from montecarlo.engine.deals import Deal
from montecarlo.engine.game import Family, Outcome
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.games import FAMILY_NAMES, GAMES, get_variants
from montecarlo.records.format import format_record, parse_canonical_record
from tests.games.helpers import permute_unseen_cards
from tests.support import parse_session, play_random_moves
from tools.data.record_wins import get_win_path


@pytest.fixture(params=list(GAMES))
def game(request):
    return GAMES[request.param]


@cache
def load_recorded_win(game):
    return parse_session(get_win_path(game).read_text())


@cache
def make_sample_sessions(game):
    # A missing win fails its own test; the other tests still run without it.
    wins = [load_recorded_win(game)] if get_win_path(game).exists() else []
    return [play_random_moves(game, 1, 60), play_random_moves(game, 40_000, 60), *wins]


def iter_sample_positions(game):
    """Yield four positions of each sample session, from its first to its last."""
    for session in make_sample_sessions(game):
        yield from (session.positions[session.cursor * step // 3] for step in range(4))


def make_candidate_moves(game, position, rng):
    """Return moves of every shape that a gesture or a record can produce, legal or not."""
    top_cards = [pile.top for pile in position.piles if pile.cards]
    cards = rng.sample(position.cards, 4) + rng.sample(top_cards, min(len(top_cards), 5))
    targets = rng.sample(range(len(game.slots)), min(len(game.slots), 3))
    return [
        DEAL,
        *(Move((), target) for target in targets),
        *(Move((card,), target) for card in cards for target in (None, *targets)),
        *(Move(pair) for pair in combinations(cards, 2)),
        Move((cards[-1], cards[-1])),
        Move(tuple(cards[-2:]), targets[0]),
        Move(tuple(cards[-3:])),
    ]


def make_illegal_moves(game, position, rng):
    legal_keys = {
        (frozenset(move.cards), len(move.cards), move.to_pile)
        for move in game.get_legal_moves(position)
    }
    candidates = make_candidate_moves(game, position, rng)
    return [
        move
        for move in candidates
        if (frozenset(move.cards), len(move.cards), move.to_pile) not in legal_keys
    ]


def get_normalized_explanation(game, position, move):
    """Return why `move` is illegal, without a stock card's name, which no gesture can pick."""
    message = game.explain_illegal_move(position, move)
    return re.sub(r"\S+(?= is still in the stock)", "card", message)


def test_a_recorded_win_replays(game):
    session = load_recorded_win(game)
    assert (session.game, session.outcome) == (game, Outcome.WON)
    assert not any(map(game.is_won, session.positions[:-1]))
    assert game.get_score(session.positions[0]) < session.score <= game.max_score


def test_cards_are_conserved_at_every_step(game):
    for session in make_sample_sessions(game):
        deck = set(session.deal.cards)
        assert len(deck) == len(game.deck)
        assert sorted(deck) == sorted(game.deck)
        for position, move in zip(session.positions, session.moves, strict=False):
            for step in (position, *game.iter_steps(position, move)):
                assert len(step.cards) == len(deck)
                assert set(step.cards) == deck
                assert len(step.piles) == len(game.slots)
                assert all(0 <= pile.hidden_count <= len(pile.cards) for pile in step.piles)


def test_each_legal_move_is_listed_once_and_changes_something(game):
    for position in iter_sample_positions(game):
        moves = game.get_legal_moves(position)
        assert len({(frozenset(move.cards), move.to_pile) for move in moves}) == len(moves)
        assert DEAL not in moves or game.stock_action_label
        for move in islice(moves, 20):
            assert move.to_pile is None or 0 <= move.to_pile < len(game.slots)
            assert list(game.iter_steps(position, move))[-1] != position


def test_records_round_trip(game):
    numbered_session = make_sample_sessions(game)[0]
    unnumbered_session = Session(game, Deal(numbered_session.deal.cards))
    for move in numbered_session.moves:
        unnumbered_session.play_move(move)
    for session in (numbered_session, unnumbered_session):
        text = format_record(session)
        assert parse_session(text) == parse_canonical_record(text, GAMES) == session


def test_visible_output_is_independent_of_unseen_cards(game):
    rng = random.Random(1)
    for position in iter_sample_positions(game):
        permuted, map_move = permute_unseen_cards(position, rng)
        assert game.get_legal_moves(permuted) == list(map(map_move, game.get_legal_moves(position)))
        for query in (game.get_status_text, game.get_score, game.is_won, game.find_safe_move):
            assert query(permuted) == query(position)
        for move in make_illegal_moves(game, position, rng):
            assert get_normalized_explanation(
                game, permuted, map_move(move)
            ) == get_normalized_explanation(game, position, move), move


def test_illegal_move_explanation_is_one_short_line(game):
    rng = random.Random(2)
    for position in iter_sample_positions(game):
        for move in make_illegal_moves(game, position, rng):
            message = game.explain_illegal_move(position, move)
            assert message.isprintable()
            assert message[:1].isupper() or message[:1].isdigit()
            assert len(message) <= 80, message


def test_texts_are_within_length_limits(game):
    assert 0 < len(str(game.summary)) <= 48
    assert 0 < len(str(game.difficulty)) <= 44
    assert len(game.stock_action_label) <= 18
    assert 2 <= len(game.help_paragraphs) <= 4
    assert sum(map(len, game.help_paragraphs)) <= 660
    assert all(
        len(game.get_status_text(position)) <= 28 for position in iter_sample_positions(game)
    )
    assert sum(slot.is_aside and not slot.can_shrink for slot in game.slots) <= 2


def test_every_text_is_translated(game, pseudo_language):
    position = game.deal_cards(game.deck)
    slots = game.get_slots(position)
    texts = [
        game.title,
        game.summary,
        game.description,
        game.difficulty,
        game.score_label,
        game.deal_number_note,
        FAMILY_NAMES[game.family],
        game.get_stock_action_label(position),
        game.get_short_stock_action_label(position),
        game.get_status_text(position),
        *game.help_paragraphs,
        *(step.caption for step in game.make_walkthrough()),
        *(slot.placeholder for slot in slots),
        *(slot.label.text for slot in slots if slot.label),
        *(
            game.explain_illegal_move(position, move)
            for move in make_illegal_moves(game, position, random.Random(3))
        ),
    ]
    assert [text for text in map(str, texts) if re.search("[a-z{}]", text)] == []


def test_short_stock_action_label_is_one_word_of_the_label(game):
    for position in iter_sample_positions(game):
        first_word = game.get_stock_action_label(position).partition(" ")[0]
        assert game.get_short_stock_action_label(position) == first_word


def test_game_flags_agree_with_family(game):
    assert game.is_self_playing == (game.family is Family.SELF_PLAYING)


def test_variants_have_distinct_names_and_summaries(game):
    game_variants = get_variants(game.id)
    assert GAMES[game.base_id] is game_variants[0]
    assert {other.name for other in game_variants} == {game.name}
    assert (
        len({other.variant for other in game_variants})
        == len({other.summary for other in game_variants})
        == len(game_variants)
    )


@pytest.mark.parametrize(
    "game", [name for name in GAMES if GAMES[name].is_self_playing], indirect=True
)
def test_self_playing_game_is_pure_luck_with_forced_moves(game):
    assert str(game.difficulty).startswith("Pure luck")
    for session in make_sample_sessions(game):
        assert set(session.moves[1:]) <= {DEAL}
        assert all(
            game.get_legal_moves(position) in ([DEAL], []) for position in session.positions[1:]
        )
        assert session.outcome is not Outcome.WON or not session.get_legal_moves()
