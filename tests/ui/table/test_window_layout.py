"""The window's layout across games, modes, window sizes, text sizes and both hands."""

from itertools import combinations, product

import pytest

from montecarlo import analysis
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES, get_variants
from montecarlo.storage.settings import OPTIONS
from montecarlo.training import LESSONS
from montecarlo.ui.modes.exercise_sequence import LessonStep
from montecarlo.ui.modes.open_training import open_theme
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.handedness import mirror_slots
from montecarlo.ui.table.regions import REVIEW_PANEL_WIDTH
from montecarlo.ui.table.window_layout import DisplayOptions, WindowLayout, has_room_for_side_panel
from tests.support import make_lost_session, parse_session
from tools.art.legibility import FAMOUS_GAME_IDS, LONG_COLUMNS, make_session, measure_rank_heights
from tools.data.record_wins import get_win_path
from tools.harness.casual_player import play_casual_session
from tools.translations.screens.detectors import find_layout_problems
from tools.translations.screens.recorder import Recorder, list_items

GAME_IDS = [*FAMOUS_GAME_IDS, "monte-carlo"]
SIZES = [(1366, 768), (1366, 700), (1920, 1080), (800, 600)]
TEXT_SIZES = list(OPTIONS["text_size"].values)
GAMES_BY_SLOTS = {game.slots: game for game in GAMES.values()}
thorough = pytest.mark.thorough


def rebuild_controls(driver):
    """Return the current controls by key, without rendering the cards."""
    driver.window.scene.invalidate()
    return {control.key: control for control in driver.window.scene.get_controls()}


def get_primary_boxes(driver):
    controls = rebuild_controls(driver)
    return [controls[key].box for key in ("undo", "hint", "new")]


def assert_primary_buttons_are_clear(driver, expected_boxes):
    assert get_primary_boxes(driver) == expected_boxes
    overlapping_keys = {
        control.key
        for control in driver.window.scene.get_controls()
        if any(control.box.get_overlap_area(box) > 1 for box in expected_boxes)
    }
    assert overlapping_keys == {"undo", "hint", "new"}


def find_text_errors(driver):
    """Redraw the scene, and list the texts that are cut or overlap."""
    with Recorder():
        driver.window.scene.invalidate()
        items = list_items(driver.window.scene.build_sprites())
    driver.window.scene.invalidate()
    assert items
    return list(find_layout_problems(items))


@pytest.mark.parametrize(
    ("size", "text_size", "is_left_handed"),
    [
        ((1366, 768), "normal", False),
        pytest.param((1366, 700), "largest", True, marks=thorough),
        pytest.param((800, 600), "largest", False, marks=thorough),
        pytest.param((1920, 1080), "large", True, marks=thorough),
        pytest.param((600, 900), "small", False, marks=thorough),
    ],
)
def test_primary_buttons_keep_their_boxes_in_every_game(
    open_window, size, text_size, is_left_handed
):
    driver = open_window(size=size, text_size=text_size, left_handed=is_left_handed, speed="none")
    expected_boxes = get_primary_boxes(driver)
    assert (expected_boxes[0].x < driver.app.table.layout.window.w / 2) == is_left_handed
    for game in GAMES.values():
        driver.app.games.open_game(Session(game, game.make_numbered_deal(1)))
        assert_primary_buttons_are_clear(driver, expected_boxes)


@thorough
@pytest.mark.parametrize("size", [*SIZES, (600, 600), (1080, 1920)])
def test_regions_never_overlap_the_primary_buttons(size):
    for text_size, is_left_handed in product(("small", "largest"), (False, True)):
        options, expected_boxes = DisplayOptions(1, text_size, False, is_left_handed), None
        for game in GAMES_BY_SLOTS.values():
            slots = mirror_slots(game) if is_left_handed else game.slots
            layout = WindowLayout(slots, size, 0, options)
            expected_boxes = expected_boxes or layout.primary_buttons
            assert layout.primary_buttons == expected_boxes
            regions = [layout.header, layout.toolbar, layout.frame, *expected_boxes]
            assert all(a.get_overlap_area(b) < 1e-6 for a, b in combinations(regions, 2)), game.id


@pytest.mark.parametrize("game_id", [pytest.param("golf", marks=thorough), "monte-carlo"])
def test_primary_buttons_keep_their_boxes_until_the_game_ends(open_window, game_id):
    win = parse_session(get_win_path(GAMES[game_id]).read_text("utf-8"))
    driver = open_window(win.make_fresh_copy(), (800, 600), text_size="largest", speed="none")
    driver.app.services.messages.show_alert("Saved games", "All is well. " * 9)
    expected_boxes = get_primary_boxes(driver)
    driver.app.services.messages.dismiss_alert()
    for index, move in enumerate(win.moves):
        driver.app.mode.play_move(move)
        if index >= len(win.moves) - 5:
            driver.run_tasks()
            assert_primary_buttons_are_clear(driver, expected_boxes)
            if game_id == "monte-carlo" and index == len(win.moves) - 3:
                assert "finish" in rebuild_controls(driver)
    assert "next game" in rebuild_controls(driver)


@pytest.mark.parametrize(
    ("size", "klondike_width", "spider_width"),
    [((800, 600), 99, 74), ((1366, 700), 128, 111), ((1366, 768), 131, 121)],
)
def test_wide_games_keep_their_card_widths(size, klondike_width, spider_width):
    for game_id, width in {"klondike": klondike_width, "spider": spider_width}.items():
        assert WindowLayout(GAMES[game_id].slots, size).card_layout.card_pixels[0] >= width


@pytest.mark.parametrize("size", SIZES)
def test_text_size_does_not_change_the_card_size(size):
    for game_id, side_panel_width in product(GAME_IDS, (0, 366)):
        layouts = [
            WindowLayout(GAMES[game_id].slots, size, side_panel_width, DisplayOptions(1, text_size))
            for text_size in TEXT_SIZES
        ]
        assert len({(layout.card_layout.card_pixels, layout.has_panels) for layout in layouts}) == 1


@pytest.mark.parametrize("size", SIZES[:3])
def test_monte_carlo_keeps_its_grid_in_the_review(size):
    for game in filter(analysis.has_turn_evaluation, get_variants("monte-carlo")):
        assert has_room_for_side_panel(game.slots, size, REVIEW_PANEL_WIDTH, 1), game.id


def assert_ranks_never_shrink(driver, text_sizes):
    heights = {}
    for faces, text_size in product(("classic", "large print"), text_sizes):
        driver.app.services.change_settings(faces=faces, text_size=text_size)
        driver.window.handle_state_change()
        driver.wait_until_idle()
        heights[faces, text_size] = min(measure_rank_heights(driver).values())
    for faces in ("classic", "large print"):
        row = [heights[faces, text_size] for text_size in text_sizes]
        assert row == sorted(row), heights
    assert all(heights["large print", size] >= heights["classic", size] >= 8 for size in text_sizes)
    return heights


@thorough
def test_large_text_enlarges_the_covered_ranks_of_freecell_617(open_window):
    driver = open_window(make_session("freecell", has_long_column=False), (1366, 700), speed="none")
    heights = assert_ranks_never_shrink(driver, ["normal", "largest"])
    assert heights["large print", "largest"] > heights["classic", "normal"]


@thorough
@pytest.mark.parametrize(("game_id", "size"), list(zip(GAME_IDS, SIZES * 2, strict=False)))
def test_larger_text_and_large_print_never_shrink_a_rank(open_window, game_id, size):
    session = make_session(game_id, has_long_column=game_id in LONG_COLUMNS)
    assert_ranks_never_shrink(open_window(session, size, speed="none"), TEXT_SIZES[1:])


@thorough
@pytest.mark.parametrize("size", SIZES)
def test_text_fits_and_playback_keeps_the_layout(open_window, size):
    driver = open_window(size=size, speed="none", indicator=True, odds=True)
    for text_size, game_id in product(TEXT_SIZES[1:], [*GAME_IDS, "klondike/vegas"]):
        driver.app.services.change_settings(text_size=text_size)
        win = parse_session(get_win_path(GAMES[game_id]).read_text("utf-8"))
        driver.app.games.open_game(win.make_fresh_copy())
        assert not find_text_errors(driver), (text_size, game_id)
        layout, boxes = driver.app.table.layout, get_primary_boxes(driver)
        driver.app.mode._show_solution(win.moves[:2])
        assert not find_text_errors(driver), (text_size, game_id)
        assert_primary_buttons_are_clear(driver, boxes)
        playback_layout = driver.app.table.layout
        assert playback_layout is not layout
        assert playback_layout.scale == layout.scale
        assert playback_layout.card_layout.pile_boxes == layout.card_layout.pile_boxes


@thorough
@pytest.mark.parametrize("game_id", ["golf", "tripeaks", "pyramid/classic", "klondike/draw-three"])
def test_review_by_move_keeps_the_table_until_details_are_requested(open_window, game_id):
    driver = open_window(play_casual_session(GAMES[game_id], 6, max_move_count=30), speed="none")
    services = driver.app.services

    def collect_pile_boxes():
        pile_boxes = {}
        for size, text_size in product(SIZES, TEXT_SIZES[1:]):
            services.change_settings(text_size=text_size)
            services.set_window_size(size, 1)
            assert not find_text_errors(driver), (size, text_size)
            pile_boxes[size, text_size] = driver.app.table.card_layout.pile_boxes
        return pile_boxes

    expected_boxes = collect_pile_boxes()
    driver.app.mode.open_review()
    driver.wait_until_idle()
    assert collect_pile_boxes() == expected_boxes
    driver.resize_window(SIZES[-1])
    driver.click_targets("Graph")
    assert "Accuracy" in driver.get_visible_text()
    assert collect_pile_boxes() != expected_boxes
    driver.click_pixel(driver.find_target_pixel("Hide graph"), delay=1)
    assert driver.app.table.card_layout.pile_boxes == expected_boxes[SIZES[-1], TEXT_SIZES[-1]]


@thorough
def test_lesson_diagram_captions_do_not_overlap(open_window):
    driver = open_window(speed="none")
    services = driver.app.services
    for lesson in filter(lambda lesson: LessonStep(lesson).diagrams, LESSONS):
        open_theme(lesson.theme, TrainingProgress(services.store), services, driver.app.mode_stack)
        for size, text_size in product([(1000, 680), *SIZES], TEXT_SIZES):
            services.change_settings(text_size=text_size)
            services.set_window_size(size, 1)
            assert not find_text_errors(driver), (lesson.key, size, text_size)
            if text_size == "normal":
                caption = str(LessonStep(lesson).diagrams[0].caption)
                assert caption in driver.get_visible_text(), size


@thorough
def test_review_and_puzzle_keep_the_text_size_and_fit(open_window):
    driver = open_window(make_lost_session(459800040), speed="none")
    services, play_layouts = driver.app.services, {}

    def apply_each_display():
        for size, text_size in product(SIZES, TEXT_SIZES[1:]):
            services.change_settings(text_size=text_size)
            services.set_window_size(size, 1)
            layout = driver.app.table.layout
            play_layout = play_layouts.setdefault((size, text_size), layout)
            assert not find_text_errors(driver), (size, text_size)
            assert layout.scale == play_layout.scale
            if size != (800, 600):  # There, the cards make room for the panel.
                assert layout.frame == pytest.approx(play_layout.frame)

    apply_each_display()
    driver.app.mode.open_review()
    driver.run_tasks()
    for chord in ("N", "Y"):
        driver.press_keys(chord)
        assert driver.app.table.layout.side_panel
        apply_each_display()
    driver.app.open_launch_target(53)
    apply_each_display()


@pytest.mark.parametrize("game", GAMES_BY_SLOTS.values(), ids=lambda game: game.id)
def test_left_handed_table_keeps_the_order_of_piles_and_adds_no_overlap(game):
    right, left = (
        WindowLayout(slots, (1366, 768), 0, DisplayOptions(is_left_handed=is_left_handed))
        for slots, is_left_handed in ((game.slots, False), (mirror_slots(game), True))
    )
    assert left.card_layout.card_pixels == right.card_layout.card_pixels
    labelled_slots = game.get_slots(game.deal_cards(game.deck))
    for slot, box in zip(labelled_slots, left.card_layout.pile_boxes, strict=True):
        if slot.label:
            assert left.frame.x < box.center[0] + slot.label.dx * box.w < left.frame.right
    piles = zip(game.slots, right.card_layout.pile_boxes, left.card_layout.pile_boxes, strict=True)
    for (slot, a, mirrored_a), (other, b, mirrored_b) in combinations(piles, 2):
        if slot.role is other.role:
            assert mirrored_b.x - mirrored_a.x == pytest.approx(b.x - a.x, abs=1e-6)
        elif not a.get_overlap_area(b):
            assert mirrored_a.get_overlap_area(mirrored_b) < 1e-6


@pytest.mark.parametrize("game_id", ["klondike", "spider", "monte-carlo"])
def test_left_handed_setting_moves_the_stock_at_once(open_window, game_id):
    driver = open_window(f"game: {game_id}\ndeal: 1", speed="none")
    table = driver.app.table
    index = next(index for index, slot in enumerate(table.game.slots) if slot.role is Role.STOCK)
    assert table.card_layout.pile_boxes[index].x < table.layout.window.w * 0.2
    driver.app.services.change_settings(left_handed=True)
    driver.window.handle_state_change()
    stock_box = table.card_layout.pile_boxes[index]
    assert stock_box.x > table.layout.window.w * 0.7
    if game_id != "monte-carlo":
        driver.click_pixel(driver.to_pixel(stock_box.center), delay=1)
        assert table.session.cursor


def test_right_arrow_moves_right_on_a_left_handed_table(open_window):
    driver = open_window("game: freecell\ndeal: 1", left_handed=True, speed="none")
    table = driver.app.table
    driver.press_keys("Right")
    wrap_count = 0
    for _ in table.game.slots:
        start_box = table.card_layout.pile_boxes[table.focused_pile]
        driver.press_keys("Right")
        wrap_count += table.card_layout.pile_boxes[table.focused_pile].x < start_box.x
    assert wrap_count == 2  # Once for each row.
