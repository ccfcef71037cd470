"""Decoding, and removal of the formatting that editors, chats and mail clients add."""

import re
import unicodedata

from montecarlo.engine.notation import RecordError
from montecarlo.i18n import lazy_gettext

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_SUBSTRING_REPLACEMENTS = {
    "\r\n": "\n",
    "&gt;": ">",
    "&lt;": "<",
    "&nbsp;": " ",
    "(edited)": " ",
    **{f":{suit}:": suit[0].upper() for suit in ("clubs", "spades", "hearts", "diamonds")},
}
_CHARACTER_CLASSES = {
    "♣♧": "C",
    "♠♤": "S",
    "♥♡❤": "H",
    "♦♢": "D",
    "‐‑‒–—−": "-",  # noqa: RUF001
    "→➡": ">",
    "×": "x",
    "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029": "\n",
    '\t\x1f*_`|"“”„«»': " ",  # Tabs, Markdown's markup and quotation marks.
    "\\\x02\x0f\ufe0e\ufe0f": "",  # Markdown's escape, IRC's bold, and variation selectors.
}
_REPLACEMENTS = {char: target for chars, target in _CHARACTER_CLASSES.items() for char in chars}
_MARKUP = re.compile(
    r"""(?mx) \x1b \[ [\d;]* m     # An ANSI colour
    | \x03 (?:\d\d (?:,\d\d)?)?    # An IRC colour
    | ``` (?!deal$) [a-z]+ $       # A Markdown fence with a language name"""
)
_COMMENT = re.compile(
    r"""(?ix) (?P<not_comment>
        deal [ :=]* \#(?:ms)?\d (?:[^#\n]* \#\d)*  # deal #7, and any later #8 on its line
        | \d, [ ]? \#\d                            # 7, #8
        | \w \#\d{4}:                              # Ann#1234:
        | [\[<] \#\w                               # [#channel]
    ) | \#.*"""
)
_MARGIN = r"""(?x:
    \d\d? : \d\d (?::\d\d)? (?i:[ ]?[ap]m\b)?  # A time
    | \d+ [.)] [ ]                             # A list number
    | (?! >\d{1,3}(?!\S) | --[ ]?$ )           # Except in the move ">15" or a signature's "--",
      [^\w\n\U0001f000-\U0001f0ff\ufffd]       # any symbol that cannot stand for a card
)*+"""


def decode_bytes(data: bytes) -> str:
    """Decode `data` with the first of `_ENCODINGS` that fits, or raise `RecordError`."""
    from charset_normalizer import from_bytes  # Deferred to keep the launch fast.

    # chunk_size=0 disables the statistical check, which misjudges texts of a few lines.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise RecordError(
            # Translators: The mark is the byte order mark (BOM).
            lazy_gettext("this is not text in UTF-8, Windows-1252 or UTF-16 with its mark")
        )
    return str(match)


def normalize_text(text: str) -> str:
    r"""Return `text` without markup, and with ASCII suits and punctuation. Line numbers are kept.

    >>> normalize_text("\u200e**moves:** K♦ – K♣,7♥→3\r\n")
    ' moves: KD - KC,7H>3\n'
    """
    for substring, replacement in _SUBSTRING_REPLACEMENTS.items():
        text = text.replace(substring, replacement)
    text = _MARKUP.sub("", text)
    text = text.translate({ord(char): _normalize_character(char) for char in set(text)})
    return re.sub("  +", " ", text)


def strip_comments(text: str) -> str:
    return _COMMENT.sub(r"\g<not_comment>", text) if "#" in text else text


def strip_margins(text: str, sender: str) -> str:
    r"""Remove `sender`, with any time or date, and then bullets and quote marks, from each line.

    >>> strip_margins("[9:59 AM] Ann: a\n[1:00 PM] Ann: - b\n> > c", "[9:59 AM] Ann:")
    'a\nb\nc'
    """
    sender_pattern = re.sub(r"\d+", r"\\d+", re.escape(sender))
    sender_pattern = re.sub(r"(?i)(?<![a-z])[ap]m\b", "..", sender_pattern)  # AM or PM.
    not_mid_word = r"(?!(?<=\w)\w)"
    return re.sub(rf"(?m)^(?=.) ?(?:{sender_pattern}{not_mid_word})?{_MARGIN}", "", text)


def _normalize_character(char: str) -> str:
    if char in _REPLACEMENTS or char.isascii():
        return _REPLACEMENTS.get(char, char)
    category = unicodedata.category(char)
    if category == "Cf":  # Invisible.
        return ""
    # Per character, since NFKC takes quadratic time on a long run of combining marks.
    if (normalized := unicodedata.normalize("NFKC", char)).isascii():
        return _REPLACEMENTS.get(normalized, normalized)
    # Tiles, playing cards (U+1F000 to U+1F0FF) and U+FFFD stay, as they may stand for a move.
    is_emoji = category in ("So", "Sk") and not "\ufffd" <= char <= "\U0001f0ff"
    return " " if is_emoji else char
