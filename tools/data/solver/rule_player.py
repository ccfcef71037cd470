"""A simulated player that follows the lessons' rules and never sees the order of the stock.

It starts from taking every pair, and hill-climbs by changing one pair at a time while the
resulting grid improves. With no rules it is the greedy player.
"""

from collections.abc import Collection
from random import Random

from montecarlo.analysis import Solvability, run_to_completion
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.rounds import make_greedy_round
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.games.monte_carlo.strategy import (
    DiscardMasks,
    Strategy,
    select_urgent_discards,
)
from montecarlo.engine.deals import Deal, shuffle_items
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.training.themes import MAX_READABLE_CARDS, Theme

_NODE_LIMIT = 100_000


class RulePlayer:
    def __init__(self, game: MonteCarlo, rules: Collection[Theme]) -> None:
        self._search = MonteCarloSolver(MonteCarloModel(game))
        self.model = self._search.model
        self._rules = frozenset(rules)
        self._strategy = Strategy(self._search, rules)

    def play_game(self, state: bytes, rng: Random) -> bool:
        """Play from `state` until no pair is left, and return whether the game is won."""
        while self.model.compute_move_mask(state):
            state = self.model.apply_round(state, sum(self.choose_round(state, rng)))
        return not state

    def play_session(self, deal: Deal, rng: Random) -> Session:
        """Play `deal` as `play_game` does, but through the real rules."""
        model, session = self.model, Session(self.model.game, deal)
        while model.compute_move_mask(state := model.encode_position(session.position)):
            chosen = self.choose_round(state, rng)
            for move in model.decode_rounds(session.position, [(sum(chosen), chosen)]):
                session.play_move(move)
        return session

    def choose_round(self, state: bytes, rng: Random) -> DiscardMasks:
        """Return the masks of the pairs to take this round. `state` must have a pair."""
        if Theme.ENDGAME in self._rules and len(state) <= MAX_READABLE_CARDS:
            result = run_to_completion(self._search.solve_state(state, _NODE_LIMIT))
            if result.solvability is Solvability.WINNABLE:
                return result.rounds[0][1]

        discard_masks = shuffle_items(self.model.get_discard_masks(state), rng)
        _, chosen = make_greedy_round(discard_masks)
        while (improved := self._strategy.improve_round(state, chosen, discard_masks)) != chosen:
            chosen = improved
        return select_urgent_discards(chosen) if Theme.WAIT in self._rules else chosen
