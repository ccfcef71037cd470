"""Mouse and keyboard input."""

from itertools import cycle
from math import dist

import pygame
import pytest

from montecarlo import analysis
from montecarlo.engine.notation import parse_card
from montecarlo.engine.position import DEAL
from montecarlo.games.monte_carlo import VARIANTS
from montecarlo.ui.table.gestures import HitTarget
from montecarlo.ui.toolkit import keys, theme
from tools.harness.window_driver import make_key_event

RECORD_WITH_GAPS = "deal: 1\nmoves: KD-KC QC-QD 7H-7C 5H-5S"


def format_played_moves(driver):
    return " ".join(map(str, driver.app.table.session.played_moves))


def format_selected_card(driver):
    return str(driver.app.table.selected_card or "")


def assert_no_card_moving(driver):
    table = driver.app.table
    assert table.animator.get_transforms(driver.app.now) == table.card_layout.get_transforms(
        table.session.position
    )
    assert len(table.animator.get_transforms(driver.app.now)) == 52


def test_two_clicks_discard_a_pair(open_window):
    driver = open_window()
    driver.click_targets("KC")
    assert format_selected_card(driver) == "KC"
    driver.click_targets("KD")
    assert (format_played_moves(driver), format_selected_card(driver)) == ("KC-KD", "")


def test_dragging_one_card_onto_the_other_discards_them(open_window):
    driver = open_window()
    driver.drag_mouse(driver.find_target_pixel("5S"), driver.find_target_pixel("5H"))
    assert format_played_moves(driver) == "5S-5H"


def test_illegal_drop_returns_the_card_and_shows_a_reason(open_window):
    driver = open_window()
    driver.drag_mouse(driver.find_target_pixel("5S"), driver.find_target_pixel("AD"))
    assert "A pair is two cards of the same rank" in driver.get_visible_text()
    driver.wait_until_idle()
    assert format_played_moves(driver) == ""
    assert_no_card_moving(driver)


@pytest.mark.parametrize("drift", [3, 12])
def test_short_drag_counts_as_a_click(open_window, drift):
    driver = open_window()
    x, y = driver.find_target_pixel("KD")
    driver.drag_mouse((x, y), (x + drift, y))
    assert format_selected_card(driver) == "KD"


@pytest.mark.parametrize(
    "clear_selection",
    [
        lambda driver: driver.click_pixel(driver.find_target_pixel("KD"), delay=1),
        lambda driver: driver.click_pixel((3, 400)),
        lambda driver: driver.press_keys("Esc"),
    ],
    ids=["the card", "the felt", "Esc"],
)
def test_selection_can_be_cleared(open_window, clear_selection):
    driver = open_window()
    driver.click_targets("KD")
    clear_selection(driver)
    assert (format_played_moves(driver), format_selected_card(driver)) == ("", "")


def test_non_matching_card_replaces_the_selection_without_a_notice(open_window):
    driver = open_window()
    driver.click_targets("KD", "2D")
    assert (format_selected_card(driver), driver.app.services.messages.notice) == ("2D", None)


def test_non_adjacent_pair_is_rejected_with_a_reason_and_a_shake(open_window):
    driver = open_window()
    driver.click_targets("JD", "JC")
    assert "These cards don't touch" in driver.get_visible_text()
    assert set(map(str, driver.app.table.shake_animation[0])) == {"JD", "JC"}


def test_one_click_discards_a_king_in_thirteens(open_window):
    driver = open_window("game: monte-carlo/thirteens\ndeal: 1")
    driver.click_targets("KD", "QC")
    assert (format_played_moves(driver), format_selected_card(driver)) == ("KD", "QC")


def test_the_keyboard_alone_pairs_consolidates_undoes_and_redoes(open_window):
    driver = open_window()
    driver.press_keys("Down", "Enter", "Right", "Enter", "Space")
    assert format_played_moves(driver) == "7H-7C deal"
    driver.press_keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert format_played_moves(driver) == "7H-7C"
    driver.press_keys("Ctrl+Shift+Z")
    assert format_played_moves(driver) == "7H-7C deal"


def test_space_on_a_full_grid_says_why_nothing_happens(open_window):
    driver = open_window()
    driver.press_keys("Space")
    assert "There are no gaps to fill." in driver.get_visible_text()


def test_held_key_repeats_undo_but_not_selection(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.send_events(*[make_key_event(pygame.KEYDOWN, "Ctrl+Z")] * 3)
    driver.send_events(*[make_key_event(pygame.KEYDOWN, "Enter")] * 2)
    assert (format_played_moves(driver), format_selected_card(driver)) == ("KD-KC", "JD")


@pytest.mark.parametrize("interval", [0.01, 0.04, 0.1])
def test_rapid_clicks_are_all_handled(open_window, interval):
    """Each click targets the card where it is drawn, or its destination if it is not visible."""
    driver = open_window()
    app, table = driver.app, driver.app.table
    last_point = (-1, -1)
    solution_moves = analysis.run_to_completion(
        analysis.solve_position(table.game, table.position)
    ).moves

    def find_click_point(card):
        transform = table.animator.get_transform(card, app.now)
        box = table.card_layout.make_card_box(transform.x, transform.y)
        points = [
            (box.x + box.w * x, box.y + box.h * y) for x in (0.5, 0.1, 0.9) for y in (0.5, 0.1, 0.9)
        ]
        points.append(table.get_target_box(table.legal_moves.get_card_target(card)).center)
        hit_points = (
            point
            for point in points
            if table.find_target_at(point, app.now) == table.legal_moves.get_card_target(card)
            and dist(point, last_point) > 15  # Otherwise it is a double click.
        )
        return next(
            (point for point in hit_points if table.layout.frame.contains_point(point)), None
        )

    for count, move in enumerate(solution_moves, start=1):
        if move == DEAL:
            driver.click_pixel(driver.find_target_pixel("stock"), delay=interval)
        for card in move.cards:
            driver.send_events(delay=interval)
            while not (point := find_click_point(card)):
                driver.send_events(delay=interval)
            driver.click_pixel(driver.to_pixel(last_point := point))
        assert table.session.cursor == count
    driver.wait_until_idle()
    assert "You won" in driver.get_visible_text()
    assert_no_card_moving(driver)


def test_click_hits_a_moving_card(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.press_keys("Space")
    driver.advance_clock(0.12)
    table, card = driver.app.table, parse_card("KH")
    transform = table.animator.get_transform(card, driver.app.now)
    assert transform != table.animator.final_transforms[card]
    driver.click_pixel(
        driver.to_pixel(table.card_layout.make_card_box(transform.x, transform.y).center)
    )
    assert format_selected_card(driver) == "KH"


def test_repeated_undo_and_redo_during_a_consolidation_misplace_no_card(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.press_keys("Space")
    for chord, interval, _ in zip(
        cycle(["Ctrl+Z", "Ctrl+Y"]), cycle([0.01, 0.2, 0.05, 0.45, 0]), range(50)
    ):
        driver.send_events(delay=interval)
        driver.press_keys(chord)
    driver.send_events(delay=0.7)
    assert format_played_moves(driver).endswith("deal")
    assert_no_card_moving(driver)


def test_resize_during_a_deal_fills_the_next_frame_and_completes_the_animation(open_window):
    driver = open_window()
    driver.press_keys("Ctrl+R")
    driver.advance_clock(0.2)
    driver.resize_window((1500, 1000))
    assert driver.screen.size == (1500, 1000)
    assert driver.screen.get_at((1499, 999)).g > 20
    driver.wait_until_idle()
    assert_no_card_moving(driver)
    x, y = driver.find_target_pixel("2D")
    assert min(driver.screen.get_at((x, y))[:3]) > 225


@pytest.mark.parametrize("size", [(600, 600), (800, 600), (700, 1100), (1280, 900), (2560, 1440)])
@pytest.mark.parametrize("density", [1, 2])
@pytest.mark.thorough
def test_clicks_hit_the_center_and_edges_of_every_card(open_window, size, density, monkeypatch):
    driver = open_window(size=size, marks="off")
    table, real_window = driver.app.table, driver.window.window

    class HiDpiWindow:
        """A window with `density` pixels per point."""

        size = tuple(side // density for side in real_window.size)

        def __getattr__(self, name):
            return getattr(real_window, name)

    monkeypatch.setattr(driver.window.input_router, "_window", HiDpiWindow())
    for pile_index in range(25):
        target = table.legal_moves.get_top_target(pile_index)
        box = table.get_target_box(target).inset(3)
        for point in (
            box.center,
            box[:2],
            (box.right, box.y),
            (box.x, box.bottom),
            (box.right, box.bottom),
        ):
            driver.click_pixel(
                tuple(coordinate // density for coordinate in driver.to_pixel(point))
            )
            assert table.selected_card == target.card
            table.select_card(None)


def test_animation_is_complete_after_a_long_pause(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.press_keys("Space")
    driver.send_events(delay=10)
    assert_no_card_moving(driver)
    assert not driver.window.scene.is_animating


@pytest.mark.parametrize(
    ("key", "scancode", "name"),
    [
        pytest.param(ord("я"), pygame.KSCAN_Z, "Z", id="Russian Z"),
        pytest.param(0x431, pygame.KSCAN_COMMA, ",", id="Russian comma"),
        pytest.param(ord("ち"), pygame.KSCAN_A, "A", id="kana"),
        pytest.param(0, pygame.KSCAN_H, "H", id="no key code"),
        pytest.param(ord("z"), pygame.KSCAN_W, "Z", id="AZERTY Z"),
        pytest.param(ord("w"), pygame.KSCAN_Z, "W", id="AZERTY W"),
    ],
)
def test_keys_keep_their_meaning_under_other_layouts(key, scancode, name):
    assert keys.get_key_name(key, scancode) == name


@pytest.mark.parametrize("size", [(800, 600), (600, 900)])
def test_every_action_has_a_button(open_window, size):
    driver = open_window(RECORD_WITH_GAPS, size)
    for name in (
        "Consolidate & Deal",
        "Undo",
        "Redo",
        "Hint",
        "New game",
        "Restart",
        "Help",
        "Share",
    ):
        control = driver.find_control(name)
        assert control.tooltip
        assert driver.app.table.layout.window.get_overlap_area(control.box) == pytest.approx(
            control.box.w * control.box.h
        )


def test_a_tooltip_gives_the_shortcut(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.move_mouse(driver.find_target_pixel("Undo"))
    assert "Ctrl+Z" not in driver.get_visible_text()
    driver.advance_clock(theme.TOOLTIP_DELAY + 0.1)
    assert "Ctrl+Z" in driver.get_visible_text()


@pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.id)
def test_new_game_offers_each_variant_and_a_deal_number(open_window, game):
    driver = open_window()
    driver.click_targets("New game", game.id, "Deal number")
    driver.type_text("31999")
    driver.press_keys("Enter")
    session = driver.app.table.session
    assert (session.game, session.deal.number, driver.app.mode_stack.dialog) == (game, 31999, None)


def test_invalid_deal_number_is_explained_and_deals_nothing(open_window):
    driver = open_window()
    driver.click_targets("New game", "Deal number")
    driver.type_text("seven")
    driver.press_keys("Enter")
    assert "A deal is a whole number" in driver.get_visible_text()
    assert driver.app.table.session.deal.number == 1


def test_clicking_the_stock_consolidates(open_window):
    driver = open_window(RECORD_WITH_GAPS)
    driver.click_targets(HitTarget(25, driver.app.table.position.piles[25].top))
    assert format_played_moves(driver).endswith("deal")
