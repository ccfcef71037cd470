"""The tours of the dialogs."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from unittest.mock import patch

from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES, get_variants
from montecarlo.records.format import format_record
from montecarlo.storage import statistics, training_progress
from montecarlo.storage.store import Write
from montecarlo.training import Theme
from montecarlo.ui.state.file_dialogs import FileDialogs
from tools.harness.casual_player import play_casual_session
from tools.translations.screens.driver import TourDriver
from tools.translations.screens.tours.steps import (
    make_lost_session,
    replay_recorded_win,
    visit_dialog,
    visit_tabs,
)


def visit_help(driver: TourDriver) -> Iterator[str]:
    """Visit each rule set's title and rules, and each game's other pages and New game dialog."""
    for game in GAMES.values():
        driver.open_session(Session(game, game.make_numbered_deal(1)))
        yield f"{game.id} table"
        driver.run_shortcut("F1")
        if game != get_variants(game.id)[0]:
            yield f"{game.id} rules"
            continue
        yield from visit_tabs(driver, game.id, is_scrolled=game == DEFAULT_GAME)
        driver.app.mode_stack.close_dialog()
        driver.run_shortcut("Ctrl+N")
        yield f"{game.id} new game"


def visit_dialogs(driver: TourDriver) -> Iterator[str]:
    """Visit the dialogs of a new player, with their errors."""
    for chord, name in (("Ctrl+T", "statistics"), ("Ctrl+D", "today"), ("Ctrl+G", "chooser")):
        yield from visit_dialog(driver, chord, name)
    _type_text(driver, "search", "0000")
    yield "chooser without a match"
    yield from visit_dialog(driver, "Ctrl+L", "learn")
    driver.activate_control("page: puzzles")
    _type_text(driver, "number", "0")
    driver.activate_control("start")
    yield "puzzle number error"
    for game_id in ("monte-carlo", "klondike/vegas", "mahjong/turtle"):
        driver.open_session(f"game: {game_id}\ndeal: 1")
        yield from visit_dialog(driver, "Ctrl+,", f"settings {game_id}")
    for is_available in (True, False):
        with patch.object(FileDialogs, "is_available", is_available):
            driver.open_session(play_casual_session(DEFAULT_GAME, 1))
            driver.run_shortcut("Ctrl+,")
            driver.activate_control("transfer")
            yield f"transfer {is_available}"
            yield from visit_dialog(driver, "Ctrl+S", f"share {is_available}")
    _type_text(driver, "file name", str(driver.app.store.directory / "0" / "0"))
    driver.activate_control("save")
    yield "share error"
    for game_id in ("monte-carlo", "klondike/draw-three"):
        driver.open_session(f"game: {game_id}\ndeal: 1")
        yield from visit_dialog(driver, "Ctrl+N", f"new game {game_id}")
        for key in [control.key for control in driver.list_controls() if control.group == "kind"]:
            driver.activate_control(key)
            yield f"new game {game_id} {key}"
    _type_text(driver, "number", "0")
    yield "deal number"
    driver.activate_control("deal")
    yield "deal number error"
    driver.activate_control("type")
    yield from visit_tabs(driver, "type a table")
    _type_text(driver, next(item.key for item in driver.list_controls() if item.field), "AS AS")
    driver.activate_control("solve")
    yield "type a table error"


def _type_text(driver: TourDriver, key: str, text: str) -> None:
    field = next(control.field for control in driver.list_controls() if control.key == key)
    assert field
    field.select_all()
    field.insert_text(text)
    driver.wait_until_idle()


def visit_statistics(driver: TourDriver) -> Iterator[str]:
    """Visit the dialogs of a player with a year of results."""
    store, today = driver.app.store, date.today()
    store.write(*(_make_result_write(day_count) for day_count in range(330, 0, -11)))
    for game_id in ("klondike/vegas", "spider/four-suits", "mahjong/turtle", "monte-carlo"):
        replay_recorded_win(driver, GAMES[game_id], by_coach=True)
        replay_recorded_win(driver, GAMES[game_id], daily=today - timedelta(days=1))
        replay_recorded_win(driver, GAMES[game_id], daily=today)
    driver.open_session(make_lost_session())
    query = partial(statistics.read_history, game_id=DEFAULT_GAME.id, offset=0, count=99)
    for index, result in enumerate(store.read(query) or []):
        store.write(
            training_progress.make_evaluation_write(result, ("medium", "hard")[index % 2], 0.88),
            training_progress.make_theme_costs_write(
                result, {Theme.ENDGAME: 0.3, Theme.DISTANCES: 0.2}
            ),
        )
    driver.app.progress.invalidate_cache()
    for game_id in ("klondike/vegas", "monte-carlo"):
        driver.open_session(f"game: {game_id}\ndeal: 1")
        yield from visit_dialog(driver, "Ctrl+D", f"today {game_id}")
        yield from visit_dialog(driver, "Ctrl+T", game_id)
    driver.activate_control("page: summary")
    for key in ("reset", "confirm"):
        driver.activate_control(key)
        yield key
    driver.app.mode_stack.close_dialog()
    driver.run_shortcut("Ctrl+G")
    yield "chooser with recent games"


def _make_result_write(day_count: int) -> Write:
    """Return a write of a result of the standard game, `day_count` days ago."""
    ending = ("won", "lost", "abandoned")[day_count % 3]
    return Write(
        "INSERT INTO results VALUES (NULL, ?1, 'monte-carlo', ?2, unixepoch('now', ?3), "
        "date('now', ?3), 52, 754, 0, 0, 0, 0, 0, 41, NULL, NULL, ?4, NULL)",
        (day_count, ending, f"-{day_count} days", format_record(make_lost_session())),
    )
