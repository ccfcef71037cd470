"""The schedule that puts the monkey test in every game and on every screen in turn."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from inspect import isabstract
from itertools import cycle
from pkgutil import iter_modules
from random import Random

from montecarlo.engine.game import Game, Outcome
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.lenient_parser import parse_record
from montecarlo.training import DrillKind
from montecarlo.ui import dialogs, modes
from montecarlo.ui.dialogs.confirm_quit import ConfirmQuitDialog
from montecarlo.ui.modes.playing import PlayingMode
from montecarlo.ui.state.mode import Mode, replay_moves
from montecarlo.ui.toolkit.controls import ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from tools.art.screenshot import play_greedy_session
from tools.data.record_wins import get_win_path
from tools.harness.window_driver import WindowDriver

SHUFFLE_OFFER = "The offer of a shuffle"
_BLUNDER_RECORD = "deal: 3\nmoves: 7H-7D QS-QH deal TC-TS AD-AC deal"
_PANEL_SHORTCUTS = ("Ctrl+N", "Ctrl+G", "Ctrl+D", "Ctrl+T", "Ctrl+S", "Ctrl+,", "F1")
# The (tab, button) of Learn that opens each kind of exercise.
_EXERCISE_TARGETS = (
    ("page: lessons", DrillKind.LANDING.key),
    ("page: lessons", "lesson/picture"),
    ("page: puzzles", "warm up"),
    ("page: puzzles", "start"),
    ("page: puzzles", "puzzle run"),
)
_FAST_SOLVER_GAME_IDS = ("golf", "tripeaks", "golf/wrap", "pyramid/relaxed", "mahjong/mound")


def find_screen_names() -> set[str]:
    """Return the name of every dialog and mode that a run must visit, scheduled or not."""
    classes = (
        member
        for package in (dialogs, modes)
        for module in iter_modules(package.__path__, f"{package.__name__}.")
        for member in vars(import_module(module.name)).values()
        if isinstance(member, type) and issubclass(member, Dialog | Mode) and not isabstract(member)
    )
    # The quit dialog appears only while saving fails, and its button would end the run.
    excluded = {PlayingMode, ConfirmQuitDialog}
    return {member.__name__ for member in classes if member not in excluded} | {SHUFFLE_OFFER}


class MonkeySchedule:
    def __init__(self, driver: WindowDriver, random: Random) -> None:
        self._driver, self._app, self._random = driver, driver.app, random

    def get_screen_name(self) -> str:
        """Return the top dialog's or mode's class name; in play, `SHUFFLE_OFFER` or the game id."""
        screen, table = self._app.mode_stack.dialog or self._app.mode, self._app.table
        if not isinstance(screen, PlayingMode):
            return type(screen).__name__
        is_shuffle_offered = table.outcome is Outcome.LOST and table.game.get_reshuffle_move(
            table.position
        )
        return SHUFFLE_OFFER if is_shuffle_offered else table.game.id

    def iter_setup_actions(self) -> Iterator[Callable[[], None]]:
        """Yield actions forever, alternately opening a game and another screen.

        A panel opens over the preceding game.
        """
        screen_actions: Iterator[Callable[[], None]] = cycle(
            [
                *(partial(self._open_panel, chord) for chord in _PANEL_SHORTCUTS),
                partial(self._open_review, DEFAULT_GAME),
                lambda: self._open_comparison(parse_record(_BLUNDER_RECORD, GAMES, DEFAULT_GAME)),
                lambda: self._open_comparison(play_greedy_session(GAMES["tripeaks"], 7, 99)),
                *(self._open_learn_panel, self._open_solution_playback, self._open_type_table),
                *(partial(self._open_exercise, *targets) for targets in _EXERCISE_TARGETS),
                self._open_transfer_dialog,
                partial(self._open_review, GAMES["mahjong/mound"]),
                partial(self._open_lost_game, GAMES["mahjong/mound"]),
            ]
        )
        while True:
            for game in self._random.sample([*GAMES.values()], len(GAMES)):
                yield partial(self._open_game, game)
                yield next(screen_actions)

    def _open_game(self, game: Game) -> None:
        """Open a new deal, or a recorded win near its end, which random input seldom reaches."""
        if self._random.random() < 0.5:
            self._open_session(
                Session(game, game.make_numbered_deal(self._random.randrange(1, 10**6)))
            )
        else:
            self._open_near_win(game, self._random.choice([1, 3, 10, 30]))

    def _open_near_win(self, game: Game, remaining_move_count: int) -> None:
        win = parse_record(get_win_path(game).read_text("utf-8"), GAMES, game)
        self._open_session(replay_moves(win, win.moves[:-remaining_move_count]))

    def _open_lost_game(self, game: Game) -> None:
        """Open a game lost by random moves; for a tile game, one in which a shuffle is offered."""
        while True:
            session = Session(game, game.make_numbered_deal(self._random.randrange(1, 10**6)))
            while moves := session.get_legal_moves():
                session.play_move(self._random.choice(moves))
            is_suitable = game.get_reshuffle_move(session.position) or not game.has_tiles
            if session.outcome is Outcome.LOST and is_suitable:
                self._open_session(session)
                return

    def _open_review(self, game: Game) -> None:
        self._open_lost_game(game)
        self._driver.click_targets("review")
        self._driver.run_tasks()

    def _open_comparison(self, session: Session) -> None:
        """Open "Show why" for the worst mistake of the lost game in `session`."""
        self._open_session(session)
        self._driver.click_targets("review")
        self._driver.wait_until_idle()
        self._driver.click_targets("why")

    def _open_solution_playback(self) -> None:
        self._open_near_win(GAMES[self._random.choice(_FAST_SOLVER_GAME_IDS)], 12)
        self._driver.press_keys("C")
        self._driver.wait_until_idle()
        self._driver.click_targets("show me")

    def _open_panel(self, chord: str) -> None:
        """Press `chord`, and select a random tab if the panel has tabs."""
        self._driver.press_keys(chord)
        if tabs := [
            control
            for control in self._driver.window.scene.get_controls()
            if control.role is ControlRole.TAB
        ]:
            self._driver.click_targets(self._random.choice(tabs).key)

    def _open_type_table(self) -> None:
        self._driver.press_keys("Ctrl+S")
        self._driver.click_targets("type")

    def _open_transfer_dialog(self) -> None:
        self._driver.press_keys("Ctrl+,")
        self._driver.click_targets("transfer")

    def _open_learn_panel(self) -> None:
        self._open_game(DEFAULT_GAME)
        self._open_panel("Ctrl+L")

    def _open_exercise(self, tab_key: str, button_key: str) -> None:
        self._open_game(DEFAULT_GAME)
        self._driver.press_keys("Ctrl+L")
        self._driver.click_targets(tab_key)
        self._driver.send_events(delay=1)
        self._driver.click_targets(button_key)

    def _open_session(self, session: Session) -> None:
        self._app.games.open_game(session)
        self._driver.window.handle_state_change()
        self._driver.send_events(delay=1)
