import weakref

import pytest

from montecarlo.ui.toolkit import rendering, theme
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver


@pytest.fixture
def driver(data_directory):
    with WindowDriver(data_directory, parse_session("deal: 1")) as driver:
        yield driver


@pytest.mark.parametrize("chord", ["F1", "Ctrl+G", "Ctrl+T", "Ctrl+,"])
def test_redrawing_a_dialog_reuses_every_surface(driver, chord):
    driver.press_keys(chord)
    driver.wait_until_idle()
    sprites = driver.window.scene.build_sprites()
    driver.window.scene.invalidate()
    assert driver.window.scene.build_sprites() == sprites


@pytest.mark.parametrize(
    "change",
    [
        lambda driver: driver.resize_window((900, 700)),
        lambda driver: driver.press_keys("F1", "Esc"),
        lambda driver: driver.press_keys("F2"),
    ],
    ids=["resize", "dialog", "new game"],
)
def test_cached_surfaces_are_freed(driver, change):
    surface_reference = weakref.ref(rendering.render_solid_rect((31, 37), theme.BRASS))
    assert surface_reference()
    change(driver)
    driver.wait_until_idle()
    assert surface_reference() is None
