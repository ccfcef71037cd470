"""Estimates the win probabilities of a table's position, and puts them on the table."""

from typing import TYPE_CHECKING

from montecarlo import analysis
from montecarlo.ui.state.hint_callbacks import HintCallbacks
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.formatting import describe_win_probability
from montecarlo.ui.table.table import Table

if TYPE_CHECKING:
    from montecarlo.analysis import WinProbabilities


class WinProbabilityDisplay:
    def __init__(self, table: Table, services: Services, callbacks: HintCallbacks | None) -> None:
        self._table, self._messages, self._callbacks = table, services.messages, callbacks
        self._jobs = JobGroup(services.scheduler)

    def reset(self) -> None:
        self._jobs.cancel_all()
        self._table.set_win_probabilities(None)

    def start_estimate(self) -> None:
        """Start estimating, unless the position's estimate is pending or shown."""
        table = self._table
        if "estimate" not in self._jobs and not table.win_probabilities:
            task = analysis.estimate_win_probabilities(
                table.game,
                table.position,
                self._on_partial_estimate,
                includes_moves=analysis.has_turn_evaluation(table.game),
            )
            self._jobs.submit_task("estimate", task, self._on_final_estimate)

    def _on_partial_estimate(self, probabilities: WinProbabilities) -> None:
        """Show an early estimate. This runs inside the task, so a timer triggers the redraw."""
        self._jobs.call_later("update", 0, lambda: self._show_probabilities(probabilities))

    def _on_final_estimate(self, probabilities: WinProbabilities) -> None:
        self._jobs.cancel_job("update")
        self._show_probabilities(probabilities)
        self._messages.announce_text(describe_win_probability(probabilities.current))

    def _show_probabilities(self, probabilities: WinProbabilities) -> None:
        table = self._table
        table.set_win_probabilities(probabilities)
        if self._callbacks and not table.session.stats.solves:
            table.session.record_solve()
            self._callbacks.on_help_used()
