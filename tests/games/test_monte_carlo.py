import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo.engine.deals import MAX_DEAL_NUMBER, Deal
from montecarlo.engine.game import Outcome, apply_move, get_outcome
from montecarlo.engine.notation import parse_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import (
    COLUMNS,
    DOUBLE_DECK,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    SIMPLE,
    SIX_BY_SIX,
    STANDARD,
    THIRTEENS,
    VARIANTS,
)
from montecarlo.records.format import format_record
from tests.support import format_grid, make_grid_position, parse_session, play_random_moves

random_sessions = st.builds(
    play_random_moves,
    st.sampled_from(VARIANTS),
    st.integers(1, MAX_DEAL_NUMBER),
    st.integers(0, 80),
    st.integers(0, 999),
)


def get_move_texts(game, position):
    return {str(move) for move in game.get_legal_moves(position)}


def test_reference_games_replay_with_identical_grids(vectors_directory):
    lines = (vectors_directory / "peer-games.jsonl").read_text().splitlines()
    assert lines
    for reference in map(json.loads, lines):
        session = Session(GAMES[reference["game"]], Deal.from_number(int(reference["deal"])))
        assert " ".join(map(str, session.deal.cards)) == reference["cards"]
        for move, grid in zip(reference["moves"], reference["grids"], strict=True):
            session.play_move(parse_move(move))
            assert grid in (None, format_grid(session.game, session.position))
        assert session.outcome == reference["outcome"]


@pytest.mark.parametrize(
    ("game", "cell_count", "stock_size"),
    [(STANDARD, 25, 27), (SIX_BY_SIX, 36, 16), (RANK_OR_SUIT, 20, 32)],
)
def test_the_deal_fills_the_grid_in_reading_order(game, cell_count, stock_size):
    deal = Deal.from_number(1)
    position = game.deal_cards(deal.cards)
    assert game.get_grid(position) == list(deal.cards[:cell_count])
    assert position.piles[cell_count].hidden_count == stock_size
    assert position.piles[cell_count].top == deal.cards[cell_count]


def test_corners_have_three_neighbors_edges_five_and_inner_cells_eight():
    neighbor_counts = Counter(cell for pair in STANDARD.adjacent_cells for cell in pair)
    assert [neighbor_counts[cell] for cell in range(10)] == [3, 5, 5, 5, 3, 5, 8, 8, 8, 5]


def test_cards_do_not_pair_across_a_gap_or_row_end():
    assert get_move_texts(STANDARD, make_grid_position(STANDARD, "7H -- 7C 2S 9D 9S")) == {"deal"}


def test_consolidating_keeps_reading_order_and_then_deals():
    position = make_grid_position(STANDARD, "-- 2H -- 3H -- -- 4H", stock="5H 6H")
    consolidated, dealt = (
        format_grid(STANDARD, step) for step in STANDARD.iter_steps(position, DEAL)
    )
    assert consolidated.startswith("2H 3H 4H --")
    assert dealt.startswith("2H 3H 4H 5H 6H --")


def test_consolidating_is_allowed_while_pairs_remain_but_not_on_a_full_grid():
    assert DEAL not in parse_session("deal: 1").get_legal_moves()
    assert {"deal", "7H-7C"} <= set(
        map(str, parse_session("deal: 1\nmoves: KD-KC").get_legal_moves())
    )


def test_no_pair_and_no_stock_is_not_lost_while_a_card_can_move():
    assert get_outcome(STANDARD, make_grid_position(STANDARD, "7H -- 7C")) is Outcome.PLAYING
    assert get_outcome(STANDARD, make_grid_position(STANDARD, "7H 2S 7C 2D")) is Outcome.LOST
    assert (
        get_outcome(NO_CONSOLIDATION, make_grid_position(NO_CONSOLIDATION, "7H -- 7C"))
        is Outcome.LOST
    )
    assert get_outcome(STANDARD, make_grid_position(STANDARD, "")) is Outcome.WON


def test_only_kings_in_thirteens_are_discarded_alone():
    grid = "KH KS QD AC 6H 6S 5C"
    assert get_move_texts(THIRTEENS, make_grid_position(THIRTEENS, grid)) == {"KH", "KS", "QD-AC"}
    assert get_move_texts(STANDARD, make_grid_position(STANDARD, grid)) == {"KH-KS"}


def test_rank_or_suit_pairs_by_either():
    assert get_move_texts(RANK_OR_SUIT, make_grid_position(RANK_OR_SUIT, "2H 9H 9S 4D")) == {
        "2H-9H",
        "9H-9S",
    }


def test_columns_consolidate_separately_and_refill_in_reading_order():
    position = make_grid_position(COLUMNS, "-- 2H 3H -- 4H 5H -- 6H 7H -- 8H", stock="9H TH")
    consolidated, dealt = (
        format_grid(COLUMNS, step) for step in COLUMNS.iter_steps(position, DEAL)
    )
    assert consolidated.startswith("5H 2H 3H 7H 4H 8H -- 6H -- -- --")
    assert dealt.startswith("5H 2H 3H 7H 4H 8H 9H 6H TH -- --")
    assert get_outcome(COLUMNS, make_grid_position(COLUMNS, "7H -- 7C")) is Outcome.LOST


def test_in_simple_a_pair_need_not_touch():
    assert get_move_texts(SIMPLE, make_grid_position(SIMPLE, "7H 2S 3S 7C")) == {"7H-7C"}


def test_two_decks_leave_79_in_the_stock_and_copies_pair():
    assert (
        DOUBLE_DECK.deal_cards(DOUBLE_DECK.make_numbered_deal(1).cards).piles[25].hidden_count == 79
    )
    assert get_move_texts(DOUBLE_DECK, make_grid_position(DOUBLE_DECK, "7H.1 7H.2")) == {
        "7H.1-7H.2"
    }


def test_no_consolidation_fills_gaps_in_place_while_the_stock_lasts():
    position = make_grid_position(NO_CONSOLIDATION, "-- 2H -- 3H -- 4H", stock="5H 6H")
    dealt = apply_move(NO_CONSOLIDATION, position, DEAL)
    assert format_grid(NO_CONSOLIDATION, dealt).startswith("5H 2H 6H 3H -- 4H --")
    assert DEAL not in NO_CONSOLIDATION.get_legal_moves(dealt)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (STANDARD, "7H-7C", "These cards don't touch"),
        (STANDARD, "7H-6S", "A pair is two cards of the same rank"),
        (STANDARD, "7H-7H", "A card can't pair with itself"),
        (STANDARD, "7H", "7♥ needs a partner"),
        (STANDARD, "7H-7D", "7♦ is already discarded"),
        (STANDARD, "7H-7S", "7♠ is still in the stock"),
        (STANDARD, "7H-6S-7C", "Only two cards go at a time"),
        (THIRTEENS, "7H-7C", "These cards total 14, not 13"),
        (THIRTEENS, "7H-6D", "These cards don't touch"),
    ],
)
def test_illegal_move_explanation_names_the_cause(game, move, reason):
    assert (
        game.explain_illegal_move(
            make_grid_position(game, "7H 6S 7C 6D", stock="7S"), parse_move(move)
        )
        == reason
    )


@given(random_sessions)
def test_cards_are_conserved_at_every_step(session):
    for position, move in zip(session.positions, session.moves, strict=False):
        for step in session.game.iter_steps(position, move):
            cards = [card for pile in step.piles for card in pile.cards]
            assert sorted(cards) == sorted(session.game.deck)


@given(random_sessions)
def test_undo_and_redo_restore_every_position(session):
    replayed = session.make_fresh_copy()
    positions = [replayed.position]
    for move in session.moves:
        replayed.play_move(move)
        positions.append(replayed.position)
    for position in reversed(positions):
        assert session.position == position
        session.undo_move()
    for position in positions:
        assert session.position == position
        session.redo_move()


@given(random_sessions, st.booleans())
def test_records_round_trip(session, numbered):
    if not numbered:
        session.deal = Deal(session.deal.cards)
    assert parse_session(format_record(session)) == session
