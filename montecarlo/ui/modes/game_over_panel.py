"""The message and the buttons for a game that has ended or cannot be won."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from montecarlo.engine.position import Move
from montecarlo.i18n import LazyText, gettext, join_sentences, pgettext
from montecarlo.storage.attempts import Attempt
from montecarlo.ui.modes import game_over_text
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Message

_NEXT_GAME_KEY, _SHUFFLE_KEY = "next game", "shuffle"


class GameOverActions(NamedTuple):
    restart_game: Action
    undo_move: Action
    open_review: Action
    play_reshuffle: Callable[[Move], None]


class GameOverPanel:
    def __init__(
        self,
        attempt: Attempt,
        services: Services,
        games: GameManager,
        daily_deal: DailyDeal,
        actions: GameOverActions,
    ) -> None:
        self._attempt, self._services, self._games = attempt, services, games
        self._daily_deal, self._actions = daily_deal, actions

    def make_message(self, achievement: LazyText | None) -> Message:
        session, actions = self._attempt.session, self._actions
        game = session.game
        restart_button = Button(
            "same deal",
            # Translators: Plays this deal again.
            pgettext("button", "Same deal"),
            actions.restart_game,
            "restart",
        )
        can_share = self._daily_deal.is_todays_result(self._attempt)
        buttons = [
            self._make_next_game_button(ButtonStyle.PRIMARY),
            self._daily_deal.make_copy_button(game) if can_share else restart_button,
        ]
        if reshuffle_move := game.get_reshuffle_move(session.position):
            # Translators: In Mahjong, shuffles the remaining tiles.
            tip = gettext("Lay the tiles that are left again. It counts as help.")
            shuffle_button = Button(
                _SHUFFLE_KEY,
                pgettext("button", "Shuffle"),
                partial(actions.play_reshuffle, reshuffle_move),
                "shuffle",
                tip,
                ButtonStyle.PRIMARY,
            )
            buttons = [shuffle_button, self._make_next_game_button()]
        if game.can_undo:
            undo = actions.undo_move if session.can_undo else None
            buttons.append(Button("undo the end", pgettext("button", "Undo"), undo, "undo"))
        if not game.is_self_playing:
            buttons.append(self._make_review_button())
        settings = self._services.settings
        title, body = game_over_text.format_result(
            self._attempt, show_time=settings.clock, show_points=settings.points
        )
        return Message(title, join_sentences(body, achievement or ""), tuple(buttons))

    def get_focus_key(self) -> str:
        """Return the key of the message's primary button."""
        session = self._attempt.session
        return _SHUFFLE_KEY if session.game.get_reshuffle_move(session.position) else _NEXT_GAME_KEY

    def make_dead_end_buttons(self) -> tuple[Button, ...]:
        return self._make_review_button(), self._make_next_game_button()

    def _make_review_button(self) -> Button:
        return Button("review", pgettext("button", "Review"), self._actions.open_review, "solve")

    def _make_next_game_button(self, style: ButtonStyle = ButtonStyle.PLAIN) -> Button:
        """Offer the background attempt, if any, since a new deal would replace it unseen."""
        games = self._games
        if background_attempt := games.background_attempt:
            tip = gettext("Back to your game in progress")
            return Button(
                _NEXT_GAME_KEY,
                # Translators: Returns to the game in progress.
                pgettext("button", "Your game"),
                lambda: games.resume_attempt(background_attempt),
                "play",
                tip,
                style,
            )
        start_new_game = partial(games.start_new_game, self._attempt.session.game)
        return Button(
            _NEXT_GAME_KEY, pgettext("button", "New deal"), start_new_game, "new", style=style
        )
