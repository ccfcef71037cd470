"""Plays whole games through a `WindowDriver`, and lists the screens."""

import inspect

from montecarlo import analysis


def win_game(driver, seconds=0):
    """Play a solution, advancing the clock by `seconds` after its first move."""
    table = driver.app.table
    for index, move in enumerate(
        analysis.run_to_completion(analysis.solve_position(table.game, table.position)).moves
    ):
        driver.send_events(delay=seconds * (index == 1))
        driver.play_move(move)
    driver.wait_until_idle()


def lose_game(driver):
    while moves := driver.app.table.legal_moves.moves:
        driver.play_move(moves[0])
    driver.wait_until_idle()


def list_concrete_classes(base_class):
    """Return the product's subclasses of `base_class`, without those that are only base classes."""
    return {
        leaf_class
        for subclass in base_class.__subclasses__()
        for leaf_class in list_concrete_classes(subclass) | {subclass}
        if leaf_class.__module__.startswith("montecarlo.") and not inspect.isabstract(leaf_class)
    }
