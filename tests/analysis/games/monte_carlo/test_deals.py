import random
from datetime import date

import pytest

from montecarlo.analysis import (
    Difficulty,
    describe_difficulties,
    generate_daily_deal,
    generate_deal,
    grade_deal,
    run_to_completion,
    solve_position,
)
from montecarlo.analysis.games.monte_carlo.deals.grading import simulate_greedy_game
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import (
    COLUMNS,
    DISCARDS,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    SIX_BY_SIX,
    STANDARD,
    THIRTEENS,
)
from tests.analysis.games.monte_carlo.endgames import SEARCHED_VARIANTS, parametrize_variants
from tests.analysis.replay import is_winning_line


def generate_deals(game, difficulty, count):
    return [
        run_to_completion(generate_deal(game, difficulty, random.Random(seed)))
        for seed in range(count)
    ]


def is_winnable(game, deal):
    position = game.deal_cards(deal.cards)
    return is_winning_line(game, position, run_to_completion(solve_position(game, position)).moves)


def is_winnable_leaving_no_pair(game, deal):
    stack, seen = [game.deal_cards(deal.cards)], set()
    while stack and not game.is_won(stack[-1]):
        position = stack.pop()
        if (key := position.piles[:DISCARDS]) not in seen:
            seen.add(key)
            moves = game.get_legal_moves(position)
            discards = [move for move in moves if move != DEAL]
            stack += [apply_move(game, position, move) for move in discards[::-1] or moves]
            stack.sort(key=game.get_score)
    return bool(stack)


@parametrize_variants
@pytest.mark.parametrize("difficulty", [d for d in Difficulty if d is not Difficulty.ANY])
@pytest.mark.thorough
def test_new_deals_can_be_won(game, difficulty):
    for deal in generate_deals(game, difficulty, 4):
        assert sorted(deal.cards) == sorted(game.deck)
        assert is_winnable(game, deal)
        actual_difficulty = run_to_completion(grade_deal(game, deal))
        assert actual_difficulty is difficulty or difficulty is Difficulty.WINNABLE
        if game.has_consolidation:
            assert deal.number < 10**9
            assert deal == game.make_numbered_deal(deal.number)


def test_any_deal_has_an_opening_move_but_may_be_lost():
    deals = generate_deals(STANDARD, Difficulty.ANY, 150)
    assert all(STANDARD.get_legal_moves(STANDARD.deal_cards(deal.cards)) for deal in deals)
    unwinnable_deals = [deal for deal in deals if not is_winnable(STANDARD, deal)]
    assert {run_to_completion(grade_deal(STANDARD, deal)) for deal in unwinnable_deals} == {None}


@pytest.mark.parametrize("difficulty", [Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD])
def test_only_a_hard_deal_needs_a_pair_to_be_left(difficulty):
    for deal in generate_deals(STANDARD, difficulty, 5):
        assert is_winnable_leaving_no_pair(STANDARD, deal) == (difficulty is not Difficulty.HARD)


@pytest.mark.parametrize(
    "game", [g for g in SEARCHED_VARIANTS if g != COLUMNS], ids=lambda game: game.id
)
def test_greedy_play_wins_more_easy_deals_than_hard_ones(game):
    model, rng = MonteCarloModel(game), random.Random(0)

    def count_greedy_wins(difficulty):
        states = [
            model.encode_position(game.deal_cards(deal.cards))
            for deal in generate_deals(game, difficulty, 4)
        ]
        return sum(simulate_greedy_game(model, state, rng) for state in states * 150)

    assert count_greedy_wins(Difficulty.EASY) > count_greedy_wins(Difficulty.HARD)


@parametrize_variants
def test_difficulty_descriptions_are_short_and_distinct(game):
    descriptions = describe_difficulties(game)
    assert list(descriptions) == list(Difficulty)
    assert len(set(descriptions.values())) == len(descriptions)
    assert max(map(len, descriptions.values())) <= 70


@pytest.mark.parametrize(
    ("game", "number"),
    [
        (STANDARD, 829450681),
        (THIRTEENS, 774872379),
        (SIX_BY_SIX, 862812118),
        (RANK_OR_SUIT, 80257648),
    ],
)
def test_the_daily_deal_never_changes(game, number):
    assert run_to_completion(generate_daily_deal(game, date(2027, 3, 14))).number == number


def test_the_constructed_daily_deal_never_changes():
    cards = run_to_completion(generate_daily_deal(NO_CONSOLIDATION, date(2027, 3, 14))).cards
    assert " ".join(map(str, cards[::5])) == "6H 8S 2C AS 6C QC KH 7H 5C KS 6D"


@parametrize_variants
def test_each_day_has_its_own_winnable_deal(game):
    deals = {
        run_to_completion(generate_daily_deal(game, date(2028, 2, day))) for day in range(20, 30)
    }
    assert len(deals) == 10
    assert all(is_winnable(game, deal) for deal in deals)
