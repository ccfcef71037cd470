"""Opens a review on a separate table, which leaves the game's position unchanged."""

from montecarlo import analysis
from montecarlo.engine.game import Outcome
from montecarlo.storage.attempts import Attempt
from montecarlo.ui.modes.review import ReviewMode
from montecarlo.ui.modes.solution_playback import SolutionPlaybackMode
from montecarlo.ui.modes.solver_review import SolverReviewMode
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services


def open_review(
    attempt: Attempt, services: Services, games: GameManager, mode_stack: ModeStack
) -> None:
    """Open the review mode that suits `attempt`. Unless it is won, that counts as help.

    A game with win probabilities gets `ReviewMode`. In any other, a win is played back, and the
    rest get `SolverReviewMode`.
    """
    session = attempt.session
    if session.outcome is not Outcome.WON:
        session.record_solve()
        games.record_help(attempt)
    mode: Mode
    if analysis.has_win_probabilities(session.game):
        mode = ReviewMode(attempt, services, games, mode_stack)
    elif session.outcome is Outcome.WON:
        mode = SolutionPlaybackMode(
            session,
            0,
            session.played_moves,
            attempt.daily,
            services,
            mode_stack.pop_mode,
            is_player_win=True,
        )
    else:
        mode = SolverReviewMode(attempt, services, games, mode_stack)
    mode_stack.replace_overlay_mode(mode)
