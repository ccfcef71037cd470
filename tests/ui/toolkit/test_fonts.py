"""Text falls back to a system font, and is never drawn as a missing glyph."""

import re
import shutil

import pygame
import pytest

from montecarlo.i18n import LANGUAGES, use_language
from montecarlo.ui.toolkit import fonts, system_fonts, theme
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import FocusState
from montecarlo.ui.toolkit.geometry import Box

pytestmark = pytest.mark.usefixtures("initialize_fonts")


@pytest.fixture
def initialize_fonts():
    pygame.font.init()


def describe_runs(text):
    return [(bool(face), run) for face, run in fonts.split_runs(text, "Regular")]


def render_bytes(text, weight="Regular"):
    return pygame.image.tobytes(fonts.render_line(text, 32, weight, theme.IVORY), "RGBA")


@pytest.mark.parametrize("weight", ["Regular", "Medium", "SemiBold"])
def test_common_characters_are_all_in_fira_sans(weight):
    face = system_fonts.FontFace(fonts.get_font_path(weight))
    characters = re.findall(fonts.COMMON_CHARACTERS, "".join(map(chr, range(0x3000))))
    assert [character for character in "".join(characters) if not face.has_glyph(character)] == []


@pytest.mark.parametrize("language", ["en", "ja", "zh_CN"])
def test_each_character_is_drawn_in_a_font_that_has_it(cjk_fonts, language):
    with use_language(language):
        assert describe_runs("勝率−12·Косынка简") == [
            (True, "勝率"),
            (False, "−12·Косынка"),
            (True, "简"),
        ]


def test_each_language_has_its_own_glyph_forms_and_a_bold_face(cjk_fonts):
    images, name_images = set(), set()
    for language in fonts.SYSTEM_FONT_LANGUAGES:
        with use_language(language):
            images |= {render_bytes("直骨", weight) for weight in ("Regular", "SemiBold")}
            name_images.add(render_bytes(LANGUAGES["zh_CN"]))
    assert (len(images), len(name_images)) == (4, 1)


def test_quotation_marks_are_wide_only_in_a_language_that_writes_them_so(cjk_fonts):
    assert describe_runs("“牌”") == [(False, "“"), (True, "牌"), (False, "”")]
    with use_language("zh_CN"):
        assert describe_runs("“牌”") == [(True, "“牌”")]


@pytest.mark.parametrize("size", [11, 16, 54])
def test_ideographs_are_centered_on_the_capitals_and_measured_exactly(cjk_fonts, size):
    capital, ideograph, both = (
        fonts.render_line(text, size, "Regular", theme.IVORY) for text in ("H", "国", "H国")
    )
    capital_rect, ideograph_rect = capital.get_bounding_rect(), ideograph.get_bounding_rect()
    assert abs(capital_rect.centery - ideograph_rect.centery) <= 1 + size / 25
    assert capital_rect.height < ideograph_rect.height <= size + 1
    assert both.width == fonts.measure_width("H国", size, "Regular")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("日本.txt", "??.txt"),
        ("a\U0001f3b4\ufe0f\u200bb\tc", "a?b c"),
        ("62\u202f% Monte\u2011Carlo", "62 % Monte-Carlo"),
        ("e\u0301", "é"),
    ],
)
def test_character_that_no_font_has_is_replaced(no_cjk_fonts, text, expected):
    assert describe_runs(text) == [(False, expected)]


def test_invalid_or_unsuitable_font_file_is_skipped(no_cjk_fonts, monkeypatch, tmp_path):
    (tmp_path / "broken.ttc").write_bytes(b"ttcf" + bytes(100))
    paths = [tmp_path / "broken.ttc", tmp_path / "missing.ttc", fonts.get_font_path("Regular")]
    locations = [(str(path), 0) for path in paths]
    monkeypatch.setattr(system_fonts, "iter_face_locations", lambda *_, **__: locations)
    assert not fonts.has_font("ja")


@pytest.mark.skipif(not shutil.which("fc-match"), reason="fontconfig is not installed")
@pytest.mark.parametrize("language", fonts.SYSTEM_FONT_LANGUAGES)
def test_fontconfig_finds_the_same_face_as_the_known_paths(cjk_fonts, language):
    face = system_fonts.load_system_face(language, is_bold=True)
    assert system_fonts.query_fontconfig(language, is_bold=True) == [(face.path, face.index)]


def test_missing_fontconfig_finds_nothing(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert system_fonts.query_fontconfig("ja", is_bold=False) == []


@pytest.mark.parametrize("tracking", [0, 0.1])
@pytest.mark.parametrize("size", [12, 16, 19])
def test_accented_capital_does_not_move_the_baseline(size, tracking):
    bottom_edges = set()
    for text in ("HA", "HÅ", "HÄ", "Hİ", "HЙ"):
        canvas = Canvas(Box(0, 0, 99, 99), 1, theme.FELTS["green"], FocusState())
        canvas.draw_text(text, canvas.window, theme.TextStyle(size, "SemiBold", tracking))
        [(surface, _, top, _)] = canvas.sprites
        bottom_edges.add(top + surface.get_bounding_rect(128).bottom)
    assert len(bottom_edges) == 1
