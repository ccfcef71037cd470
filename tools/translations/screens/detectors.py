"""Finds the text of one frame that is clipped, overlapped, untranslated or missing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from montecarlo.engine.card_text import split_at_cards
from montecarlo.i18n import LANGUAGES, to_uppercase
from montecarlo.ui.toolkit import fonts
from montecarlo.ui.toolkit.controls import Control, Message
from tools.translations.screens.recorder import Item, Kind

_TOLERANCE = 1.5  # In pixels, for rounding.
# The text that is the same in every language.
_DATA_PATTERN = "|".join(
    [
        r"^(montecarlo \d|(game|deal|cards|moves|daily): |  ).*",  # A line of a record.
        r"\S*[/\\]\S*[/\\]\S*",  # A path.
        r"\b(10|[2-9ATJQK])[SHDC]\b",  # A card as it is typed.
        r"\b([A-Z]|F\d+|Cmd)\b",  # A key, or a rank.
        *map(re.escape, LANGUAGES.values()),
    ]
)


class Problem(NamedTuple):
    text: str
    description: str
    source: str = ""


def find_layout_problems(items: Sequence[Item]) -> Iterator[Problem]:
    """Yield a problem for each text in `items`, back to front, that is not fully legible."""
    for layer in {item.layer for item in items}:
        layer_items = [item for item in items if item.layer == layer]
        rects = [item.rect for item in layer_items]
        for index, item in enumerate(layer_items):
            if item.kind is not Kind.TEXT:
                continue
            rect = item.rect.inflate(-2 * _TOLERANCE, -2 * _TOLERANCE)
            if description := item.defect or _describe_overlap(
                item, [(other > index, layer_items[other]) for other in rect.collidelistall(rects)]
            ):
                yield Problem(item.text, description, item.source)
            elif not item.bounds.contains(rect):
                yield Problem(item.text, "is outside its panel or the window", item.source)
            if _has_missing_glyph(item.text):
                yield Problem(item.text, "has a character that the font lacks", item.source)


def _describe_overlap(text_item: Item, neighbors: Sequence[tuple[bool, Item]]) -> str:
    """`neighbors` has (whether it is in front, item) for each item that intersects the text."""
    rect, description = text_item.rect.inflate(-2 * _TOLERANCE, -2 * _TOLERANCE), ""
    is_on_table = text_item.source.startswith("views.card_renderer")
    for is_in_front, item in neighbors:
        is_inside = item.rect.contains(rect)
        if item is text_item:
            continue
        if is_on_table and is_in_front and (is_inside or item.kind is Kind.PANEL):
            return ""  # Cards and panels may cover the labels on the felt.
        if is_inside and item.is_opaque and not is_in_front:
            description = ""  # It hides the items behind it.
        elif item.kind is Kind.TEXT and not is_in_front:
            description = f"overlaps {item.text!r}"
        elif item.kind is Kind.IMAGE:
            description = "overlaps an icon or an image"
        elif item.kind is Kind.CARD:
            description = "overlaps a card"
        elif is_in_front and (item.kind is Kind.PANEL or item.is_opaque):
            description = "is covered by a panel or a button"
        elif item.kind is Kind.BOX and not is_inside:
            description = "crosses the edge of a button or a box"
    return description


def _has_missing_glyph(text: str) -> bool:
    """Return whether the fonts replace a character of `text`, other than a card's, with "?"."""
    return not re.fullmatch(fonts.COMMON_CHARACTERS, text) and _count_replacements(text) > 0


@lru_cache(maxsize=4096)
def _count_replacements(text: str) -> int:
    parts = (part for part in split_at_cards(text) if isinstance(part, str))
    runs = (run for part in parts for _, run in fonts.split_runs(part, "Regular"))
    return sum(run.count("?") for run in runs) - text.count("?")


def find_untranslated_text(texts: Iterable[str], names: Iterable[str] = ()) -> Iterator[Problem]:
    """Yield a problem for each of the pseudo-language's `texts` with an ASCII letter.

    Data and the proper `names` are exempt.
    """
    pattern = re.compile("|".join([*map(re.escape, names), _DATA_PATTERN]))
    for text in set(texts):
        if re.search("[A-Za-z]", text) and re.search("[A-Za-z]", pattern.sub("", text)):
            yield Problem(text, "is not translated")


def find_dropped_text(
    message: Message, items: Iterable[Item], controls: Iterable[Control]
) -> Iterator[Problem]:
    """Yield a problem for each part of `message` that the frame does not show."""
    drawn_text = _normalize_text("".join(item.text for item in items))
    for text in (message.title, message.body):
        if _normalize_text(text) not in drawn_text:
            yield Problem(text, "is missing from its message")
    keys = {control.key for control in controls}
    for button in message.buttons:
        if button.key not in keys:
            yield Problem(button.label, "is missing from its message")


def _normalize_text(text: str) -> str:
    """Remove the differences that wrapping and capitals make."""
    return to_uppercase(text).replace(" ", "")
