"""The one-directory bundle, run after it is moved from its build directory."""

import sys
from pathlib import Path

import pytest
from PIL import Image

from montecarlo.i18n import LANGUAGES
from tests.conftest import ROOT, skip_unless_ci
from tests.packaging import helpers
from tests.packaging.helpers import run_checked
from tests.support import run_cli
from tools.art.deck.icon_file import convert_icon
from tools.harness.xvfb import wait_until
from tools.release.bundle import environment as bundle_environment
from tools.release.debian.package import build_package

# One group, so that one process builds it once.
pytestmark = [pytest.mark.packaging, pytest.mark.xdist_group("bundle")]


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    helpers.require_programs("micromamba", "objdump", "strip")
    output_directory = tmp_path_factory.mktemp("dist")
    run_checked(sys.executable, "-m", "tools.release.bundle", output_directory, cwd=ROOT)
    return (output_directory / "montecarlo").rename(output_directory / helpers.NON_ASCII_NAME)


def test_bundle_plays_sounds_and_opens_every_screen_without_python(
    bundle, x_screen, data_directory, tmp_path
):
    audio_path = tmp_path / "sound.raw"
    env_prefix = ["env", "PATH=", "SDL_AUDIODRIVER=disk", f"SDL_DISKAUDIOFILE={audio_path}"]
    process = x_screen.start_process(
        [*env_prefix, bundle / "montecarlo", "--deal", "1"], data_directory, cwd="/"
    )
    driver = helpers.play_first_move(x_screen, data_directory)
    wait_until(lambda: audio_path.exists() and any(audio_path.read_bytes()))

    def read_corner_pixel():
        image = x_screen.capture_image()
        return image.crop(image.getbbox()).getpixel((2, 2))

    undimmed_pixel = read_corner_pixel()
    for chord in ("ctrl+n", "ctrl+g", "ctrl+t", "ctrl+s", "ctrl+comma", "F1"):
        driver.press_keys(chord)
        wait_until(
            lambda: (
                read_corner_pixel() != undimmed_pixel or (data_directory / "errors.log").exists()
            )
        )
        driver.wait_until_stable()
        driver.press_keys("Escape")
        wait_until(lambda: read_corner_pixel() == undimmed_pixel)
    memory_maps = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
    assert {str(bundle) in line for line in memory_maps if "python" in line} == {True}
    helpers.close_game(driver, data_directory)


def test_bundle_adds_itself_to_the_menu(bundle, x_screen, data_directory):
    helpers.play_from_menu_entry(x_screen, data_directory, [bundle / "montecarlo"])


@pytest.mark.parametrize(
    "arguments",
    [
        *("games", "solve --deals 1-4 --jobs 2", "autoplay --deals 1-2 --jobs 2", "replay -"),
        *("languages", "hint --language de -"),
    ],
)
def test_bundle_commands_match_the_checkout(bundle, arguments):
    argv, record = arguments.split(), "game: mahjong\ndeal: 1"
    output = run_checked(bundle / "montecarlo", *argv, input=record, cwd="/", env={})
    assert output == run_cli(*argv, input=record).stdout


def test_bundle_has_every_asset_and_no_unused_font(bundle):
    assert helpers.read_all_files(bundle / "_internal/montecarlo/assets") == helpers.read_all_files(
        ROOT / "assets"
    )
    assert not list(bundle.rglob("*Thin*.ttf"))


def test_bundle_has_every_module_and_no_babel(bundle):
    viewer = bundle_environment.prepare_python(), "-m", "PyInstaller.utils.cliutils.archive_viewer"
    listing = run_checked(*viewer, "--recursive", "--brief", bundle / "montecarlo")
    modules = set(listing.split())
    expected_modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for path in (ROOT / "montecarlo").rglob("*.py")
    }
    assert expected_modules <= modules
    assert modules.isdisjoint({"babel", "tools"})


def test_debian_package_has_valid_metadata_and_runs(bundle, tmp_path, monkeypatch):
    helpers.require_programs("appstreamcli", "desktop-file-validate", "dpkg-deb", "help2man")
    monkeypatch.setenv("DPKG_DEB_COMPRESSOR_TYPE", "none")
    package_path = build_package(bundle, tmp_path)
    run_checked("dpkg-deb", "--extract", package_path, tmp_path)
    share_directory = tmp_path / "usr/share"
    (metainfo_path,) = share_directory.glob("metainfo/*")
    run_checked("appstreamcli", "validate", "--no-net", metainfo_path)
    assert metainfo_path.read_text().count("<summary") == len(LANGUAGES)
    entry_path = share_directory / "applications/montecarlo.desktop"
    assert run_checked("desktop-file-validate", entry_path) == ""
    manual_page = run_checked("zcat", share_directory / "man/man6/montecarlo.6.gz")
    assert all(word in manual_page for word in (".SH SYNOPSIS", "puzzle", "autoplay"))
    assert run_checked("dpkg-deb", "--field", package_path, "Depends").startswith("libc6 (>= 2.")
    assert run_checked(tmp_path / "usr/games/montecarlo", "games") == run_cli("games").stdout


def test_bundle_includes_its_licenses(bundle):
    licenses_directory = bundle / "licences"
    for component, expected_text in {
        "Python": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "accesskit-*": "Apache License",
        "charset-normalizer-*": "MIT License",
        "filelock-*": "MIT License",
        "fontpkg-fira-sans-*": "SIL OPEN FONT LICENSE",
        "libmpdec": "Stefan Krah",
        "platformdirs-*": "MIT License",
        "pygame-ce-*": "GNU LESSER GENERAL PUBLIC LICENSE",
        "pysol_cards-*": "Redistribution and use",
        "tqdm-*": "Mozilla Public Licen",
    }.items():
        assert any(
            expected_text in path.read_text() for path in licenses_directory.glob(f"{component}/*")
        ), component
    index = (licenses_directory / "README.txt").read_text().splitlines()
    if missing := [line for line in index if "no text" in line]:
        skip_unless_ci(f"Debian's copyright files are not all installed: {missing}")
    assert "Sam Lantinga" in (licenses_directory / "libSDL2" / "copyright").read_text()


@pytest.mark.parametrize("kind", ["ico", "icns"])
def test_the_icon_is_drawn_for_windows_and_macos(tmp_path, kind):
    convert_icon(ROOT / "assets/icon.svg", path := tmp_path / f"icon.{kind}")
    with Image.open(path) as icon:
        assert (icon.format.lower(), icon.width) == (kind, icon.height)
        assert icon.width >= 256
        assert icon.convert("RGBA").getpixel((icon.width // 2, icon.height // 2))[3] == 255
