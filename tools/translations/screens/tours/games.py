"""The tours of the tables, of play and of the reviews."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import count, permutations
from unittest.mock import patch

import pygame

from montecarlo.engine.game import Game, Outcome
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.i18n import gettext
from montecarlo.records.format import format_record
from montecarlo.storage.attempts import load_session
from montecarlo.ui.modes.playing import PlayingMode
from montecarlo.ui.modes.review import ReviewMode, ReviewPage
from montecarlo.ui.state.long_search import LongSearch
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.table.gestures import GestureResult
from tools.harness.casual_player import play_casual_session
from tools.translations.screens.driver import TourDriver
from tools.translations.screens.tours.steps import (
    get_mode,
    load_win,
    make_lost_session,
    replay_recorded_win,
)

# A game for each arrangement of the controls: panels, a side bar, a bottom bar, and small piles.
_LAYOUT_GAME_IDS = ("monte-carlo", "klondike/vegas", "pyramid/classic", "spider/one-suit")
_BLUNDER_RECORD = "deal: 3\nmoves: 7H-7D QS-QH"


def visit_tables(driver: TourDriver) -> Iterator[str]:
    """Visit each rule set with its introduction, a hint, and the reason that a move is illegal."""
    services = driver.app.services
    services.change_settings(introductions=True, tips=0)
    for game in GAMES.values():
        driver.open_session(Session(game, game.make_numbered_deal(1)))
        yield f"{game.id} introduction"
        driver.app.mode.hint_controller.request_hint()
        driver.wait_until_idle()
        yield f"{game.id} hint"
        driver.app.mode.handle_gesture(GestureResult(rejected_move=_find_illegal_move(game)))
        driver.wait_until_idle()
        yield f"{game.id} illegal move"


@cache
def _find_illegal_move(game: Game) -> Move:
    session = Session(game, game.make_numbered_deal(1))
    piles, legal_moves = session.position.piles, session.get_legal_moves()
    tops = [(index, pile.cards[-1]) for index, pile in enumerate(piles) if pile.face_up_cards]
    moves = (
        Move((first, second)) if game.has_pair_moves else Move((first,), index)
        for (_, first), (index, second) in permutations(tops, 2)
    )
    return next((move for move in moves if move not in legal_moves), DEAL)


def visit_play(driver: TourDriver) -> Iterator[str]:
    """Visit the messages, the indicators and the endings of a game."""
    app, services = driver.app, driver.app.services
    services.change_settings(tips=0)
    for index, move in enumerate(load_win(DEFAULT_GAME).moves[:12]):
        if not index:
            driver.open_session(load_win(DEFAULT_GAME).make_fresh_copy())
        tip_count = services.settings.tips
        app.mode.play_move(move)
        driver.wait_until_idle()
        if services.settings.tips != tip_count:
            yield f"tip {tip_count}"
    services.change_settings(tips=3, guided=True)
    driver.open_session(_BLUNDER_RECORD)
    driver.run_shortcut("Space")
    yield "blunder"
    driver.activate_control("why")
    yield "blunder comparison"
    services.change_settings(guided=False)
    driver.open_session("deal: 3")
    app.table.what_if.toggle_move(app.table.legal_moves.moves[0])
    driver.wait_until_idle()
    yield "what if"
    for game in map(GAMES.__getitem__, _LAYOUT_GAME_IDS):
        win = load_win(game)
        services.change_settings(odds=True, indicator=True)
        driver.open_session(replay_moves(win, win.moves[:-4]))
        yield f"{game.id} indicators"
        driver.run_shortcut("C")
        yield f"{game.id} winnable"
        driver.activate_control("show me")
        yield f"{game.id} playback"
        services.change_settings(odds=False, indicator=False)
        driver.open_session(win.make_fresh_copy())
        with patch.object(LongSearch, "is_running", True):
            yield f"{game.id} long search"
        driver.run_shortcut("W")
        yield f"{game.id} coach"
        driver.open_session(replay_moves(win, win.moves[:1]))
        driver.run_shortcut("Ctrl+R")
        yield f"{game.id} restart"
        services.messages.show_alert(gettext("Something went wrong"), _make_long_text())
        driver.wait_until_idle()
        yield f"{game.id} long alert"
        services.messages.dismiss_alert()
        replay_recorded_win(driver, game, daily=date.today())
        yield f"{game.id} win"
    lost_session = make_lost_session()
    driver.open_session(replay_moves(lost_session, lost_session.moves[:-3]))
    for chord in ("C", "H"):
        driver.run_shortcut(chord)
        yield f"not winnable {chord}"
    app.sharing.open_file(str(app.store.directory / "0" / "0"))
    driver.wait_until_idle()
    yield "missing file"
    services.messages.dismiss_alert()
    for game_id in ("monte-carlo", "golf", "mahjong/mound", "clock", "accordion"):
        driver.open_session(_play_to_end(GAMES[game_id]))
        yield f"{game_id} loss"
    with patch.multiple(app.store, save_error=_make_long_text(), flush_writes=lambda: False):
        driver.send_events()
        yield "not saving"
        driver.send_events(pygame.Event(pygame.QUIT))
        yield "quit"


def _make_long_text() -> str:
    """Return a paragraph of rules, which is as long as any message."""
    return max(GAMES["paganini"].help_paragraphs, key=len)


def _play_to_end(game: Game) -> Session:
    """Return the first numbered deal that is lost by always playing the first legal move."""
    for number in count(1):
        session = Session(game, game.make_numbered_deal(number))
        while session.outcome is Outcome.PLAYING:
            session.play_move(session.get_legal_moves()[0])
        if session.outcome is Outcome.LOST:
            break
    return session


def visit_reviews(driver: TourDriver) -> Iterator[str]:
    """Visit the reviews by turn, by move and by the solver, and their comparisons."""
    sessions = [
        load_session(format_record(make_lost_session())),
        play_casual_session(GAMES["golf"], 6, 14),
        play_casual_session(GAMES["pyramid/classic"], 6, 6),
    ]
    for session in sessions:
        name = session.game.id
        driver.open_session(session)
        get_mode(driver, PlayingMode).open_review()
        driver.window.scene.invalidate()
        yield f"{name} pending"
        driver.wait_until_idle()
        mode = get_mode(driver, ReviewMode)
        for has_details in (False, True) if mode.is_by_move else (True,):
            driver.app.services.change_settings(review_details=has_details)
            turns = mode.review.turns
            for index in [
                0,
                *(i for i, turn in enumerate(turns) if turn and turn.reason),
                len(turns),
            ]:
                mode.show_turn(index)
                driver.wait_until_idle()
                yield f"{name} turn {index} {has_details}"
                if mode.can_compare and has_details:
                    yield from _visit_comparison(driver, f"{name} comparison {index}")
        for page in (ReviewPage.TURNS, ReviewPage.HINDSIGHT):
            mode.show_page(page)
            driver.wait_until_idle()
            yield f"{name} {page}"
    driver.open_session(_play_to_end(GAMES["accordion"]))
    get_mode(driver, PlayingMode).open_review()
    driver.wait_until_idle()
    yield "solver"
    driver.app.mode.redo_move()
    driver.wait_until_idle()
    yield "solver next move"
    replay_recorded_win(driver, GAMES["freecell"])
    driver.activate_control("review")
    yield "win playback"


def _visit_comparison(driver: TourDriver, name: str) -> Iterator[str]:
    get_mode(driver, ReviewMode).show_comparison()
    driver.wait_until_idle()
    yield name
    driver.app.mode.redo_move()
    driver.skip_time(5)
    yield f"{name} step"
    driver.app.mode_stack.pop_mode()
