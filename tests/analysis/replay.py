"""Checks a solver's line against the real rules."""

from montecarlo.engine.game import apply_move


def is_winning_line(game, position, line):
    """Replay `line`, asserting that each move is legal, and return whether it wins."""
    for move in line:
        assert move in game.get_legal_moves(position)
        position = apply_move(game, position, move)
    return game.is_won(position)
