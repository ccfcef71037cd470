"""Mouse and keyboard gestures in every game of the catalog."""

import re
from random import Random

import pytest

from montecarlo.engine.game import Family
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.ui.table import formatting
from montecarlo.ui.table.table import Table
from tests.support import play_random_moves
from tools.art.screenshot import play_greedy_session
from tools.harness.window_driver import find_exposed_point

parametrize_all_games = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def generate_tables(game, move_count=40, interval=5):
    """Yield an 800x600 table for every `interval`-th position of one random playout."""
    session = play_random_moves(game, 3, move_count)
    for cursor in range(0, session.cursor + 1, interval):
        session.move_cursor(cursor)
        yield Table(session, (800, 600), 0)


def perform_by_mouse(table, move):
    targets = table.legal_moves.get_move_targets(move)
    start = find_exposed_point(table, targets[0])
    table.handle_mouse_down(start, 0)
    if len(targets) == 1:
        return table.handle_mouse_up(start, 0).move
    (x0, y0), (x1, y1) = (table.get_target_box(target).center for target in targets)
    return table.handle_mouse_up((start[0] + x1 - x0, start[1] + y1 - y0), 0).move


def perform_by_keyboard(table, move):
    selected_card = None
    for target in table.legal_moves.get_move_targets(move):
        assert target in table.list_focus_targets()
        result = table.legal_moves.interpret_click(selected_card, target, require_choice=True)
        if result.move:
            return result.move
        selected_card = result.selected_card
    return None


@parametrize_all_games
@pytest.mark.parametrize("gesture", [perform_by_mouse, perform_by_keyboard])
def test_each_legal_move_has_a_gesture(game, gesture):
    for table in generate_tables(game):
        for move in table.legal_moves.moves:
            if move == DEAL:
                assert game.stock_action_label
            else:
                assert gesture(table, move) == move


@parametrize_all_games
def test_arrow_keys_reach_every_focus_target(game):
    table = Table(play_greedy_session(game, 2, 12), (800, 600), 0)
    visited, pending = set(), [table.get_focused_target()]
    while pending:
        if (target := pending.pop()) not in visited:
            visited.add(target)
            for direction in ((1, 0), (0, 1), (0, -1)):
                table.set_focus(target)
                table.move_focus(direction)
                pending.append(table.get_focused_target())
    assert visited == set(table.list_focus_targets())


@parametrize_all_games
def test_descriptions_name_no_hidden_card(game):
    for table in generate_tables(game):
        face_up_names = {card.name for card in table.legal_moves.face_up_cards}
        hidden_names = {card.name for card in table.position.cards} - face_up_names
        descriptions = [
            formatting.describe_target(table.legal_moves, target)
            for target in table.list_focus_targets()
        ]
        descriptions += [
            formatting.describe_move(game, table.position, move) for move in table.legal_moves.moves
        ]
        assert not [
            name for name in hidden_names if re.search(rf"\b{name}", " ".join(descriptions))
        ]


@parametrize_all_games
@pytest.mark.thorough
def test_a_game_is_drawn_played_undone_and_resumed(open_window, game):
    driver = open_window(
        Session(game, game.make_numbered_deal(5)), (800, 600), speed="none", safe_moves=False
    )
    session, random = driver.app.table.session, Random(1)
    while session.cursor < 4 and (moves := session.get_legal_moves()):
        move_count = session.cursor
        driver.send_events(delay=1)
        driver.play_move(random.choice(moves))
        driver.wait_until_idle()
        assert session.cursor > move_count
    move_count = session.cursor
    driver.press_keys("Ctrl+Z")
    assert session.cursor == move_count - (game.can_undo and move_count > 0)
    driver.press_keys("F1")
    assert all(paragraph in driver.get_visible_text() for paragraph in game.help_paragraphs)
    assert (
        SaveSlotRepository(driver.app.store).find_latest_attempt(game.id).session.position
        == session.position
    )


def test_double_click_plays_the_default_move_once(open_window):
    driver = open_window("game: freecell\ndeal: 617", safe_moves=False)
    table = driver.app.table
    top = table.legal_moves.get_top_target(0)
    pixel = driver.find_target_pixel(top)
    driver.click_pixel(pixel)
    driver.click_pixel(pixel, delay=0.3)
    assert table.session.cursor == 1
    assert table.legal_moves.pile_indexes[top.card] != 0


def test_safe_moves_are_automatic_if_enabled_and_undone_with_the_move(open_window):
    game = GAMES["freecell"]
    session, move = next(
        (session, move)
        for session in (play_random_moves(game, number, 0) for number in range(1, 50))
        if not game.find_safe_move(session.position)
        for move in session.get_legal_moves()
        if game.find_safe_move(list(game.iter_steps(session.position, move))[-1])
    )
    driver = open_window(session)
    driver.play_move(move)
    driver.wait_until_idle()
    assert game.slots[session.moves[-1].to_pile].role is Role.FOUNDATION
    assert session.cursor > 1
    driver.press_keys("Ctrl+Z")
    driver.app.services.change_settings(safe_moves=False)
    driver.wait_until_idle()
    assert session.cursor == 0
    driver.play_move(move)
    driver.wait_until_idle()
    assert session.cursor == 1


def test_a_self_playing_game_steps_on_a_click_and_runs_until_paused(open_window):
    driver = open_window("game: clock\ndeal: 1")
    session = driver.app.table.session
    assert session.game.family is Family.SELF_PLAYING
    driver.click_targets(driver.app.table.legal_moves.get_top_target(3))
    assert session.cursor == 1
    driver.click_targets("Run")
    driver.advance_clock(2.5)
    driver.click_targets("Pause")
    paused = session.cursor
    driver.advance_clock(2)
    assert 2 < paused == session.cursor < 10
    assert session.stats.is_unaided


def test_chooser_searches_aliases_and_lists_favorite_and_recent_games(open_window):
    driver = open_window("deal: 1\nmoves: KD-KC")
    driver.press_keys("Ctrl+G")
    driver.type_text("kosyn")
    assert "Klondike" in driver.get_visible_text()
    assert "Spider" not in driver.get_visible_text()
    driver.click_targets("Add Klondike to favourites")
    driver.click_targets("Search")
    driver.press_keys("Enter")
    driver.wait_until_idle()
    assert driver.app.table.game.base_id == "klondike"
    driver.press_keys("Ctrl+G")
    assert driver.find_control("favourites: klondike")
    driver.click_targets("recent: monte-carlo")
    assert driver.app.table.session.cursor == 1


def test_winnable_deals_are_not_offered_if_unsupported(open_window):
    driver = open_window("game: clock\ndeal: 1")
    driver.press_keys("Ctrl+N")
    assert "Winnable" not in driver.get_visible_text()


@pytest.mark.parametrize("gap", [0.02, 0.06, 0.13])
def test_each_rapid_stock_click_only_deals(open_window, gap):
    driver = open_window("game: klondike\ndeal: 5", safe_moves=False)
    table = driver.app.table
    stock = driver.find_target_pixel(table.legal_moves.get_top_target(7))
    for _ in range(8):
        driver.click_pixel(stock, delay=gap)
    assert table.session.moves == [DEAL] * 8


def test_double_click_in_a_dialog_does_not_reach_the_table(open_window):
    driver = open_window("game: memory\ndeal: 1")
    driver.press_keys("Ctrl+G")
    driver.type_text("memory")
    table, tile = driver.app.table, driver.find_control("matching: memory").box
    pile_box = next(
        pile_box
        for pile_box in table.card_layout.pile_boxes
        if tile.inset(20).contains_point(pile_box.center)
    )
    for _ in range(2):
        driver.click_pixel(driver.to_pixel(pile_box.center), delay=0.15)
    assert (driver.app.mode_stack.dialog, driver.app.table.session.cursor) == (None, 0)


def test_the_choosers_scroll_bar_can_be_dragged(open_window):
    driver = open_window()
    driver.press_keys("Ctrl+G")
    bar = driver.app.mode_stack.dialog.scrollbar_box
    driver.drag_mouse(
        driver.to_pixel((bar.center[0], bar.y + 5)), driver.to_pixel((bar.center[0], bar.bottom))
    )
    assert driver.find_control("self_playing: labyrinth").box.bottom <= bar.bottom


def test_covered_card_is_rejected_and_not_selected(open_window):
    driver = open_window("game: pyramid\ndeal: 1")
    driver.click_targets(driver.app.table.legal_moves.get_top_target(0))
    assert driver.app.table.selected_card is None
    assert "covered" in driver.get_visible_text()
