"""Finding the lines of a layout in a text, whatever the game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.notation import RecordError, parse_card, sanitize_text
from montecarlo.engine.slots import Role
from montecarlo.i18n import lazy_gettext, lazy_ngettext
from montecarlo.records.tokens import CARD, STANDARD_MOVE

_MAX_END_OFFSET = 10_000  # In characters. It bounds the time taken to reject a long text.
_RANK = "(?:10|[2-9TJQKA])"
_SUIT_FIRST_CARD = re.compile(rf"(?i)\b([CSHD])({_RANK})\b")
_GAP = r"--?|\.\.?|[CSHD]-0"
_UNKNOWN_CARD = r"\?\??|XX?"
_CARD_LIKE = re.compile(rf"(?i)\S*\b(?:{CARD})+\b\S*|\d\d?[A-Z]|{_GAP}|{_UNKNOWN_CARD}")
_TOKEN = re.compile(r"[(<\[\])>]|[^\s,;:/'(<\[\])>]+")

PASS = "pass"
TABLEAU = "tableau"  # "Row 3: …"
HEADING = "heading"  # "Tableau:", with its lines below.
_LABEL_PATTERNS = {
    Role.STOCK: "stock|talon|deck|draw",
    Role.WASTE: "waste",
    Role.FOUNDATION: "foundations?|founds?|home",
    Role.FREE_CELL: "free ?cells?|cells|fc",
    Role.DISCARDS: "discard(?:s|ed)?|removed",
    PASS: "pass",
    TABLEAU: r"tableau|grid|peaks|rows|columns|(?:row|col|column|pile) ?\d\d?",
}
_LABEL = re.compile(
    rf"""(?i)\b({"|".join(_LABEL_PATTERNS.values())})(?: ?pile| cards?)?(?: \(\d+(?: cards)?\))?"""
    rf"(?: ?[:=]|(?= {CARD}\b)|(?<!cell) ?$)"  # "FreeCell" alone is a title.
)
# A sender, a time, quote marks, a list number or fc-solve's colon.
_MARGIN = re.compile(
    rf"(?i)(?:(?P<sender>(?:(?!\b{CARD} {CARD}\b).)*):)?[ >•+]*(?:<\w{{3,}}> )?(?:\d\d?[.)] )?"
)
_MOVES_KEY = re.compile(rf"(?i)\bmoves(?: ?[:=]| (?:{CARD}|{STANDARD_MOVE}|deal|>\d+)\b)")
# "Here are the cards:" above a table is prose.
_CARDS_KEY = re.compile(rf"(?im)(?<!stock )(?!(?<=the )cards: ?$)\bcards(?: ?[:=]|(?= {CARD}\b))")
# What a list of cards in deal order never has.
_LAYOUT_MARK = re.compile(rf"(?i)[(<]{CARD}\b.{{0,30}}[)>] {CARD}|{CARD} --|-- {CARD}")


class Entry(NamedTuple):
    """A card, or None for a gap."""

    card: Card | None
    line_number: int
    is_hidden: bool = False


class LayoutLine(NamedTuple):
    """`label` is a `Role`, `PASS`, `TABLEAU`, `HEADING` or empty."""

    number: int
    label: str
    entries: list[Entry]
    value: str = ""  # Only for `PASS`.

    @property
    def cards(self) -> list[Card]:
        return [entry.card for entry in self.entries if entry.card]

    @property
    def has_inner_gap(self) -> bool:
        """Whether it has cards and a gap, other than a list's bullet."""
        return bool(self.cards) and not all(entry.card for entry in self.entries[1:])


class _Segment(NamedTuple):
    """A line, or its part from one label to the next. `start` and `end` are offsets in the text."""

    line_number: int
    start: int
    end: int
    label_text: str
    margin: str
    body: str

    @property
    def words(self) -> list[str]:
        return [token for token in _split_tokens(self.body) if token not in "(<[])>"]

    @property
    def card_count(self) -> int:
        return len(re.findall(rf"(?i)\b{CARD}\b", " ".join(self.words)))

    @property
    def has_colon(self) -> bool:
        """Whether it starts like a column of fc-solve."""
        return bool(re.fullmatch(r"[ >]*(\d ?)?: ?", self.margin))

    @property
    def is_layout_line(self) -> bool:
        if not (words := self.words):
            return bool(self.label_text or self.has_colon)
        card_like_count = sum(bool(_CARD_LIKE.fullmatch(word)) for word in words)
        is_pile = self.label_text and (card_like_count or len(words) == 1)
        return bool(is_pile or card_like_count > len(words) / 2)


def normalize_cards(text: str) -> str:
    """Return `text` with any suit-first cards rank first, and "##" among cards as "??"."""
    head = _get_head(text)
    tail = text[len(head) :]
    if len(set(_SUIT_FIRST_CARD.findall(head.upper()))) > 3:  # Fewer may be words, such as "ha".
        head = _SUIT_FIRST_CARD.sub(r"\2\1", head)
    hidden_line = rf"(?im)^[ :]*(?=.*##)(?:(?:##|{CARD}|--)[ ,]*)++$"
    return re.sub(hidden_line, lambda line: line[0].replace("##", "??"), head) + tail


def extract_layout(text: str) -> tuple[list[LayoutLine], str]:
    """Return the lines of the layout in `text`, if any, and `text` with them blanked out.

    `text` is normalized and has no comments. Raise `RecordError` if a line is not all cards.
    """
    head = _get_head(text)
    cards_key = _CARDS_KEY.search(head)
    segments = list(_iter_segments(head, cards_key.end() if cards_key else 0))
    indices = [index for index, segment in enumerate(segments) if segment.is_layout_line]
    segments = segments[indices[0] : indices[-1] + 1] if indices else []
    card_count = sum(segment.card_count for segment in segments)
    label_count = sum(bool(segment.label_text) for segment in segments)
    if cards_key:
        has_labels = label_count > 1 or any(s.label_text and s.card_count for s in segments)
        has_marks = (
            _LAYOUT_MARK.search(head, cards_key.end()) and "<" not in head[: cards_key.end()]
        )
        is_layout = card_count and (has_labels or has_marks)
    elif re.search(r"(?i)\bdeal\b", head):  # Then a line of cards is moves or a remark.
        is_layout = sum(segment.card_count > 0 for segment in segments) > 3
    else:
        is_layout = card_count > 1 or label_count > 1
    if not is_layout:
        return [], text
    start, end = segments[0].start, segments[-1].end
    if end > _MAX_END_OFFSET:
        raise RecordError(
            lazy_ngettext(
                "a table must end within the first {count} character",
                "a table must end within the first {count} characters",
                _MAX_END_OFFSET,
            )
        )
    above = _CARDS_KEY.sub("", text[:start], count=1)
    return list(_parse_segments(segments, text)), above + "\n" * text.count(
        "\n", start, end
    ) + text[end:]


def _get_head(text: str) -> str:
    """Return the part of `text` that may have a layout."""
    return _MOVES_KEY.split(text[: 2 * _MAX_END_OFFSET], maxsplit=1)[0]


def _iter_segments(text: str, start: int) -> Iterator[_Segment]:
    for line_number, line in enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1):
        # Without a colon, a label must start its line.
        labels = [
            label
            for label in _LABEL.finditer(line)
            if label[0][-1] in ":=" or not re.search(r"\w", line[: label.start()])
        ]
        ends = [*(label.start() for label in labels), len(line)]
        margin = _MARGIN.match(line, 0, ends[0])
        assert margin
        body = line[margin.end() : ends[0]]
        if not labels or re.search(rf"(?i)(?<![<\w]){CARD}\b", body):
            yield _Segment(line_number, start + margin.end(), start + ends[0], "", margin[0], body)
        for label, end in zip(labels, ends[1:], strict=True):
            body = line[label.end() : end]
            yield _Segment(line_number, start + label.start(), start + end, label[1], "", body)
        start += len(line) + 1


def _parse_segments(segments: list[_Segment], text: str) -> Iterator[LayoutLine]:
    previous_index = None
    for segment in segments:
        number, label_text = segment.line_number, segment.label_text
        if not (segment.words or segment.is_layout_line):
            continue
        # A sender is on an earlier line too, unlike a mistyped label.
        earlier_text = text[: segment.start - len(segment.margin)]
        name = re.search(r"[^\W\d]{3,}", segment.margin)
        if name and segment is not segments[0] and name[0] not in earlier_text:
            cause = lazy_gettext(
                "unknown label '{label}'; use {labels} or {last_label}",
                label=sanitize_text(segment.margin.strip(" :")),
                labels="Stock, Waste, Foundations",
                last_label="Freecells",
            )
            raise RecordError(cause, number)
        if digits := re.search(r"\d+", label_text):
            expected_indices = (0, 1) if previous_index is None else (previous_index + 1,)
            if (previous_index := int(digits[0])) not in expected_indices:
                raise RecordError(
                    # Translators: {label} is numbered, such as "Column 3", and is out of sequence.
                    lazy_gettext("'{label}' is out of order", label=label_text),
                    number,
                )
        labels = (
            label
            for label, pattern in _LABEL_PATTERNS.items()
            if re.fullmatch(pattern, label_text, re.IGNORECASE)
        )
        if (label := next(labels, TABLEAU if segment.has_colon else "")) == PASS:
            yield LayoutLine(number, PASS, [], sanitize_text(" ".join(segment.words)))
            continue
        entries = _parse_entries(segment)
        if not entries and (digits or not label_text):
            entries = [Entry(None, number)]
        yield LayoutLine(number, label if entries or label != TABLEAU else HEADING, entries)


def _split_tokens(text: str) -> list[str]:
    """Split `text` into brackets and words, with each card as one word, rank first.

    >>> _split_tokens("(10 H) 7S8C, D-4 ---")
    ['(', '10H', ')', '7S', '8C', '4D']
    """
    text = re.sub(r"(?i)\b([CSHD])-1\b", r"A\1", text)
    text = re.sub(rf"(?i)\b([CSHD])-({_RANK})\b", r"\2\1", text)  # fc-solve's foundations.
    text = re.sub(rf"(?i)\b({_RANK}) ([CSHD])\b", r"\1\2", text)
    text = re.sub(r"[-=.]{3,}|(?<=\w)\.(?!\w)", " ", text)  # Rules and full stops.
    return [
        card
        for token in _TOKEN.findall(text)
        for card in (
            re.findall(f"(?i){CARD}", token) if re.fullmatch(f"(?i)({CARD})+", token) else [token]
        )
    ]


def _parse_entries(segment: _Segment) -> list[Entry]:
    entries, is_hidden, number = [], False, segment.line_number
    for token in _split_tokens(segment.body):
        if token in "(<[])>":
            is_hidden = token in "(<["
        elif re.fullmatch(f"(?i){_GAP}|empty|none", token):
            entries.append(Entry(None, number))
        elif re.fullmatch(f"(?i){CARD}", token):
            entries.append(Entry(parse_card(token), number, is_hidden))
        elif re.fullmatch(f"(?i){_UNKNOWN_CARD}", token):
            raise RecordError(
                lazy_gettext("a card is unknown; name the face-down cards too"), number
            )
        else:
            raise RecordError(
                lazy_gettext("'{text}' is not a card", text=sanitize_text(token)), number
            )
    return entries
