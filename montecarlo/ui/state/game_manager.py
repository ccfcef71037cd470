"""Starts, resumes, saves and restores games."""

from collections.abc import Callable, Iterator
from datetime import date
from random import Random

from montecarlo import analysis
from montecarlo.engine.deals import Deal
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.i18n import gettext, pgettext
from montecarlo.storage.attempts import Attempt, SaveSlot
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.ui.state.deal_provider import DealProvider
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Action, Button, Message

_DEAL_NOTICE_DELAY = 0.3  # Seconds.


class GameManager:
    def __init__(
        self,
        save_slots: SaveSlotRepository,
        services: Services,
        compute_level: Callable[[Game], int],
        on_activate: Callable[[Attempt], None],
        on_deal_requested: Action,
        on_deal_started: Action,
    ) -> None:
        """`on_activate` receives each attempt that becomes current.

        `on_deal_requested` runs before the search for a deal, and `on_deal_started` after
        `on_activate` if the attempt is new.
        """
        self._save_slots, self._services, self._on_activate = save_slots, services, on_activate
        self._on_deal_requested, self._on_deal_started = on_deal_requested, on_deal_started
        self._jobs = JobGroup(services.scheduler)
        self.random = Random()
        self.deals = DealProvider(services, compute_level, self._is_deal_known, self.random)
        self._current_attempt: Attempt | None = None
        self._restorable_attempt: Attempt | None = None
        # The attempt started at launch because none was saved, and the requested game.
        self._launch_attempt: tuple[Attempt | None, Game | None] = None, None
        # The default slot's unfinished attempt, while a daily deal or a record is shown.
        self.background_attempt: Attempt | None = None

    @property
    def current_attempt(self) -> Attempt:
        """The attempt in play, even while a review or a lesson is shown."""
        assert self._current_attempt
        return self._current_attempt

    def get_recent_games(self) -> list[Game]:
        """Return the recently played games, most recent first."""
        return list(self._iter_recent_games())

    def get_started_days(self, game: Game) -> set[date]:
        return self._save_slots.list_started_daily_dates(game.id)

    def record_move(self, *, by_coach: bool) -> None:
        self._save_slots.record_move(self.current_attempt, by_coach=by_coach)
        self.deals.schedule_prefetch(self.current_attempt.session.game)

    def record_help(self, attempt: Attempt) -> None:
        """Save `attempt` if it is current. One from the history has no slot to save in."""
        if attempt is self._current_attempt:
            self.save_current_attempt()

    def save_current_attempt(self) -> None:
        self._save_slots.save_attempt(self.current_attempt)

    def open_game(self, launch_target: Session | Game | None) -> None:
        """Start a session, or resume or start a game. None means the most recently played game."""
        if isinstance(launch_target, Session):
            is_slot_occupied = bool(self.get_unfinished_attempt(SaveSlot(launch_target.game.id)))
            self.start_attempt(
                Attempt(
                    launch_target,
                    is_opened=is_slot_occupied,
                    has_inherited_moves=bool(launch_target.moves),
                )
            )
            return
        game = self._get_launch_game(launch_target)
        if attempt := self._get_latest_attempt(game):
            self.resume_attempt(attempt)
        else:
            self.start_attempt(
                Attempt(Session(game, analysis.run_to_completion(self.deals.find_deal(game))))
            )
            self._launch_attempt = self.current_attempt, launch_target

    def reload_saved_games(self, *, can_switch: bool) -> None:
        """Merge in saved games that have become readable.

        If `can_switch`, resume one in place of an unplayed attempt that was started at launch.
        """
        self._save_slots.reload_if_stale()
        attempt, launch_target = self._launch_attempt
        if can_switch and attempt is self.current_attempt and not attempt.is_started:
            self._save_slots.discard_attempt(attempt)
            game = self._get_launch_game(launch_target)
            if saved := self._save_slots.find_latest_attempt(game.id):
                self._activate_attempt(saved, None)
        self.save_current_attempt()
        self._update_background_attempt()

    def prepare_reload(self) -> Callable[[bool], None]:
        """Return a function that shows the saved games after an import has changed them.

        It stays with the current game or, if its argument is true, opens the most recent one.
        """
        reload_rows = self._save_slots.prepare_reload()

        def reload_games(should_open_latest: bool) -> None:
            reload_rows()
            game = self.current_attempt.session.game
            self._current_attempt = None  # Saving it would overwrite the imported state.
            self.open_game(None if should_open_latest else game)

        return reload_games

    def start_new_game(self, game: Game) -> None:
        self._submit_deal_task(game, self.deals.find_deal(game))

    def open_daily_game(self, game: Game, day: date) -> None:
        if (attempt := self._get_attempt(SaveSlot(game.id, day))) and not attempt.is_over:
            self.resume_attempt(attempt)
        else:
            self._submit_deal_task(game, analysis.generate_daily_deal(game, day), day)

    def restart_attempt(self, attempt: Attempt) -> None:
        self.start_attempt(attempt.make_next_attempt(attempt.session.make_fresh_copy()))

    def switch_to_game(self, game: Game) -> None:
        """Resume the latest attempt of `game`, or start a new game if it has none."""
        if attempt := self._get_latest_attempt(game):
            self.resume_attempt(attempt)
        else:
            self.start_new_game(game)

    def load_replaced_attempt(self) -> Attempt | None:
        """Return the attempt that the current one replaced, until the current one's first move."""
        return self._save_slots.find_replaced_attempt(self.current_attempt.slot)

    def get_unfinished_attempt(self, slot: SaveSlot) -> Attempt | None:
        attempt = self._get_attempt(slot)
        return attempt if attempt and attempt.is_started and not attempt.is_over else None

    def start_attempt(self, attempt: Attempt) -> None:
        """Start `attempt`, replacing any other in its save slot, and animate the deal."""
        previous = self._leave_current_attempt(attempt)
        self._save_slots.start_attempt(attempt)
        self._activate_attempt(attempt, previous)
        self._on_deal_started()

    def resume_attempt(self, attempt: Attempt) -> None:
        self._activate_attempt(attempt, self._leave_current_attempt(attempt))

    @property
    def can_restore_previous(self) -> bool:
        """True only until a move is made, so that a held Undo key cannot undo into another game."""
        attempt = self.current_attempt
        return (
            bool(self._restorable_attempt)
            and not attempt.is_started
            and not attempt.session.can_undo
        )

    def restore_previous_attempt(self) -> None:
        if previous := self._restorable_attempt:
            self._leave_current_attempt(previous)
            self._save_slots.start_attempt(previous)
            self._activate_attempt(previous, None)

    def _iter_recent_games(self) -> Iterator[Game]:
        game_ids = self._save_slots.list_recent_game_ids()
        return (GAMES[game_id] for game_id in game_ids if game_id in GAMES)

    def _get_launch_game(self, requested_game: Game | None) -> Game:
        """Return `requested_game`, or else the most recent game, without importing any other."""
        return requested_game or next(self._iter_recent_games(), DEFAULT_GAME)

    def _update_background_attempt(self) -> None:
        slot = self.current_attempt.slot
        is_default = slot == slot.default
        self.background_attempt = None if is_default else self.get_unfinished_attempt(slot.default)

    def _get_attempt(self, slot: SaveSlot) -> Attempt | None:
        current = self._current_attempt
        return current if current and current.slot == slot else self._save_slots.find_attempt(slot)

    def _get_latest_attempt(self, game: Game) -> Attempt | None:
        current = self._current_attempt
        return (
            current
            if current and current.session.game == game
            else self._save_slots.find_latest_attempt(game.id)
        )

    def _is_deal_known(self, game: Game, deal: Deal) -> bool:
        return self._save_slots.is_deal_known(Attempt(Session(game, deal)))

    def _submit_deal_task(
        self, game: Game, deal_task: analysis.Task[Deal], day: date | None = None
    ) -> None:
        """Run `deal_task`, with a notice if it is slow, and start an attempt at its deal."""
        self._on_deal_requested()
        notice = Message(body=gettext("Finding a deal that can be won…"))
        self._jobs.call_later(
            "deal notice",
            _DEAL_NOTICE_DELAY,
            lambda: self._services.messages.show_notice(notice, None),
        )
        self._jobs.submit_task(
            "deal", deal_task, lambda deal: self.start_attempt(Attempt(Session(game, deal), day))
        )

    def _leave_current_attempt(self, attempt: Attempt) -> Attempt | None:
        """Leave and return the current attempt. Return None if there is none or it is `attempt`."""
        previous = self._current_attempt if self._current_attempt is not attempt else None
        if previous:
            self._save_slots.leave_attempt(previous)
        return previous

    def _activate_attempt(self, attempt: Attempt, previous: Attempt | None) -> None:
        """Make `attempt` current, and offer to restore one that it replaced or suspended."""
        self._current_attempt, slot = attempt, attempt.slot
        self._update_background_attempt()
        self._jobs.cancel_all()
        self._on_activate(attempt)
        self._restorable_attempt = replaced = (
            None if attempt.is_started else self._save_slots.find_replaced_attempt(slot)
        )
        is_previous_suspended = (
            previous and previous.is_started and not previous.is_over and previous.slot != slot
        )
        suspended = (
            previous
            if previous and is_previous_suspended and previous.slot.default == slot.default
            else self.background_attempt
        )
        if replaced and replaced.is_started:
            # Translators: Restores the unfinished game that a new one has replaced.
            label = pgettext("button", "Take it back")
            self._show_restore_notice(gettext("Your last game was unfinished."), label)
        elif suspended and not attempt.is_started:
            self._restorable_attempt = suspended
            # Translators: Returns to the game in progress.
            label = pgettext("button", "Back to it")
            self._show_restore_notice(gettext("Your game in progress is kept."), label)

    def _show_restore_notice(self, text: str, label: str) -> None:
        restore_button = Button("take back", label, self.restore_previous_attempt, "undo")
        if not self.current_attempt.is_over:  # The notice would hide the result.
            self._services.messages.show_notice(
                Message(body=text, buttons=(restore_button,)), 3 * theme.NOTICE_DURATION
            )
