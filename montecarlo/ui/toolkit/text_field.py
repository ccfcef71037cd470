"""A single-line text input."""

import re
from collections.abc import Callable
from itertools import pairwise

from montecarlo.ui.toolkit import clipboard, text_layout, theme
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.toolkit.keys import COMMAND
from montecarlo.ui.toolkit.theme import BLACK, BRASS, IVORY, with_opacity

_MAX_LENGTH = 400
_PADDING = 12
_WORD_PATTERN = re.compile(r"\w+")
# An input method may produce fullwidth Latin letters and digits.
_FULLWIDTH_TO_ASCII = dict(zip(range(0xFF01, 0xFF5F), range(0x21, 0x7F), strict=True))
_DELETE_DIRECTIONS = {"Backspace": "Left", "Delete": "Right"}
_CHORD_ALIASES = {"Shift+Insert": f"{COMMAND}+V", "Shift+Delete": f"{COMMAND}+X"}


class TextField:
    """An editable line of text. The selection is between the indices `anchor` and `caret`."""

    def __init__(
        self,
        key: str,
        name: str,
        placeholder: str,
        on_submit: Action,
        on_change: Action,
        text: str = "",
    ) -> None:
        self.key, self._name, self._placeholder = key, name, placeholder
        self._on_submit, self._on_change = on_submit, on_change
        self.text, self.anchor, self.caret = text, len(text), len(text)
        self.preedit_text = ""  # Uncommitted input method text.
        self.box = Box(0, 0, 1, 1)  # Last drawn bounds, in the window's units.
        self._first_visible_index = 0
        # Boundaries of the visible characters, as fractions of the field's width.
        self._character_edges: list[float] = []

    @property
    def _selection(self) -> slice:
        return slice(min(self.anchor, self.caret), max(self.anchor, self.caret))

    def insert_text(self, text: str) -> None:
        """Replace the selection with the printable characters of `text`, up to `_MAX_LENGTH`."""
        prefix, suffix = self.text[: self._selection.start], self.text[self._selection.stop :]
        printable_text = "".join(filter(str.isprintable, text[:_MAX_LENGTH])).translate(
            _FULLWIDTH_TO_ASCII
        )
        prefix += printable_text[: max(_MAX_LENGTH - len(prefix + suffix), 0)]
        self.text, self.preedit_text = prefix + suffix, ""
        self.anchor = self.caret = len(prefix)
        self._on_change()

    def clear_text(self) -> None:
        self.select_all()
        self.insert_text("")

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def move_caret_to_point(self, point: Point, *, extend_selection: bool) -> None:
        """Move the caret to `point`. A point beyond either end scrolls the text."""
        x_fraction = (point[0] - self.box.x) / self.box.w
        midpoints = [(left + right) / 2 for left, right in pairwise(self._character_edges)]
        offset = (
            sum(midpoint < x_fraction for midpoint in midpoints)
            + (x_fraction > 1)
            - (x_fraction < 0)
        )
        self._move_caret(self._first_visible_index + offset, extend_selection=extend_selection)

    def handle_chord(self, chord: str) -> bool:
        """Apply the key `chord`, and return whether the field consumed it."""
        if self.preedit_text:  # The input method handles keys during composition.
            return True
        chord, selected_text = _CHORD_ALIASES.get(chord, chord), self.text[self._selection]
        *modifiers, key = chord.split("+")
        if key in _DELETE_DIRECTIONS:
            if not selected_text:
                self._move_caret(
                    self._get_caret_target(_DELETE_DIRECTIONS[key], by_word=COMMAND in modifiers),
                    extend_selection=True,
                )
            self.insert_text("")
        elif key in ("Left", "Right") and selected_text and not modifiers:
            self._move_caret(self._selection.start if key == "Left" else self._selection.stop)
        elif key in ("Left", "Right", "Home", "End"):
            self._move_caret(
                self._get_caret_target(key, by_word=COMMAND in modifiers),
                extend_selection="Shift" in modifiers,
            )
        elif chord == f"{COMMAND}+A":
            self.select_all()
        elif chord == f"{COMMAND}+V":
            if clipboard_text := clipboard.get_text():
                self.insert_text(clipboard_text)
        elif chord in (f"{COMMAND}+C", f"{COMMAND}+X") and selected_text:
            if clipboard.set_text(selected_text) and key == "X":
                self.insert_text("")
        else:
            return chord == "Space"
        return True

    def measure_width(self, canvas: Canvas, min_width: float) -> float:
        """Return a width of at least `min_width` that shows the whole placeholder."""
        return max(canvas.measure_text_width(self._placeholder, theme.BODY) + 32, min_width)

    def draw_field(self, canvas: Canvas, box: Box) -> None:
        is_focused = canvas.focus_state.focused == self.key
        canvas.add_control(
            Control(self.key, ControlRole.FIELD, box, self._name, self._on_submit, field=self)
        )
        self.box = canvas.controls[-1].box
        border = IVORY if is_focused else with_opacity(BRASS, 0.42)
        canvas.draw_box(box, with_opacity(BLACK, 0.4), border, line_width=1 + is_focused)
        bounds, highlight_range = box.inset(_PADDING, 9), self._selection
        text, caret = self.text, self.caret
        if preedit_text := self.preedit_text * is_focused:
            text = text[: highlight_range.start] + preedit_text + text[highlight_range.stop :]
            caret = highlight_range.start + len(preedit_text)
            highlight_range = slice(highlight_range.start, caret)
        visible_text = self._scroll_to_caret(
            text,
            caret,
            lambda substring: canvas.measure_text_width(substring, theme.BODY) <= bounds.w,
        )
        edges = [
            bounds.x + canvas.measure_text_width(visible_text[:end], theme.BODY)
            for end in range(len(visible_text) + 1)
        ]
        self._character_edges = [(edge - box.x) / box.w for edge in edges]
        left, right, caret_x = (
            edges[min(max(index - self._first_visible_index, 0), len(visible_text))]
            for index in (highlight_range.start, highlight_range.stop, caret)
        )
        if preedit_text:
            canvas.fill_box(Box(left, bounds.bottom, right - left, 1.5), IVORY)
        elif is_focused and left < right:
            canvas.fill_box(bounds._replace(x=left, w=right - left), with_opacity(BRASS, 0.4))
        if visible_text:
            canvas.draw_text(visible_text, bounds, accessible=False)
        else:
            label_box = Box.from_center(bounds.center, bounds.w - 8, box.h)
            text_layout.draw_label(canvas, label_box, self._placeholder, theme.BODY, theme.DISABLED)
        if is_focused:
            canvas.fill_box(bounds._replace(x=caret_x, w=1.5), BRASS)

    def _scroll_to_caret(self, text: str, caret: int, fits: Callable[[str], bool]) -> str:
        """Scroll as little as needed to show `caret`, and return the visible part of `text`."""
        first, last = min(self._first_visible_index, caret), caret
        while not fits(text[first:last]):
            first += 1
        while last < len(text) and fits(text[first : last + 1]):
            last += 1
        while first and fits(text[first - 1 : last]):
            first -= 1
        self._first_visible_index = first
        return text[first:last]

    def _move_caret(self, caret: int, *, extend_selection: bool = False) -> None:
        self.caret = min(max(caret, 0), len(self.text))
        if not extend_selection:
            self.anchor = self.caret

    def _get_caret_target(self, key: str, *, by_word: bool) -> int:
        """Return the index that `key` (Left, Right, Home or End) moves the caret to, unclamped."""
        word_spans = [word.span() for word in _WORD_PATTERN.finditer(self.text)]
        if key == "Left":
            starts = (start for start, _ in word_spans if start < self.caret)
            return max(starts, default=0) if by_word else self.caret - 1
        if key == "Right":
            ends = (end for _, end in word_spans if end > self.caret)
            return min(ends, default=len(self.text)) if by_word else self.caret + 1
        return 0 if key == "Home" else len(self.text)
