"""Finding a record's keys in text where the same words may also be prose."""

import re
from itertools import islice
from typing import NamedTuple

from montecarlo.engine.notation import RecordError
from montecarlo.i18n import lazy_gettext
from montecarlo.records.format import KEYS
from montecarlo.records.game_lookup import GameLookup
from montecarlo.records.tokens import STANDARD_MOVE, has_moves

LIST_KEYS = ("cards", "moves")
DEAL_NUMBER = r"(?i:\#?(?:ms[ ]?)?\d+\b)"  # 617, #617, ms617
# Only numbers, punctuation, conjunctions and a remark in parentheses: "617, and 618 (harder)".
NUMBER_LIST = r"(?i:\(.*|[\W\d]|ms|and|or|to|also|then|deal)*+"

_MAX_KEY_COUNT = 2000  # It bounds the time taken to reject a long text.
_CONTEXT_LENGTH = 200  # The characters examined on each side of a key.
_KEY = re.compile(
    rf"""(?ix) \b (?P<name> {"|".join(KEYS)} ) (?:
        [ ]? (?P<colon> [:=] )
        | (?<=deal) (?= [ ]? {DEAL_NUMBER} )  # deal 617; any other "deal" is a move
        | (?<!deal) [ ] (?= [\w>] )           # game golf
    )"""
)
# The text before a key, if it is not prose.
_FIELD_PREFIX = re.compile(
    rf"""(?ix) ^[\W\d]*$             # No letters
    | [:>\]] [ ]? $                  # A sender or a time
    | (?:{"|".join(KEYS)}) [ ]? :    # Another field"""
)


class Key(NamedTuple):
    start: int
    end: int
    name: str
    has_colon: bool
    prefix: str  # The text before it on its line.
    value: str  # The text after it on its line, up to the next key word.


def find_keys(text: str, lookup: GameLookup) -> list[Key]:
    """Return the key words in `text` that are not prose. Those with a colon come first."""
    matches = list(islice(_KEY.finditer(text), _MAX_KEY_COUNT + 1))
    if len(matches) > _MAX_KEY_COUNT:
        # Translators: A key is the word that starts a line of a record, as in "game: golf".
        raise RecordError(lazy_gettext("this is a long text with many keys, not one record"))
    keys = []
    offsets = [*(match.start() for match in matches), len(text)]
    for match, next_start in zip(matches, offsets[1:], strict=True):
        start, end = match.span()
        prefix = text[max(0, start - _CONTEXT_LENGTH) : start].rpartition("\n")[2]
        value = text[end:next_start][:_CONTEXT_LENGTH].partition("\n")[0].strip(" ,;")
        key = Key(start, end, match["name"].lower(), bool(match["colon"]), prefix, value)
        if _has_plausible_value(key, lookup) or _starts_field(key):
            keys.append(key)
    return sorted(keys, key=lambda key: not key.has_colon)


def select_keys(text: str, candidates: list[Key]) -> list[Key]:
    """Return the first of `candidates` for each name, in the order of `text`.

    Raise `RecordError` if a later one contradicts it.
    """
    selected: dict[str, Key] = {}
    for key in candidates:
        if key.name == "deal" and not key.has_colon and "cards" in selected:
            continue  # It is a title.
        first = selected.setdefault(key.name, key)
        is_repeat = key.name not in LIST_KEYS and key.value.lower() == first.value.lower()
        # "deal 5" gives way to "deal: 6" in prose, and as a move with a comment: "deal #5".
        is_prose = not re.fullmatch(NUMBER_LIST, key.prefix + key.value)
        is_move = key.value.startswith("#") and "moves" in selected
        gives_way = key.has_colon != first.has_colon and (is_prose or is_move)
        if not (key is first or is_repeat or gives_way):
            line_number = text.count("\n", 0, key.start) + 1
            raise RecordError(lazy_gettext("'{key}' is given twice", key=key.name), line_number)
    return sorted(selected.values())


def _has_plausible_value(key: Key, lookup: GameLookup) -> bool:
    if key.name == "deal":
        return bool(re.match(DEAL_NUMBER, key.value))
    if key.name == "moves" and re.match(rf"(?!\d\d$)(?:{STANDARD_MOVE}\b ?)+$", key.value):
        return True
    return has_moves(key.value) if key.name in LIST_KEYS else bool(lookup.find_game(key.value))


def _starts_field(key: Key) -> bool:
    """Return whether `key` is one whatever its value, unlike "My best game: a close one"."""
    starts_sentence = key.name == "game" and key.prefix.endswith(("! ", "? ", ". "))
    return key.has_colon and bool(
        key.name == "variant" or starts_sentence or _FIELD_PREFIX.search(key.prefix)
    )
