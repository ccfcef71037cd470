"""Measures and renders text in Fira Sans, and in a system font where that has no glyph.

Sizes are in pixels.
"""

# ruff: noqa: RUF001 (the literals list non-ASCII punctuation)

import re
from functools import cache, lru_cache
from itertools import filterfalse, groupby
from operator import itemgetter
from typing import TYPE_CHECKING

import fontpkg_fira_sans
import pygame
from pygame import Font, Surface

from montecarlo.i18n import LANGUAGES, get_language
from montecarlo.ui.toolkit.theme import Color

if TYPE_CHECKING:
    from montecarlo.ui.toolkit.font_face import FontFace

SYSTEM_FONT_LANGUAGES = ("ja", "zh_CN")
_LANGUAGES_BY_NAME = {LANGUAGES[language]: language for language in SYSTEM_FONT_LANGUAGES}
# Most text has only these characters, all of which Fira Sans has, and so needs no glyph lookup.
COMMON_CHARACTERS = "[ -~\xa0-\xac\xae-ſЀ-џҐґ–—‘’‚“”„…−]*"
_WIDE_PUNCTUATION = "—‘’“”…"  # Japanese and Chinese fonts have their own forms of these.
_EQUIVALENT_CHARACTERS = {0x2011: "-", 0x2009: " ", 0x202F: " "}  # Fira Sans lacks the keys.


def get_font_path(weight: str) -> str:
    return str(fontpkg_fira_sans.ROOT / f"files/FiraSans-{weight}.ttf")


@lru_cache(maxsize=12)
def load_font(size: int, weight: str) -> Font:
    return Font(get_font_path(weight), size)


def _load_system_face(language: str, weight: str = "Regular") -> FontFace | None:
    from montecarlo.ui.toolkit.system_fonts import load_system_face

    return load_system_face(language, is_bold=weight == "SemiBold")


def has_font(language: str) -> bool:
    """Return whether text in `language` can be drawn on this computer."""
    return language not in SYSTEM_FONT_LANGUAGES or _load_system_face(language) is not None


def get_font_key() -> str:
    """Return a string that differs whenever the same text would be drawn in another font."""
    language = get_language()
    face = _load_system_face(language) if language in SYSTEM_FONT_LANGUAGES else None
    return f"{face.path} {face.index}" if face else ""


def measure_width(text: str, size: int, weight: str) -> int:
    return sum(
        face.measure_width(run, size) if face else load_font(size, weight).size(run)[0]
        for face, run in split_runs(text, weight)
    )


def measure_ascent(text: str, size: int, weight: str) -> int:
    """Return the y of the baseline in the image of `text`. A capital's accent can increase it."""
    font = load_font(size, weight)
    characters = "".join(run for face, run in split_runs(text, weight) if not face)
    return max(
        [font.get_ascent(), *(metrics[3] for metrics in font.metrics(characters) if metrics)]
    )


def render_line(text: str, size: int, weight: str, color: Color) -> Surface:
    font, runs = load_font(size, weight), split_runs(text, weight)
    if not any(face for face, _ in runs):
        return font.render("".join(run for _, run in runs), True, color)
    ascent = measure_ascent(text, size, weight)
    images = [
        face.render_text(run, size, color)
        if face
        else (font.render(run, True, color), measure_ascent(run, size, weight))
        for face, run in runs
    ]
    width = sum(image.width for image, _ in images)
    surface, x = Surface((width, ascent - font.get_descent()), pygame.SRCALPHA), 0
    for image, baseline in images:
        surface.blit(image, (x, ascent - baseline))
        x += image.width
    return surface


def split_runs(text: str, weight: str) -> list[tuple[FontFace | None, str]]:
    """Split `text` into runs, each with its system face, or None for Fira Sans.

    A character that no font has becomes "?", or is dropped if it is invisible.
    """
    if re.fullmatch(COMMON_CHARACTERS, text):
        return [(None, text)]
    import unicodedata

    text = unicodedata.normalize("NFC", text).translate(_EQUIVALENT_CHARACTERS)
    face, has_wide_forms = (
        _choose_system_face(text, weight),
        get_language() in SYSTEM_FONT_LANGUAGES,
    )
    glyphs = [_resolve_character(character, face, has_wide_forms) for character in text]
    return [
        (run_face, "".join(map(itemgetter(1), run)))
        for run_face, run in groupby(filter(None, glyphs), itemgetter(0))
    ]


@lru_cache(maxsize=2048)
def _resolve_character(
    character: str, face: FontFace | None, has_wide_forms: bool
) -> tuple[FontFace | None, str] | None:
    """Return the (face, character) to draw for `character`, or None to draw nothing."""
    import unicodedata

    category, is_in_fira_sans = unicodedata.category(character), _is_in_fira_sans(character)
    if category == "Cf":  # Such as a zero-width space or a direction mark.
        return None
    prefers_face = not is_in_fira_sans or (has_wide_forms and character in _WIDE_PUNCTUATION)
    if face and prefers_face and face.has_glyph(character):
        return face, character
    if is_in_fira_sans:
        return None, character
    return None if category == "Mn" else (None, " " if character.isspace() else "?")


def _choose_system_face(text: str, weight: str) -> FontFace | None:
    """Return the face for the characters of `text` that Fira Sans lacks, or None.

    That is the current language's face, unless another has more of those characters.
    """
    characters = list(filterfalse(_is_in_fira_sans, set(text)))
    if not characters:
        return None
    # A language's name has that language's glyph forms in every window.
    preferred_language = _LANGUAGES_BY_NAME.get(text, get_language())
    best_face, best_count = None, 0
    for language in sorted(SYSTEM_FONT_LANGUAGES, key=preferred_language.__ne__):
        face = _load_system_face(language, weight)
        if face and (count := sum(map(face.has_glyph, characters))) > best_count:
            best_face, best_count = face, count
        if best_count == len(characters):
            break
    return best_face


@cache
def _is_in_fira_sans(character: str) -> bool:
    return character >= " " and _load_fira_sans_face().has_glyph(character)


@cache
def _load_fira_sans_face() -> FontFace:
    from montecarlo.ui.toolkit.font_face import FontFace

    return FontFace(get_font_path("Regular"))
