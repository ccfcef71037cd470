"""The steps that several tours share."""

from collections.abc import Iterator
from datetime import date
from functools import cache

from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.lenient_parser import parse_record
from montecarlo.storage.attempts import Attempt
from montecarlo.ui.modes.playing import PlayingMode
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.toolkit.controls import ControlRole
from tools.data.record_wins import get_win_path
from tools.translations.screens.driver import TourDriver

_SCROLL_DISTANCE = 500  # In design units: less than any viewport that a tour scrolls.


@cache
def load_win(game: Game) -> Session:
    return parse_record(get_win_path(game).read_text("utf-8"), GAMES, DEFAULT_GAME)


@cache
def make_lost_session() -> Session:
    session = Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(459800040))
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    return session


def replay_recorded_win(
    driver: TourDriver, game: Game, *, by_coach: bool = False, daily: date | None = None
) -> None:
    win = load_win(game)
    session = replay_moves(win, win.moves[:-1])
    session.add_time(754)
    driver.app.games.start_attempt(Attempt(session, daily))
    get_mode(driver, PlayingMode).play_move(win.moves[-1], by_coach=by_coach)
    driver.skip_time(5)


def get_mode[T](driver: TourDriver, mode_class: type[T]) -> T:
    mode = driver.app.mode
    assert isinstance(mode, mode_class)
    return mode


def visit_dialog(driver: TourDriver, chord: str, name: str) -> Iterator[str]:
    driver.app.mode_stack.close_dialog()
    driver.run_shortcut(chord)
    has_tabs = any(control.role is ControlRole.TAB for control in driver.list_controls())
    yield from visit_tabs(driver, name) if has_tabs else scroll_dialog(driver, name)


def visit_tabs(driver: TourDriver, name: str, *, is_scrolled: bool = False) -> Iterator[str]:
    tabs = [control for control in driver.list_controls() if control.role is ControlRole.TAB]
    for tab in tabs:
        assert tab.action
        tab.action()
        driver.wait_until_idle()
        yield from (
            scroll_dialog(driver, f"{name} {tab.key}") if is_scrolled else [f"{name} {tab.key}"]
        )


def scroll_dialog(driver: TourDriver, name: str) -> Iterator[str]:
    """Scroll to the end, since some dialogs draw only the rows that are visible."""
    dialog, offset = driver.app.mode_stack.dialog, 0
    assert dialog
    while dialog.scroll_offset == offset:
        yield f"{name} {offset}"
        if not dialog.scrollbar_box or dialog.scroll_offset < offset:
            return
        dialog.scroll_offset = offset = offset + _SCROLL_DISTANCE
        driver.wait_until_idle()
