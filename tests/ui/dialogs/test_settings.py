"""The Settings dialog offers a setting in exactly the games where it has an effect."""

import pygame
import pytest

from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.storage.settings import OPTIONS, Page, Settings
from montecarlo.ui.state.setting_scope import get_applicable_options
from montecarlo.ui.table.gestures import LegalMoves
from tests.support import play_random_moves

# A non-default value for each setting that changes a still frame.
CHANGED_VALUES = {
    "faces": "large print",
    "suits": "four colours",
    "back": "azure",
    "felt": "blue",
    "clock": False,
    "points": False,
    "left_handed": True,
    "tracker": False,
    "shading": True,
    "odds": True,
    "indicator": True,
}
SAMPLE_GAME_IDS = ["monte-carlo", "klondike/draw-one", "mahjong/mound", "clock"]


@pytest.mark.parametrize("game_id", SAMPLE_GAME_IDS)
@pytest.mark.thorough
def test_setting_is_offered_if_and_only_if_it_changes_the_frame(open_window, game_id):
    driver = open_window(play_random_moves(GAMES[game_id], 1, 4), speed="none")
    services = driver.app.services
    defaults = services.settings

    def render_frame(**settings):
        services.change_settings(**settings)
        driver.resize_window(driver.screen.size)  # Forces a redraw.
        driver.wait_until_idle()
        return pygame.image.tobytes(driver.screen, "RGB")

    effective_names = set()
    for name, value in CHANGED_VALUES.items():
        if render_frame(**{name: value}) != render_frame(**{name: getattr(defaults, name)}):
            effective_names.add(name)
    driver.press_keys("Ctrl+,")
    text = ""
    for page in Page:
        driver.click_targets(f"page: {page}")
        text += driver.get_visible_text()
    assert {name for name in CHANGED_VALUES if str(OPTIONS[name].label) in text} == effective_names


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_shading_and_marks_are_offered_where_play_can_show_them(game):
    legal_moves_by_position = [
        LegalMoves(game, position) for position in play_random_moves(game, 1, 20).positions
    ]
    has_blocked_card = any(
        legal_moves.is_blocked(card)
        for legal_moves in legal_moves_by_position
        for card in legal_moves.face_up_cards
    )
    has_markable_move = any(
        move != DEAL and legal_moves.face_up_cards.issuperset(move.cards)
        for legal_moves in legal_moves_by_position
        for move in legal_moves.moves
    )
    names = get_applicable_options(game)
    assert ("shading" in names) == has_blocked_card
    expected_marks = [game.marks_setting_name] if has_markable_move else []
    assert [name for name in names if name.startswith("marks")] == expected_marks


@pytest.mark.parametrize(
    ("name", "applicable_id", "inapplicable_id"),
    [
        ("click_mode", "spider", "golf"),
        ("odds", "monte-carlo", "freecell"),
        ("tracker", "pyramid", "klondike"),
        ("safe_moves", "freecell", "spider"),
        ("suits", "spider/one-suit", "mahjong"),
        ("indicator", "golf", "memory"),
    ],
)
def test_setting_scope(name, applicable_id, inapplicable_id):
    assert name in get_applicable_options(GAMES[applicable_id])
    assert name not in get_applicable_options(GAMES[inapplicable_id])


@pytest.mark.parametrize("game_id", ["monte-carlo", "klondike"])
@pytest.mark.thorough
def test_each_page_fits_the_smallest_window_and_is_reached_by_keyboard(open_window, game_id):
    driver = open_window(f"game: {game_id}\ndeal: 1", (800, 600), text_size="largest")
    driver.press_keys("Ctrl+,")
    options = get_applicable_options(driver.app.table.game)
    for page in Page:
        driver.press_keys("Enter")
        assert driver.app.mode_stack.dialog.scrollbar_box is None
        groups = {control.group for control in driver.window.scene.get_controls()} - {"", "page"}
        names = {name for name, option in options.items() if option.page is page}
        assert groups == ({"language"} if page is Page.LANGUAGE else names - {"court_letters"})
        driver.press_keys("Right")


def test_choosing_a_volume_turns_the_sound_on(open_window):
    driver = open_window(sound=False)
    driver.click_targets("Settings", "page: play", "Volume: Quiet")
    assert (driver.app.services.settings.sound, driver.app.services.settings.volume) == (True, 25)


def test_settings_of_an_earlier_version_keep_their_meaning():
    settings = Settings.from_stored({"sound": 0, "speed": "fast", "full_screen": 1})
    assert settings == Settings(sound=False, speed="fast", full_screen=True)
    assert (settings.volume, settings.click_mode) == (100, "send")
