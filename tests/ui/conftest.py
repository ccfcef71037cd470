from contextlib import ExitStack
from functools import lru_cache
from gettext import NullTranslations

import pygame
import pytest

from montecarlo.i18n import catalog
from montecarlo.ui.toolkit import fonts, rendering, system_fonts
from tests.conftest import skip_unless_ci
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver

_rasterize_svg_cached = lru_cache(maxsize=1000)(rendering.rasterize_svg)


@pytest.fixture(autouse=True)
def shared_card_art(monkeypatch):
    """Reuse rasterized cards across tests, which saves a quarter of their time."""
    monkeypatch.setattr(
        rendering, "rasterize_svg", lambda source: _rasterize_svg_cached(source).copy()
    )


@pytest.fixture
def open_window(data_directory):
    """Return a factory that opens the window on `record`, with the first tips already seen."""
    with ExitStack() as stack:

        def create_driver(record="deal: 1", size=(1024, 768), **settings):
            launch_target = parse_session(record) if isinstance(record, str) else record
            return stack.enter_context(
                WindowDriver(data_directory, launch_target, size, **{"tips": 3, **settings})
            )

        yield create_driver


@pytest.fixture
def cjk_fonts():
    """Require the system's Japanese and Chinese fonts."""
    pygame.font.init()
    if not all(map(fonts.has_font, fonts.SYSTEM_FONT_LANGUAGES)):
        skip_unless_ci("fonts-noto-cjk is not installed")


@pytest.fixture
def no_cjk_fonts(monkeypatch):
    """Simulate a computer without a Japanese or Chinese font."""
    monkeypatch.setattr(system_fonts, "iter_face_locations", lambda *_, **__: [])
    system_fonts.load_system_face.cache_clear()
    yield
    system_fonts.load_system_face.cache_clear()


@pytest.fixture
def use_translations(monkeypatch):
    """Return a function that replaces every catalog but English with a dict of messages."""

    def replace_catalogs(messages):
        translations = NullTranslations()
        translations.gettext = lambda message: messages.get(message, message)
        translations.pgettext = lambda _, message: messages.get(message, message)
        monkeypatch.setattr(
            catalog,
            "load_translations",
            lambda language: NullTranslations() if language == "en" else translations,
        )

    return replace_catalogs
