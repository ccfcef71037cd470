"""Compare sampled win rates with those measured by other programs, to detect wrong rules."""

import random
from statistics import mean

import pytest

from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move
from montecarlo.games import GAMES
from tools.stress.win_rate_oracles import ORACLES, Oracle, count_autoplay_wins

# (reference win rate, deals to sample) for a policy that plays random card moves, and deals only
# when there is none.
RANDOM_POLICY_RATES = {
    "couples": (Oracle(0.185, 89_800), 1500),
    "handkerchief": (Oracle(0.030, 97_700), 1500),
    "crossroads": (Oracle(0.490, 68_200), 600),
    "old-friend": (Oracle(0.024, 42_900), 600),
    "christmas-trees": (Oracle(0.0076, 58_400), 300),
    "four-bases": (Oracle(0.251, 27_000), 400),
    "mahjong/mound": (Oracle(0.56, 2_000), 300),
}


def test_every_self_playing_game_has_an_oracle():
    assert set(ORACLES) == {id_ for id_, game in GAMES.items() if game.is_self_playing}


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", ORACLES)
def test_autoplay_reproduces_the_oracle(game):
    # Their games are long.
    deal_count = 60 if game.startswith(("hit-or-miss", "clock-fan")) else 400
    win_count = count_autoplay_wins(game, deal_count, "--jobs", "1")
    assert ORACLES[game].is_consistent(win_count, deal_count), win_count


@pytest.mark.parametrize("name", RANDOM_POLICY_RATES)
def test_random_policy_matches_reference_win_rate(name):
    game, (oracle, deal_count), rng = GAMES[name], RANDOM_POLICY_RATES[name], random.Random(1)
    win_count = 0
    for number in range(1, deal_count + 1):
        position = game.deal_cards(game.make_numbered_deal(number).cards)
        while moves := game.get_legal_moves(position):
            move = rng.choice([move for move in moves if move != DEAL] or moves)
            position = apply_move(game, position, move)
        win_count += game.is_won(position)
    assert oracle.is_consistent(win_count, deal_count), win_count


def count_misses_with_perfect_recall(game, number):
    position = game.deal_cards(game.make_numbered_deal(number).cards)
    while moves := game.get_legal_moves(position):
        first, unseen = game.get_pending_card(position), position.get_unseen_cards()
        face_down_cards = [move.cards[0] for move in moves]
        known = [card for card in face_down_cards if card not in unseen]
        ranks = [card.rank for card in known] + ([first.rank] if first else [])
        known_matches = [
            c for c in known if ranks.count(c.rank) > 1 and (not first or c.rank == first.rank)
        ]
        card = (known_matches or [card for card in face_down_cards if card in unseen])[0]
        position = apply_move(game, position, Move((card,)))
    return position.counter


def test_perfect_recall_misses_about_sixteen_times():
    misses = [count_misses_with_perfect_recall(GAMES["memory"], number) for number in range(1, 101)]
    assert mean(misses) == pytest.approx(15.70, abs=0.6)
