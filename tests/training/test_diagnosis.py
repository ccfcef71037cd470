"""The diagnosis, and the schedule on which mistakes come back."""

from datetime import date, timedelta
from random import Random

import pytest

from montecarlo import analysis, training
from montecarlo.analysis import Rule, run_to_completion
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training import Repetition, Theme, Trend, find_weaknesses
from tests.support import parse_session
from tools.data.solver.rule_player import RulePlayer

TODAY = date(2027, 1, 8)


def list_broken_rules(rules, deal_count):
    """Return the rules that a simulated player's turns break, taking each turn as the best."""
    player, broken_rules = RulePlayer(STANDARD, rules), set()
    for number in range(1, deal_count + 1):
        session = player.play_session(STANDARD.make_numbered_deal(number), Random(number))
        discards, start = [], session.positions[0]
        for move, position in zip(session.moves, session.positions[1:], strict=True):
            if move.cards:
                discards.append(move)
                continue
            if STANDARD.max_score - STANDARD.get_score(start) > 32:  # Before the endgame.
                turn = analysis.TurnEvaluation(tuple(discards), tuple(discards), 1, 0, 1)
                broken_rules.add(analysis.find_broken_rule(STANDARD, start, turn))
            discards, start = [], position
    return broken_rules - {None}


def test_each_rule_has_a_theme():
    assert list(map(Theme, Rule)) == list(Theme)


def test_a_player_who_follows_every_rule_breaks_none():
    assert list_broken_rules(list(Theme), 30) == set()


@pytest.mark.parametrize("missing", [Theme.LEAVE, Theme.THREE, Theme.DISTANCES])
def test_a_player_who_lacks_one_rule_breaks_it(missing):
    assert missing in list_broken_rules([theme for theme in Theme if theme is not missing], 30)


def test_the_diagnosis_charges_a_blunder_to_the_theme_that_the_review_names():
    session = parse_session("deal: 962735619")
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    review = analysis.review_game(STANDARD, session.positions, session.moves)
    run_to_completion(review.evaluate_turns())
    worst = max(training.evaluate_turns(session, review), key=lambda turn: turn.cost)
    weakness = find_weaknesses([training.compute_theme_costs(session, review)])[0]
    assert weakness.theme is worst.theme
    assert weakness.cost >= round(worst.cost, 3) > 0.3


def test_weaknesses_are_ranked_by_their_cost_in_the_last_twenty_games():
    games = [{"wait": 1}] * 30 + [{"three": 0.1, "leave": 0.25}] * 20
    assert [weakness[:3] for weakness in find_weaknesses(games)] == [
        (Theme.LEAVE, 5, 20),
        (Theme.THREE, pytest.approx(2), 20),
    ]
    assert find_weaknesses([]) == find_weaknesses([{}]) == []


def test_a_rule_broken_in_several_games_is_listed_even_at_no_cost():
    weaknesses = find_weaknesses([{"three": 0, "picture": 0.01}, {"three": 0, "leave": 0.4}])
    assert [(weakness.theme, weakness.is_costly) for weakness in weaknesses] == [
        (Theme.LEAVE, True),
        (Theme.THREE, False),
    ]


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        ([0.9] * 5 + [0.1] * 4, Trend.UNKNOWN),
        ([0.8, 0] * 10 + [0.2, 0] * 10, Trend.BETTER),
        ([0.2, 0] * 10 + [0.8, 0] * 10, Trend.WORSE),
        ([0.8, 0] * 10 + [0.7, 0] * 10, Trend.STEADY),
    ],
)
def test_a_trend_is_reported_only_beyond_the_noise(costs, expected):
    assert find_weaknesses([{"leave": cost} for cost in costs])[0].trend is expected


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_retired():
    repetition, day, intervals = Repetition(), TODAY, []
    while not (repetition := repetition.reschedule(day, is_clean=True)).is_retired:
        intervals.append((repetition.due - day).days)
        day = repetition.due
    assert intervals == [1, 3, 7, 21, 60]


def test_an_error_restarts_the_schedule_and_an_early_solution_leaves_it():
    repetition = Repetition(3, TODAY + timedelta(5))
    assert repetition.reschedule(TODAY, is_clean=True) == repetition
    assert repetition.reschedule(TODAY, is_clean=False) == (0, TODAY + timedelta(1))
