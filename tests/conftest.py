import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from montecarlo.i18n import catalog

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")


def skip_unless_ci(reason):
    """Skip the test for a missing dependency, or fail it in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def vectors_directory():
    """The directory of test vectors computed by other programs."""
    return ROOT / "tests" / "vectors"


@pytest.fixture(autouse=True)
def data_directory(tmp_path, monkeypatch):
    """A temporary data directory, so that no test touches a real player's data."""
    directory = tmp_path / "home"
    monkeypatch.setenv("MONTECARLO_HOME", str(directory))
    return directory


@pytest.fixture(autouse=True)
def reset_language():
    yield
    catalog.set_language(catalog.ENGLISH)


@pytest.fixture
def x_screen():
    """A private Xvfb display."""
    from tools.harness.xvfb import VirtualDisplay

    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        skip_unless_ci("Xvfb and xdotool are not installed")
    with VirtualDisplay() as xvfb_screen:
        yield xvfb_screen


@pytest.fixture
def pseudo_language():
    """Replace German with the pseudo-language, and make it the current language."""
    from montecarlo.games import search
    from tools.translations.pseudo import use_pseudo_language

    with use_pseudo_language("de"):
        yield "de"
    search._get_names_by_id.cache_clear()
    search._get_ids_by_title.cache_clear()
