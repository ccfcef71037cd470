import random
from functools import cache

from montecarlo.analysis import find_finishing_line, run_to_completion
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import STANDARD, STOCK
from tests.analysis.games.monte_carlo.endgames import make_random_endgame, parametrize_variants
from tests.analysis.replay import is_winning_line
from tests.support import make_grid_position


@parametrize_variants
def test_finishing_line_exists_exactly_when_all_greedy_play_wins(game):
    @cache
    def is_forced_win(position):
        moves = game.get_legal_moves(position)
        moves = [move for move in moves if move != DEAL] or moves
        successors = (apply_move(game, position, move) for move in moves)
        return all(map(is_forced_win, successors)) if moves else game.is_won(position)

    outcomes = set()
    for seed in range(60):
        position = make_random_endgame(game, random.Random(seed))
        line = run_to_completion(find_finishing_line(game, position))
        assert bool(line) == (len(position.piles[STOCK].cards) <= 1 and is_forced_win(position))
        assert not line or is_winning_line(game, position, line)
        outcomes.add(bool(line))
    assert outcomes == {True, False}


def test_a_finished_game_and_other_games_have_no_line():
    golf = GAMES["golf"]
    assert run_to_completion(find_finishing_line(STANDARD, make_grid_position(STANDARD, ""))) == ()
    assert (
        run_to_completion(
            find_finishing_line(golf, golf.deal_cards(golf.make_numbered_deal(1).cards))
        )
        == ()
    )
