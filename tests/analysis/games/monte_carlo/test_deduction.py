"""Checks No-Consolidation against a reference player that uses only the real rules."""

import random
from datetime import date
from itertools import combinations

import pytest

from montecarlo.analysis import (
    Difficulty,
    find_hint,
    generate_daily_deal,
    generate_deal,
    grade_deal,
    run_to_completion,
)
from montecarlo.engine.card_text import parse_cards
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import NO_CONSOLIDATION as GAME
from montecarlo.games.monte_carlo import STOCK
from tests.support import make_grid_position

GRADES = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD
parametrize_grades = pytest.mark.parametrize("difficulty", GRADES)


def generate_deals(difficulty, count):
    return [
        run_to_completion(generate_deal(GAME, difficulty, random.Random(seed)))
        for seed in range(count)
    ]


def list_discards(position):
    return [move for move in GAME.get_legal_moves(position) if move != DEAL]


def is_stranded(position):
    """Return whether all cards of some rank are visible and cannot all be paired."""
    discards = list_discards(position)
    grid, stock_ranks = GAME.get_grid(position), {card.rank for card in position.piles[STOCK].cards}
    for rank in {card.rank for card in grid if card} - stock_ranks:
        cards = {card for card in grid if card and card.rank == rank}
        pairings = combinations(
            [move for move in discards if move.cards[0].rank == rank], len(cards) // 2
        )
        if not any(
            {card for move in pairing for card in move.cards} == cards for pairing in pairings
        ):
            return True
    return False


def is_provably_lost(position):
    if len(position.piles[STOCK].cards) != 1 or is_stranded(position):
        return is_stranded(position)
    candidates = [position, *(apply_move(GAME, position, move) for move in list_discards(position))]
    return all(is_stranded(apply_move(GAME, candidate, DEAL)) for candidate in candidates)


def play_deductively(deal, rng, is_losing):
    position = GAME.deal_cards(deal.cards)
    while moves := GAME.get_legal_moves(position):
        rng.shuffle(moves)
        safe_moves = (
            move
            for move in moves
            if move != DEAL and not is_losing(apply_move(GAME, position, move))
        )
        if (move := next(safe_moves, DEAL)) not in moves:
            break
        position = apply_move(GAME, position, move)
    return position


@parametrize_grades
def test_taking_pairs_not_provably_losing_always_wins(difficulty):
    rng = random.Random(0)
    for deal in generate_deals(difficulty, 4) * 2:
        assert GAME.is_won(play_deductively(deal, rng, is_provably_lost))


@parametrize_grades
def test_only_an_easy_deal_is_safe_for_a_player_who_just_avoids_stranding(difficulty):
    rng = random.Random(0)
    for deal in generate_deals(difficulty, 4):
        always_wins = all(GAME.is_won(play_deductively(deal, rng, is_stranded)) for _ in range(3))
        assert always_wins == (difficulty is Difficulty.EASY)


def test_hints_win_constructed_deals_with_true_reasons():
    daily_deals = [
        run_to_completion(generate_daily_deal(GAME, date(2027, 5, day))) for day in range(1, 4)
    ]
    for deal in daily_deals + [
        deal for difficulty in GRADES for deal in generate_deals(difficulty, 3)
    ]:
        position = GAME.deal_cards(deal.cards)
        while (result := run_to_completion(find_hint(GAME, position))).move is not None:
            assert_reason_is_true(result, position)
            position = apply_move(GAME, position, result.move)
        assert GAME.is_won(position)


def assert_reason_is_true(result, position):
    stock, reason = position.piles[STOCK].cards, result.reason
    rank = result.move.cards[0].rank if result.move.cards else None
    same_rank_cards = [card for card in GAME.get_grid(position) if card and card.rank == rank]
    successors = [
        apply_move(GAME, position, move)
        for move in list_discards(position)
        if move.cards[0] in same_rank_cards
    ]
    if "last card" in reason:
        assert [card in parse_cards(reason) for card in stock] == [True]
        before_deal = position if result.move == DEAL else apply_move(GAME, position, result.move)
        assert any(
            stock[0] in move.cards for move in list_discards(apply_move(GAME, before_deal, DEAL))
        )
    elif "could not be paired" in reason:
        assert {card.rank for card in parse_cards(reason)} == {rank}
        assert any(map(is_stranded, successors))
    elif "in the stock" in reason:
        assert rank in {card.rank for card in stock}
    elif "last two" in reason or "touch as well" in reason:
        assert len(same_rank_cards) == (2 if "last two" in reason else 4)
        assert rank not in {card.rank for card in stock}
    else:
        assert len(GAME.get_legal_moves(position)) == 1


def test_a_deal_that_needs_a_guess_or_is_lost_has_no_grade():
    assert [
        run_to_completion(grade_deal(GAME, GAME.make_numbered_deal(number)))
        for number in range(1, 30)
    ] == [None] * 29


def test_hint_avoids_a_stranding_discard():
    result = run_to_completion(find_hint(GAME, make_grid_position(GAME, "7S 7H 7C 7D")))
    assert str(result.move) in ("7S-7H", "7C-7D")
    assert "after 7♥ 7♣, the other two of that rank could not be paired" in result.reason
