"""Splitting normalized text into a record's fields and the remarks around them."""

import re
from itertools import pairwise
from typing import NamedTuple

from montecarlo.engine.notation import RecordError, sanitize_text
from montecarlo.i18n import LazyText, lazy_gettext
from montecarlo.records.format import KEYS, Field, Line
from montecarlo.records.game_lookup import GameLookup
from montecarlo.records.keys import DEAL_NUMBER, LIST_KEYS, NUMBER_LIST, Key, find_keys, select_keys
from montecarlo.records.normalization import strip_margins
from montecarlo.records.tokens import has_moves, make_typo_pattern, resembles_moves, split_tokens

_DATE = re.compile(r"\d+([/.-])\d+\1\d+")
# "617 good luck". With a digit in the remark, the whole is taken for the number, and rejected.
_DEAL_AND_REMARK = re.compile(rf"[ (]*(?P<deal>{DEAL_NUMBER}(?:[, ]\d+)*+)(?P<remark>\D+)")
# "suits: 4", but not a URL.
_LABELLED_VALUE = re.compile(r"(?P<label>[^\W\d]{1,20}) ?[:=](?!//) ?(?P<value>.+)")
_TYPOS_BY_KEY = {key: re.compile(make_typo_pattern(key), re.IGNORECASE) for key in KEYS}


class ParsedText(NamedTuple):
    fields: dict[str, Field]
    remarks: list[Line]  # All the other text.


def parse_fields(text: str, lookup: GameLookup, max_tokens: int) -> ParsedText:
    """Split `text`, which has no comments. Raise `RecordError` if a remark may be record data.

    A list is cut short once it has more than `max_tokens`, and the caller must reject it.
    """
    # The text before the first key is a title, or a sender that may recur on every line.
    prefix = next((key.prefix.strip() for key in find_keys(text, lookup)), "")
    text = strip_margins(text, prefix)
    keys = select_keys(text, find_keys(text, lookup))
    missing_keys = set(KEYS).difference(key.name for key in keys)
    offsets = [*(key.start for key in keys), len(text)]
    result = ParsedText({}, [Line(1, prefix.split())])
    for line in _split_lines(text, 0, offsets[0]):
        _check_label(line, missing_keys, is_adjacent=False)
        result.remarks.append(line)
    for key, end in zip(keys, offsets[1:], strict=True):
        lines = _split_lines(text, key.end, end)
        if key.name in LIST_KEYS:
            value, remarks = _take_list(lines, max_tokens)
        else:
            value, remarks = _take_value(key, lines, lookup)
        _check_remarks(value[-1], remarks, missing_keys)
        result.fields[key.name] = Field(lines[0].number, value)
        result.remarks.extend(remarks)
    return result


def _split_lines(text: str, start: int, end: int) -> list[Line]:
    """Return the first line of `text[start:end]`, and every other that is not empty."""
    first_number = text.count("\n", 0, start) + 1
    lines = enumerate(text[start:end].split("\n"), first_number)
    return [Line(number, line.split()) for number, line in lines if line or number == first_number]


def _take_list(lines: list[Line], max_tokens: int) -> tuple[list[Line], list[Line]]:
    """Split `lines` into the tokenized value of a list key, and the remarks below it."""
    value: list[Line] = []
    for line in lines:
        if value and not resembles_moves(line.text):
            break
        value.append(Line(line.number, split_tokens(line.text)))
        if (max_tokens := max_tokens - len(value[-1].tokens)) < 0:
            return value, []
    return value, lines[len(value) :]


def _take_value(key: Key, lines: list[Line], lookup: GameLookup) -> tuple[list[Line], list[Line]]:
    """Split `lines` into the value of `key`, which may be wrapped, and the remarks after it."""
    first, *remarks = lines
    value = first.text
    for line in remarks[:2]:
        if not value or (key.name != "deal" and lookup.find_game(f"{value} {line.text}")):
            value += f" {line.text}"
        elif key.name == "deal" and _has_only_numbers(line.text):
            value += f", {line.text}"  # `parse_deal_number` rejects the list.
        else:
            break
        remarks.remove(line)
    match = _DEAL_AND_REMARK.fullmatch(value)
    if key.name == "deal" and match and not resembles_moves(match["remark"]):
        value = match["deal"]
        remarks.insert(0, Line(first.number, match["remark"].split()))
    return [Line(first.number, value.strip(" ,;.").split())], remarks


def _has_only_numbers(text: str) -> bool:
    has_number = re.search(r"\d", text) and not _DATE.fullmatch(text)
    return bool(has_number and re.fullmatch(NUMBER_LIST, text))


def _check_remarks(last_value: Line, remarks: list[Line], missing_keys: set[str]) -> None:
    """Raise `RecordError` if one of the `remarks` below `last_value` has moves or a setting."""
    for index, (above, line) in enumerate(pairwise([last_value, *remarks])):
        _check_label(line, missing_keys, is_adjacent=line.number <= last_value.number + index + 1)
        # "JD" below "Cheers," or "--" is a signature.
        is_initials = index and len(line.text) == 2 and above.text.endswith((",", "--"))
        if has_moves(line.text) and not is_initials:
            raise RecordError(_describe_stray_moves(line, remarks[0] if index else None))


def _describe_stray_moves(line: Line, interruption: Line | None) -> LazyText:
    """Describe `line`, which has moves outside a list, perhaps because of `interruption`."""
    keys = {"moves_key": "moves:", "cards_key": "cards:"}
    if interruption:
        # Translators: "These" are the moves or cards on a line. {text} is a line of prose.
        cause = lazy_gettext(
            "these have no '{moves_key}' or '{cards_key}' before them, "
            "or '{text}' breaks their list",
            text=sanitize_text(interruption.text),
            **keys,
        )
    else:
        # Translators: "These" are the moves or cards on a line.
        cause = lazy_gettext("these have no '{moves_key}' or '{cards_key}' before them", **keys)
    return lazy_gettext(
        "line {line} ({text}): {cause}",
        line=line.number,
        text=sanitize_text(line.text),
        cause=cause,
    )


def _check_label(line: Line, missing_keys: set[str], *, is_adjacent: bool) -> None:
    """Raise `RecordError` if `line` is "label: value", and may be a field with an unknown key.

    `is_adjacent` is whether it follows a field with no blank line between them.
    """
    match = _LABELLED_VALUE.match(line.text)
    if not match or match["label"].lower() in KEYS:
        return
    label, value = match.groups()
    is_setting = is_adjacent and " " not in value and (label.islower() or len(value) == 1)
    is_typo = any(_TYPOS_BY_KEY[key].fullmatch(label) for key in missing_keys)
    if is_setting or is_typo or (len(value) > 2 and has_moves(value)):
        # Translators: A key is the word that starts a line of a record, as in "game: golf".
        cause = lazy_gettext("unknown key '{key}'; use {keys}", key=label, keys=", ".join(KEYS))
        raise RecordError(cause, line.number)
