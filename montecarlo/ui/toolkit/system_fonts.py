"""Finds the system's Japanese and Chinese fonts. Imported only when one is needed."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from montecarlo.i18n import LANGUAGES
from montecarlo.ui.toolkit.font_face import FontFace

type FaceLocation = tuple[str, int]  # A file's path, and the index of a face in it.

# By platform and language, the (regular file, bold file, regular index, bold index) of each font.
_NOTO_FILES = ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc")
_KNOWN_FONTS = {
    "win32": {
        "ja": [
            ("YuGothM.ttc", "YuGothB.ttc", 0, 0),
            ("meiryo.ttc", "meiryob.ttc", 0, 0),
            ("msgothic.ttc", "msgothic.ttc", 0, 0),
        ],
        "zh_CN": [("msyh.ttc", "msyhbd.ttc", 0, 0), ("simsun.ttc", "simsun.ttc", 0, 0)],
    },
    "darwin": {
        "ja": [("ヒラギノ角ゴシック W3.ttc", "ヒラギノ角ゴシック W6.ttc", 0, 0)],
        "zh_CN": [
            ("Hiragino Sans GB.ttc", "Hiragino Sans GB.ttc", 0, 2),
            ("STHeiti Light.ttc", "STHeiti Medium.ttc", 1, 1),
        ],
    },
    "linux": {"ja": [(*_NOTO_FILES, 0, 0)], "zh_CN": [(*_NOTO_FILES, 2, 2)]},
}
_FONT_DIRECTORIES = {
    "win32": [os.path.expandvars(r"%WINDIR%\Fonts")],
    "darwin": ["/System/Library/Fonts"],
    "linux": ["/usr/share/fonts/opentype/noto", "/usr/share/fonts/noto-cjk"],
}
# A font that has several regions' faces covers both languages in each, so name the right one.
_FONTCONFIG_PATTERNS = {
    "ja": "Noto Sans CJK JP,Source Han Sans JP,Noto Sans JP,sans\\-serif:lang=ja",
    "zh_CN": "Noto Sans CJK SC,Source Han Sans SC,Source Han Sans CN,Noto Sans SC,sans\\-serif"
    ":lang=zh-cn",
}
_FONTCONFIG_TIMEOUT_SECONDS = 5


@cache
def load_system_face(language: str, *, is_bold: bool) -> FontFace | None:
    """Return a face that can draw `language`, "ja" or "zh_CN", or None if there is none."""
    # A Chinese font may lack kana, and a Japanese one lacks the simplified characters.
    sample = LANGUAGES[language] + ("あ" if language == "ja" else "")
    for location in iter_face_locations(language, is_bold=is_bold):
        with suppress(OSError):
            face = FontFace(*location)
            if all(map(face.has_glyph, sample)):
                return face
    return load_system_face(language, is_bold=False) if is_bold else None


def iter_face_locations(language: str, *, is_bold: bool) -> Iterator[FaceLocation]:
    """Yield candidates, best first. The usual paths precede fontconfig, which is slower."""
    for directory in _FONT_DIRECTORIES.get(sys.platform, ()):
        for regular_file, bold_file, *indices in _KNOWN_FONTS[sys.platform][language]:
            yield f"{directory}/{bold_file if is_bold else regular_file}", indices[is_bold]
    if sys.platform not in ("win32", "darwin"):
        yield from query_fontconfig(language, is_bold=is_bold)


def query_fontconfig(language: str, *, is_bold: bool) -> list[FaceLocation]:
    """Return fontconfig's best match, which may not cover `language`, or [] if it fails."""
    import subprocess

    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # A system program must not load the bundle's libraries.
        environment["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    pattern = _FONTCONFIG_PATTERNS[language] + (":bold" if is_bold else ":regular")
    try:
        output = subprocess.check_output(
            ["fc-match", "--format=%{index} %{file}", pattern],
            env=environment,
            timeout=_FONTCONFIG_TIMEOUT_SECONDS,
        )
        index, path = os.fsdecode(output).split(" ", 1)
        return [(path, int(index))]
    except OSError, ValueError, subprocess.SubprocessError:
        return []
