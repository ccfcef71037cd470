"""Finding the names of games in prose."""

import re
from collections.abc import Mapping

from montecarlo.engine.notation import RecordError
from montecarlo.i18n import lazy_gettext
from montecarlo.records.names import AMBIGUOUS_NAMES

_MAX_NAME_WORDS = 4
_MAX_NAME_LENGTH = 100
_MAX_SEARCH_LENGTH = 100_000  # In characters. It bounds the time taken to reject a long text.
_CANONICAL_WORDS = {"1": "one", "2": "two", "3": "three", "4": "four", "suits": "suit"}

_WORD = re.compile(r"[^\W_]+")
_MID_SENTENCE = re.compile(r"\w:? $")
# Words that announce a name, as in "played Well" and "Well deal". "gmae" is a typo of "game".
_CUE_BEFORE = re.compile(r"(?i)\b(game( of)?|gmae|variant|play(ing|ed)?|try( this)?)[ :]+$")
_CUE_AFTER = re.compile(r"(?i)[ #,-]+(deal|game|solitaire|patience|\d+)\b")
# A word before "solitaire", "patience" or "deal 5". Short words, such as "My" or "Try", are prose.
_MARKED_WORD = re.compile(r"(?im)\b([^\W\d]{5,}+) (?:solitaire\b|patience\b|deal #?\d+ ?$)")


def normalize_name(name: str) -> str:
    """Return `name` in lower case, without separators, and with small numbers spelled out.

    >>> normalize_name("Klondike (Draw 1)"), normalize_name("klondike/draw-one")
    ('klondikedrawone', 'klondikedrawone')
    """
    words = _WORD.findall(name[:_MAX_NAME_LENGTH].lower().replace("×", "x"))
    return "".join(_CANONICAL_WORDS.get(word, word) for word in words)


_NORMALIZED_AMBIGUOUS_NAMES = set(map(normalize_name, AMBIGUOUS_NAMES))


def is_ambiguous(name: str) -> bool:
    """Return whether `name` is both a game's name and ordinary English."""
    return normalize_name(name) in _NORMALIZED_AMBIGUOUS_NAMES


def find_mentions[Value](lines: list[str], index: Mapping[str, Value]) -> dict[str, Value]:
    """Return the entries of `index` whose normalized name is in `lines`, by the name as written.

    Raise `RecordError` if the distinct `lines` are longer than `_MAX_SEARCH_LENGTH`.
    """
    lines = list(dict.fromkeys(lines))
    if sum(map(len, lines)) > _MAX_SEARCH_LENGTH:
        raise RecordError(
            lazy_gettext(
                "this has too much other text; add a '{game_key}' line with the whole id",
                game_key="game:",
            )
        )
    mentions = {}
    for line in lines:
        words = list(_WORD.finditer(line))
        for word_index, first in enumerate(words):
            name = ""
            for last in words[word_index : word_index + _MAX_NAME_WORDS]:
                name += _CANONICAL_WORDS.get(last[0].lower(), last[0].lower())
                start, end = first.start(), last.end()
                if name in index and (not is_ambiguous(name) or _is_name(line, start, end)):
                    mentions[line[start:end]] = index[name]
    return mentions


def find_marked_names(text: str) -> list[str]:
    """Return the capitalized words that `text` marks as the names of games.

    >>> find_marked_names("Try deal 5 of Quasar Solitaire, with great patience")
    ['Quasar']
    """
    return [word for word in _MARKED_WORD.findall(text) if word[0].isupper()]


def _is_name(line: str, start: int, end: int) -> bool:
    """Return whether `line[start:end]` stands alone, is capitalized mid-sentence, or has a cue."""
    before, after = line[max(0, start - 30) : start], line[end : end + 30]
    if after.startswith(":"):  # It is a sender.
        return False
    is_first = before.endswith(": ") or not any(map(str.isalpha, before))
    is_alone = is_first and not any(map(str.isalpha, after))
    is_proper_noun = line[start].isupper() and _MID_SENTENCE.search(before)
    return bool(is_alone or is_proper_noun or _CUE_BEFORE.search(before) or _CUE_AFTER.match(after))
