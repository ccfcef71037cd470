"""Generate the README's images from the real window."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.lenient_parser import parse_record
from tools.art.screenshot import play_greedy_session
from tools.harness.window_driver import WindowDriver

_OUTPUT_DIRECTORY = Path(__file__).parents[2] / "docs" / "pictures"
_FRAME_MS = 30
_REVIEW_DEAL_NUMBER = 3


def _capture_image(driver: WindowDriver) -> Image.Image:
    return Image.frombytes("RGB", driver.screen.size, pygame.image.tobytes(driver.screen, "RGB"))


def _save_table_image(driver: WindowDriver) -> None:
    driver.click_targets("AS", "AH")
    driver.send_events(delay=41)
    driver.press_keys("H")
    driver.wait_until_idle()
    _capture_image(driver).save(_OUTPUT_DIRECTORY / "table.jpg", quality=92, subsampling=0)


def _save_consolidation_animation(driver: WindowDriver) -> None:
    driver.resize_window((800, 600))
    driver.press_keys("Ctrl+R", "Esc")
    driver.wait_until_idle()
    frames, durations_ms = [_capture_image(driver)], [900]
    for move in ("KD KC", "7H 7C", "QC QD", "AS AH", "stock"):
        driver.click_targets(*move.split())
        driver.move_mouse((0, 0))
        while driver.window.scene.is_animating:
            driver.send_events(delay=_FRAME_MS / 1000)
            frames.append(_capture_image(driver))
            durations_ms.append(_FRAME_MS)
        durations_ms[-1] = 1800 if move == "stock" else 350
    save_options = {
        "save_all": True,
        "append_images": frames[1:],
        "duration": durations_ms,
        "loop": 0,
    }
    frames[0].save(
        _OUTPUT_DIRECTORY / "consolidation.webp", "WEBP", quality=80, method=5, **save_options
    )


def _save_review_image(driver: WindowDriver) -> None:
    driver.resize_window((1280, 900))
    driver.simulate_second_launch(play_greedy_session(DEFAULT_GAME, _REVIEW_DEAL_NUMBER, 99))
    driver.press_keys("Esc")
    driver.wait_until_idle()
    driver.click_targets("Review")
    driver.move_mouse((0, 0))
    driver.wait_until_idle()
    _capture_image(driver).save(_OUTPUT_DIRECTORY / "review.jpg", quality=92, subsampling=0)


def main() -> None:
    _OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    session = parse_record("deal: 1", GAMES, DEFAULT_GAME)
    with (
        TemporaryDirectory() as data_directory,
        WindowDriver(Path(data_directory), session, tips=3) as driver,
    ):
        _save_table_image(driver)
        _save_consolidation_animation(driver)
        _save_review_image(driver)


if __name__ == "__main__":
    main()
