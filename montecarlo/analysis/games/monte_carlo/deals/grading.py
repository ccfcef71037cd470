"""Grades the difficulty of a deal by simulated play."""

from random import Random

from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.pruning import LossDetector
from montecarlo.analysis.games.monte_carlo.rounds import generate_maximal_rounds, make_greedy_round
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.results import Difficulty, Solvability
from montecarlo.analysis.tasks import Task
from montecarlo.engine.cards import DECK
from montecarlo.engine.deals import shuffle_items
from montecarlo.games.monte_carlo import Pairing
from montecarlo.i18n import gettext, ngettext

_HARD_MAX_WINS = 6
_NODE_LIMIT = 2_000
_COLUMNS_TRIAL_COUNT, _COLUMNS_EASY_MIN_WINS = 8, 5


def simulate_greedy_game(model: MonteCarloModel, state: bytes, rng: Random) -> bool:
    """Take every pair in random order before each deal, and return whether that wins."""
    while discard_masks := model.get_discard_masks(state):
        state = model.apply_round(state, make_greedy_round(shuffle_items(discard_masks, rng))[0])
    return not state


class SimulationGrader:
    """Grades by how often random greedy play wins, and by whether any greedy line does."""

    def __init__(self, model: MonteCarloModel) -> None:
        self._model = model
        self._greedy_solver = MonteCarloSolver(model, generate_maximal_rounds)
        # In Rank-or-Suit a pair seldom has to be left, and deals differ little.
        self._is_rank_or_suit = model.game.pairing is Pairing.RANK_OR_SUIT
        # With two decks, greedy play has twice as many moves in which to lose.
        easy_min_wins = 18 if model.game.deck == DECK else 12
        self._trial_count, self._easy_min_wins = (
            (100, 15) if self._is_rank_or_suit else (24, easy_min_wins)
        )

    def describe_grades(self) -> dict[Difficulty, str]:
        # Translators: Describes a grade of deal. A simulated player made {count} tries.
        easy = ngettext(
            "Taking every pair at random won at least {minimum} of {count} try.",
            "Taking every pair at random won at least {minimum} of {count} tries.",
            self._trial_count,
            minimum=self._easy_min_wins,
        )
        if self._is_rank_or_suit:
            # Translators: Describes a grade of deal. A simulated player made {count} tries.
            medium = ngettext(
                "Taking every pair at random won {minimum} to {maximum} of {count} try.",
                "Taking every pair at random won {minimum} to {maximum} of {count} tries.",
                self._trial_count,
                minimum=_HARD_MAX_WINS + 1,
                maximum=self._easy_min_wins - 1,
            )
            # Translators: Describes a grade of deal. A simulated player made {count} tries.
            hard = ngettext(
                "Taking every pair at random won at most {maximum} of {count} try.",
                "Taking every pair at random won at most {maximum} of {count} tries.",
                self._trial_count,
                maximum=_HARD_MAX_WINS,
            )
        else:
            # Translators: Describes a medium deal: it can be won by always taking every pair.
            medium = gettext("No pair need be left, but it matters which ones you take.")
            # Translators: Describes a hard deal: some pair must be left untaken for a turn.
            hard = gettext("Can be won only by leaving a pair.")
        return {Difficulty.EASY: easy, Difficulty.MEDIUM: medium, Difficulty.HARD: hard}

    def grade_state(self, state: bytes) -> Task[Difficulty | None]:
        """Return the grade of an opening `state` that is assumed winnable, or None if undecided."""
        if not self._is_rank_or_suit:
            result = yield from self._greedy_solver.solve_state(state, _NODE_LIMIT)
            if result.solvability is not Solvability.WINNABLE:
                return Difficulty.HARD if result.solvability is Solvability.UNWINNABLE else None
        rng = Random(state)
        win_count = 0
        for _ in range(self._trial_count):
            win_count += simulate_greedy_game(self._model, state, rng)
            yield
        if win_count >= self._easy_min_wins:
            return Difficulty.EASY
        return (
            Difficulty.HARD
            if self._is_rank_or_suit and win_count <= _HARD_MAX_WINS
            else Difficulty.MEDIUM
        )


class ColumnsGrader:
    """Grades Columns, which greedy play never wins, by a player who looks one deal ahead."""

    def __init__(self, model: MonteCarloModel) -> None:
        self._model, self._loss_detector = model, LossDetector(model)

    def describe_grades(self) -> dict[Difficulty, str]:
        return {
            # Translators: Describes a grade of deal. A simulated player made {count} tries. Here
            # "deal" is one refill of the grid from the stock.
            Difficulty.EASY: ngettext(
                "Planning only one deal ahead won at least {minimum} of {count} try.",
                "Planning only one deal ahead won at least {minimum} of {count} tries.",
                _COLUMNS_TRIAL_COUNT,
                minimum=_COLUMNS_EASY_MIN_WINS,
            ),
            # Translators: Describes a grade of deal. A simulated player made {count} tries. Here
            # "deal" is one refill of the grid from the stock.
            Difficulty.MEDIUM: ngettext(
                "Planning only one deal ahead won 1 to {maximum} of {count} try.",
                "Planning only one deal ahead won 1 to {maximum} of {count} tries.",
                _COLUMNS_TRIAL_COUNT,
                maximum=_COLUMNS_EASY_MIN_WINS - 1,
            ),
            # Translators: Describes a grade of deal. A simulated player made {count} tries. Here
            # "deal" is one refill of the grid from the stock.
            Difficulty.HARD: ngettext(
                "Planning only one deal ahead won none of {count} try.",
                "Planning only one deal ahead won none of {count} tries.",
                _COLUMNS_TRIAL_COUNT,
            ),
        }

    def grade_state(self, state: bytes) -> Task[Difficulty | None]:
        """Return the grade of an opening `state` that is assumed winnable."""
        rng, win_count = Random(state), 0
        for _ in range(_COLUMNS_TRIAL_COUNT):
            win_count += yield from self.simulate_game(state, rng)
        if win_count >= _COLUMNS_EASY_MIN_WINS:
            return Difficulty.EASY
        return Difficulty.MEDIUM if win_count else Difficulty.HARD

    def simulate_game(self, state: bytes, rng: Random) -> Task[bool]:
        """Return whether a player wins who maximizes the pairs taken now and after the deal.

        The player never strands a rank in distant columns, and breaks ties at random.
        """
        model = self._model
        while state:
            scores = {}
            for cell_mask, discard_masks in model.generate_rounds(state):
                child = model.apply_round(state, cell_mask)
                _, next_masks = make_greedy_round(model.get_discard_masks(child))
                if not child or (next_masks and not self._loss_detector.find_blocking_kinds(child)):
                    scores[child] = len(discard_masks) + len(next_masks) + rng.random()
                yield
            if not scores:
                return False
            state = max(scores, key=scores.__getitem__)
        return True
