"""The application as a whole: persistence, sharing, the tutorial and rendering."""

import pygame
import pytest

from montecarlo import analysis
from montecarlo.records.format import format_record
from montecarlo.storage import statistics
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.settings import OPTIONS
from montecarlo.ui.platform import audio
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.toolkit.controls import ControlRole, filter_focusable
from tests.support import parse_session
from tests.ui.text_contrast import TextContrastMeter
from tools.harness.window_driver import WindowDriver

DIALOG_SHORTCUTS = ["Ctrl+N", "Ctrl+G", "Ctrl+T", "Ctrl+S", "Ctrl+,", "F1", "Ctrl+L"]


def read_summary(driver):
    return driver.app.store.read(lambda database: statistics.read_summary(database, "monte-carlo"))


def play_to_win(driver):
    table = driver.app.table
    for move in analysis.run_to_completion(
        analysis.solve_position(table.game, table.position)
    ).moves:
        driver.app.mode.play_move(move)


def capture_pixels(driver):
    driver.wait_until_idle()
    return pygame.image.tobytes(driver.screen, "RGB")


def visit_all_screens(driver):
    """Yield at the table, and then with each tab of each dialog open."""
    yield
    for chord in DIALOG_SHORTCUTS:
        driver.press_keys(chord)
        yield
        tabs = [
            control.key
            for control in driver.window.scene.get_controls()
            if control.role is ControlRole.TAB
        ]
        for tab in tabs[1:]:
            driver.click_targets(tab)
            yield
        driver.press_keys("Esc")


def test_visiting_every_screen_and_reopening_keeps_table_clock_and_history(data_directory):
    with WindowDriver(data_directory, parse_session("deal: 1")) as driver:
        driver.click_targets("KD", "KC", "7H", "7C", "QC", "QD", "Undo")
        driver.advance_clock(3)
        for _ in visit_all_screens(driver):
            driver.send_events(delay=60 * bool(driver.app.mode_stack.dialog))
        previous_session = driver.app.games.current_attempt.session
    with WindowDriver(data_directory) as driver:
        resumed_session = driver.app.games.current_attempt.session
        assert (resumed_session.moves, resumed_session.cursor, resumed_session.stats.undos) == (
            previous_session.moves,
            2,
            1,
        )
        assert previous_session.stats.seconds == pytest.approx(3, abs=0.1)
        assert resumed_session.stats.seconds == pytest.approx(3, abs=1)


def test_the_clock_waits_for_the_first_move_and_stops_while_hidden(open_window):
    driver = open_window()
    session = driver.app.games.current_attempt.session
    driver.send_events(delay=50)
    driver.click_targets("KD", "KC")
    driver.send_events(pygame.Event(pygame.WINDOWMINIMIZED), delay=2)
    driver.send_events(pygame.Event(pygame.WINDOWRESTORED), delay=50)
    assert session.stats.seconds == pytest.approx(2)


def test_nothing_is_drawn_while_hidden(open_window):
    driver = open_window()
    before = capture_pixels(driver)
    driver.send_events(pygame.Event(pygame.WINDOWMINIMIZED))
    driver.press_keys("Ctrl+N")
    driver.advance_clock(1)
    assert pygame.image.tobytes(driver.screen, "RGB") == before


def test_each_variant_keeps_its_own_game(open_window):
    driver = open_window()
    driver.click_targets("KD", "KC", "New game", "monte-carlo/thirteens", "Deal")
    driver.wait_until_idle()
    assert driver.app.table.game.id == "monte-carlo/thirteens"
    driver.click_targets("New game", "monte-carlo", "Resume your game")
    assert format_record(driver.app.table.session).endswith("deal: 1\nmoves: KD-KC\n")
    assert read_summary(driver).played == 0


@pytest.mark.parametrize("chords", [["Ctrl+R"], ["F2"], ["F2", "F2", "Ctrl+R"]])
@pytest.mark.parametrize("button_label", ["Take it back", "Undo"])
def test_accidental_new_game_can_be_undone(open_window, chords, button_label):
    driver = open_window()
    driver.click_targets("KD", "KC")
    session = driver.app.table.session
    for chord in chords:
        driver.press_keys(chord)
        driver.wait_until_idle()
    driver.click_targets(button_label)
    assert driver.app.table.session == session
    assert (
        SaveSlotRepository(driver.app.store).find_latest_attempt("monte-carlo").session.cursor == 1
    )
    driver.click_targets("7H", "7C")
    assert read_summary(driver).played == 0


def test_unplayed_deal_is_not_counted(open_window):
    driver = open_window()
    driver.press_keys("F2")
    driver.wait_until_idle()
    assert read_summary(driver).played == 0


def test_win_counts_once_after_closing_and_winning_again(data_directory):
    with WindowDriver(data_directory, parse_session("deal: 1")) as driver:
        play_to_win(driver)
    with WindowDriver(data_directory) as driver:
        assert "You won" in driver.get_visible_text()
        driver.press_keys("Ctrl+Z", "Ctrl+Z")
        play_to_win(driver)
        driver.press_keys("Ctrl+Z", "F2")
        driver.wait_until_idle()
        assert read_summary(driver)[:3] == (1, 1, 1)


def test_a_click_skips_the_celebration(open_window):
    driver = open_window()
    while driver.window.scene.preload_next_card():
        pass
    play_to_win(driver)
    driver.advance_clock(1)
    assert driver.window.scene.is_animating
    driver.click_pixel((3, 400))
    assert not driver.window.scene.is_animating


def test_a_game_in_the_history_is_reviewed_or_played_again(open_window):
    driver = open_window()
    play_to_win(driver)
    driver.press_keys("F2")
    driver.wait_until_idle()
    current = driver.app.games.current_attempt
    driver.click_targets("Statistics", "History", "Review")
    assert "Accuracy" in driver.get_visible_text()
    assert driver.app.games.current_attempt is current
    driver.press_keys("Ctrl+T")
    driver.click_targets("History", "Play again")
    assert driver.app.table.session == parse_session("deal: 1")


def test_a_copied_game_can_be_pasted(open_window):
    driver = open_window("game: monte-carlo/6x6\ndeal: 1\nmoves: KD-KC")
    copied = driver.app.table.position
    driver.press_keys("Ctrl+C", "F2")
    driver.wait_until_idle()
    driver.press_keys("Ctrl+V")
    assert driver.app.table.position == copied


def test_a_pasted_win_is_not_counted(open_window):
    winner = open_window()
    play_to_win(winner)
    winner.press_keys("Ctrl+C", "Ctrl+V", "F2")
    winner.wait_until_idle()
    assert read_summary(winner).played == 1


def test_a_saved_file_overwrites_nothing_and_can_be_dropped_on_the_window(open_window, tmp_path):
    driver = open_window("deal: 1\nmoves: KD-KC")
    (tmp_path / "jeu 好.patience").write_text("precious")
    driver.click_targets("Share", "File name")
    driver.press_keys("Ctrl+A")
    driver.type_text(str(tmp_path / "jeu 好"))
    driver.press_keys("Enter", "Ctrl+R")
    driver.send_events(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "jeu 好-2.patience")))
    assert driver.app.table.session.cursor == 1
    assert (tmp_path / "jeu 好.patience").read_text() == "precious"


def test_a_file_that_cannot_be_saved_says_why(open_window):
    driver = open_window()
    driver.click_targets("Share", "File name")
    driver.press_keys("Ctrl+A")
    driver.type_text("/no such folder/game")
    driver.press_keys("Enter")
    assert "Not saved: no such file or directory" in driver.get_visible_text()


def test_invalid_record_shows_the_error_and_keeps_the_game(open_window, tmp_path):
    driver = open_window("deal: 2")
    attempt = driver.app.games.current_attempt
    pygame.scrap.put_text("deal: 1\nmoves: JD-JC")
    driver.press_keys("Ctrl+V")
    assert "Line 2, move 1 (JD-JC): These cards don't touch." in driver.get_visible_text()
    driver.send_events(pygame.Event(pygame.DROPFILE, file=str(tmp_path)))
    assert "Is a directory" in driver.get_visible_text()
    assert driver.app.games.current_attempt is attempt


def test_tutorial_shows_three_tips_without_blocking_input(open_window):
    driver = open_window(tips=0)
    for title, clicks in (("Make a pair", ["KD", "KC"]), ("Close the gaps", ["stock"])):
        assert title in driver.get_visible_text()
        driver.click_targets(*clicks)
    assert "Right-click a pair" in driver.get_visible_text()
    driver.click_targets("7H", "7C", "stock")
    assert "Skip the tips" not in driver.get_visible_text()
    assert driver.app.games.current_attempt.is_unaided


def test_a_tip_that_cannot_be_followed_is_not_shown(open_window):
    assert "Close the gaps" not in open_window(tips=1).get_visible_text()


def test_tutorial_can_be_dismissed_permanently(data_directory):
    with WindowDriver(data_directory) as driver:
        driver.click_targets("Skip the tips")
    with WindowDriver(data_directory) as driver:
        assert "Make a pair" not in driver.get_visible_text()


@pytest.mark.parametrize(
    ("page", "choice"),
    [
        ("cards", "Card faces: Large print"),
        ("cards", "Suits: Four colours"),
        ("cards", "Card back: Onyx"),
        ("cards", "Table: Midnight"),
        ("aids", "Mark moves in Monte Carlo: Off"),
        ("window", "Show the clock: Off"),
        ("window", "Show the cards left: Off"),
    ],
)
def test_setting_applies_immediately_and_persists(data_directory, page, choice):
    with WindowDriver(data_directory, parse_session("deal: 1"), (800, 600), tips=3) as driver:
        before = capture_pixels(driver)
        driver.press_keys("Ctrl+,")
        driver.click_targets(f"page: {page}", choice, "Close")
        driver.move_mouse((0, 0))
        changed = capture_pixels(driver)
        assert changed != before
    with WindowDriver(data_directory, size=(800, 600)) as driver:
        assert capture_pixels(driver) == changed


@pytest.mark.parametrize("is_enabled", [True, False])
def test_a_whole_game_plays_with_sound_on_or_off(open_window, monkeypatch, is_enabled):
    sounds, original_function = [], audio.play_sound
    monkeypatch.setattr(
        audio,
        "play_sound",
        lambda name, volume: sounds.append((name, volume)) or original_function(name, volume),
    )
    driver = open_window(sound=is_enabled, volume=25, speed="none")
    table = driver.app.table
    for move in analysis.run_to_completion(
        analysis.solve_position(table.game, table.position)
    ).moves:
        driver.play_move(move)
    assert "You won" in driver.get_visible_text()
    assert (("pair", 25) in sounds) == is_enabled


def test_unexpected_error_is_logged_and_shown_and_play_continues(data_directory, monkeypatch):
    driver = WindowDriver(data_directory, parse_session("deal: 1"))
    jobs = JobGroup(driver.app.services.scheduler)
    jobs.call_later("error", 0, lambda: 1 / 0)
    jobs.call_later("quit", 0.01, lambda: pygame.event.post(pygame.Event(pygame.QUIT)))
    monkeypatch.setattr("montecarlo.ui.app.window.monotonic", lambda: driver.app.now + 0.005)
    assert driver.window.run_event_loop() == 0
    assert str(data_directory / "errors.log") in driver.app.services.messages.alert.body
    assert "ZeroDivisionError" in (data_directory / "errors.log").read_text()


@pytest.mark.parametrize("size", [(800, 600), (600, 900)])
@pytest.mark.thorough
def test_every_control_on_every_screen_is_reached_by_keyboard_with_a_visible_focus(
    open_window, size
):
    driver = open_window(size=size)
    play_to_win(driver)
    focus_state, scene = driver.window.focus_state, driver.window.scene
    for _ in visit_all_screens(driver):
        driver.wait_until_idle()
        expected_keys = {control.key for control in filter_focusable(scene.get_controls())}
        reached_keys, pending_keys = set(), [focus_state.focused]
        while pending_keys:
            if (key := pending_keys.pop()) not in reached_keys:
                reached_keys.add(key)
                for direction in (None, (1, 0), (-1, 0), (0, 1), (0, -1))[
                    : 5 if driver.app.mode_stack.dialog else 1
                ]:
                    focus_state.focused = key
                    focus_state.move_in_direction(
                        scene.get_controls(), direction
                    ) if direction else focus_state.move_to_tab_stop(scene.get_controls(), 1)
                    pending_keys.append(focus_state.focused)
        assert reached_keys >= expected_keys
        driver.window.handle_state_change()
        driver.wait_until_idle()
        before = capture_pixels(driver)
        driver.press_keys("Tab")
        assert capture_pixels(driver) != before


@pytest.mark.parametrize("felt", OPTIONS["felt"].values)
@pytest.mark.parametrize(
    ("game", "size"),
    [("monte-carlo", (800, 600)), ("monte-carlo", (600, 900)), ("klondike", (800, 600))],
)
@pytest.mark.thorough
def test_all_text_has_enough_contrast(open_window, monkeypatch, felt, game, size):
    driver = open_window(f"game: {game}\ndeal: 1", size, felt=felt, tips=0, indicator=False)
    meter = TextContrastMeter(monkeypatch)
    for _ in visit_all_screens(driver):
        for ratio, text in meter.measure_ratios(driver):
            assert ratio >= (7 if felt == "light" else 4.5), text


def test_restart_can_be_undone_after_closing_the_window(data_directory):
    with WindowDriver(data_directory, parse_session("deal: 1")) as driver:
        driver.click_targets("KD", "KC", "Restart")
    with WindowDriver(data_directory) as driver:
        driver.click_targets("Take it back")
        assert (driver.app.table.session.cursor, read_summary(driver).played) == (1, 0)


def test_undo_does_not_restore_the_replaced_game_after_a_move(open_window):
    driver = open_window()
    driver.click_targets("KD", "KC", "Restart")
    driver.wait_until_idle()
    driver.click_targets("7H", "7C")
    attempt = driver.app.games.current_attempt
    driver.press_keys(*["Ctrl+Z"] * 5)
    assert driver.app.games.current_attempt is attempt
    assert SaveSlotRepository(driver.app.store).find_replaced_attempt(attempt.slot) is None


def test_restart_does_not_clear_recorded_assistance(open_window):
    driver = open_window()
    driver.press_keys("C")
    driver.wait_until_idle()
    driver.press_keys("Ctrl+R")
    play_to_win(driver)
    assert read_summary(driver)[:3] == (1, 1, 0)


def test_todays_deal_is_resumed_if_it_is_in_progress(open_window):
    driver = open_window()
    for _ in range(2):
        driver.click_targets("New game", "Today's deal")
        driver.wait_until_idle()
        driver.app.mode.play_move(driver.app.table.legal_moves.moves[0])
    assert driver.app.table.session.cursor == 2


def test_game_is_won_by_keyboard_and_an_extra_enter_keeps_the_result(open_window):
    driver = open_window(speed="none")
    table = driver.app.table
    for move in analysis.run_to_completion(
        analysis.solve_position(table.game, table.position)
    ).moves:
        driver.play_move_by_keyboard(move)
    driver.advance_clock(0.7)
    driver.press_keys("Enter")
    driver.advance_clock(2)
    assert "You won" in driver.get_visible_text()
    driver.press_keys("Enter")
    driver.wait_until_idle()
    assert driver.app.table.session.cursor == 0


def test_the_open_stock_of_columns_shows_every_card_and_deals_on_a_click(open_window):
    driver = open_window("game: monte-carlo/columns\ndeal: 1\nmoves: KD-KC", speed="none")
    table = driver.app.table
    stock = table.position.piles[-2].cards
    transforms = [table.animator.final_transforms[card] for card in stock]
    assert {transform.face for transform in transforms} == {1}
    assert len({transform.y for transform in transforms}) == 27
    driver.click_targets(stock[10].notation)
    assert table.position.piles[-2].cards == stock[:-2]
