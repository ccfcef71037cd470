"""Draws a message in a side panel, in the header bar, or on an empty part of the table."""

from collections.abc import Sequence
from typing import NamedTuple

from montecarlo.i18n import to_uppercase
from montecarlo.ui.table.diagrams import Diagram
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.controls import Button, Message
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, GAP, IVORY, TextStyle
from montecarlo.ui.views import diagram

_PADDING, _BAR_TITLE_HEIGHT, _PROGRESS_HEIGHT = 13, 21, 4
_DIAGRAM_SIZE, _MIN_DIAGRAM_SIZE = 184, 140
_BANNER_WIDTH, _BANNER_PADDING, _BANNER_HEADING_HEIGHT = 510, 18, 54
_BAR_PADDING = 1  # Above and below the text, at least.
# With less width for its text, a bar has compact buttons, and displaces the gauges.
_MIN_BAR_TEXT_WIDTH, _ROOMY_BAR_TEXT_WIDTH = 420, 340
_MIN_WIDTH_BESIDE_BUTTONS = 150  # With less, the buttons go under the text.
_BAR_TITLE_STYLE = theme.LABEL._replace(weight="SemiBold")
_WRAPPED_BAR_TITLE_STYLE = theme.SMALL._replace(weight="SemiBold")


def measure_column_height(
    canvas: Canvas, width: float, message: Message, style: TextStyle
) -> float:
    width -= 2 * _PADDING
    row_count = len(widgets.wrap_buttons(canvas, message.buttons, width))
    title_height = canvas.measure_text_height(
        message.title, width, _get_title_style(canvas, message, width, style)
    )
    title_height += 4 * bool(message.title)
    buttons_height = row_count * (BUTTON_HEIGHT + GAP) + 4 * bool(row_count)
    return (
        2 * _PADDING
        + title_height
        + canvas.measure_text_height(message.body, width, style)
        + buttons_height
    )


def _get_title_style(
    canvas: Canvas, message: Message, width: float, body_style: TextStyle
) -> TextStyle:
    """Return a smaller style for a long title above small text, or for a long word."""
    is_long = (
        body_style != theme.BODY and len(canvas.wrap_text(message.title, width, theme.HEADING)) > 2
    )
    fits_words = canvas.fits_words(message.title, width, theme.HEADING)
    return theme.HEADING if fits_words and not is_long else _BAR_TITLE_STYLE


def draw_in_column(
    canvas: Canvas, bounds: Box, message: Message, move_diagram: Diagram | None
) -> None:
    diagram_height = min(bounds.w - 2 * _PADDING, _DIAGRAM_SIZE) + GAP if move_diagram else 0
    fits_body_text = (
        measure_column_height(canvas, bounds.w, message, theme.BODY) + diagram_height <= bounds.h
    )
    style = theme.BODY if fits_body_text else theme.SMALL
    height = measure_column_height(canvas, bounds.w, message, style)
    diagram_height = min(diagram_height, max(bounds.h - height, _MIN_DIAGRAM_SIZE))
    height += diagram_height
    canvas.has_overflow |= height > bounds.h + 1
    box = bounds._replace(y=min(bounds.y, bounds.bottom - height), h=height)
    _draw_panel(canvas, box, message)
    remaining = box.inset(_PADDING)
    if message.title:
        remaining = canvas.draw_paragraph(
            message.title,
            remaining,
            _get_title_style(canvas, message, remaining.w, style),
            message.accent,
            gap=4,
        )
    if move_diagram:
        item_box, remaining = remaining.split_top(diagram_height - GAP, GAP)
        diagram.draw_diagram(canvas, item_box, move_diagram)
    remaining = canvas.draw_paragraph(message.body, remaining, style, gap=GAP + 4)
    for row in widgets.wrap_buttons(canvas, message.buttons, remaining.w):
        item_box, remaining = remaining.split_top(BUTTON_HEIGHT, GAP)
        widgets.draw_button_row(canvas, item_box, row)


def _draw_panel(canvas: Canvas, box: Box, message: Message) -> None:
    """Draw the background of `message`, with any progress bar along its bottom edge."""
    widgets.draw_panel(canvas, box, message.accent)
    if message.progress is not None:
        track = box.inset(_PADDING, 4).split_bottom(_PROGRESS_HEIGHT)[0]
        filled_width = max(track.w * message.progress, _PROGRESS_HEIGHT)
        canvas.draw_box(track, (*message.accent[:3], 60))
        canvas.draw_box(track._replace(w=filled_width), message.accent)


class _BarLayout(NamedTuple):
    """If `is_stacked`, the buttons' labels are under their icons."""

    buttons: tuple[Button, ...]
    button_widths: list[float]
    is_stacked: bool
    style: TextStyle
    text_width: float
    text_height: float
    title_style: TextStyle
    title_height: float
    footer_height: float  # Of the buttons, if they are under the text.


def _lay_out_bar(canvas: Canvas, bounds: Box, message: Message) -> _BarLayout:
    """The buttons do not depend on the text, so they keep still as a review's text changes."""
    buttons, is_stacked = message.buttons, False
    widths = [widgets.measure_button_width(canvas, button) for button in buttons]
    if bounds.w - sum(widths) < _MIN_BAR_TEXT_WIDTH + 60 * len(buttons):
        if is_stacked := len(buttons) > 2 and all(button.icon for button in buttons):
            widths = [canvas.measure_text_width(item.label, theme.SMALL) + 18 for item in buttons]
            widths = [max(width, 54) for width in widths]
        elif bounds.w - sum(widths) < _MIN_BAR_TEXT_WIDTH:
            buttons = tuple(button._replace(icon="") for button in buttons)
            widths = [widgets.measure_button_width(canvas, button) for button in buttons]
    width, footer_height = bounds.w - 2 * _PADDING - sum(widths) - GAP * len(widths), 0
    if buttons and width < _MIN_WIDTH_BESIDE_BUTTONS:
        width, footer_height = bounds.w - 2 * _PADDING, BUTTON_HEIGHT + GAP
    width = max(width, 1)
    title_style, title_height = _BAR_TITLE_STYLE, float(_BAR_TITLE_HEIGHT * bool(message.title))
    if canvas.fit_text(message.title, width, title_style)[0] != message.title:
        title_style = _WRAPPED_BAR_TITLE_STYLE
        title_height = canvas.measure_text_height(message.title, width, title_style)
    for style in (theme.BODY, theme.SMALL):
        height = (
            canvas.measure_text_height(message.body, width, style) + title_height + footer_height
        )
        height += 2 * _PROGRESS_HEIGHT * (message.progress is not None)
        if height <= bounds.h - 2 * _BAR_PADDING:
            break
    return _BarLayout(
        buttons, widths, is_stacked, style, width, height, title_style, title_height, footer_height
    )


def fits_in_bar(canvas: Canvas, bounds: Box, message: Message) -> bool:
    """Return whether `bounds` holds `message` with full-size text and buttons."""
    if bounds.w < _ROOMY_BAR_TEXT_WIDTH + 170 * len(message.buttons):
        return False
    layout = _lay_out_bar(canvas, bounds, message)
    return layout.style == theme.BODY or (
        len(message.buttons) > 2 and layout.text_height <= bounds.h
    )


def measure_bar_height(canvas: Canvas, bounds: Box, message: Message) -> float:
    text_height = _lay_out_bar(canvas, bounds, message).text_height
    return bounds.h if text_height <= bounds.h else text_height + GAP


def draw_in_bar(canvas: Canvas, bounds: Box, message: Message) -> None:
    box = bounds._replace(h=measure_bar_height(canvas, bounds, message))
    layout = _lay_out_bar(canvas, bounds, message)
    _draw_panel(canvas, box, message)
    text_box = box.inset(_PADDING, (box.h - layout.text_height) / 2)._replace(w=layout.text_width)
    title_box, body_box = text_box.split_top(layout.title_height)
    draw_title = (
        canvas.draw_text if layout.title_style == _BAR_TITLE_STYLE else canvas.draw_paragraph
    )
    draw_title(message.title, title_box, layout.title_style, message.accent)
    remaining = canvas.draw_paragraph(message.body, body_box, layout.style, gap=GAP / 2)
    if layout.footer_height:
        widgets.draw_button_row(canvas, remaining._replace(h=BUTTON_HEIGHT), message.buttons)
        return
    height = BUTTON_HEIGHT + GAP * layout.is_stacked
    row = Box(text_box.right + GAP, bounds.center[1] - height / 2, 0, height)
    for button, width in zip(layout.buttons, layout.button_widths, strict=True):
        button_box, row = row.split_left(width, GAP)
        stacked_label = button.label if layout.is_stacked else None
        widgets.draw_button(canvas, button_box, button, stacked_label=stacked_label)


def draw_floating_diagram(
    canvas: Canvas, bar_box: Box, cards_box: Box, move_diagram: Diagram
) -> None:
    """Draw a bar message's diagram left of `cards_box` if it fits, else below `bar_box`."""
    top = cards_box.y if cards_box.x - bar_box.x >= _DIAGRAM_SIZE else bar_box.bottom + GAP
    panel_box = Box(bar_box.x, top, _DIAGRAM_SIZE, _DIAGRAM_SIZE)
    widgets.draw_panel(canvas, panel_box, theme.SKY)
    diagram.draw_diagram(canvas, panel_box.inset(GAP), move_diagram)


def find_banner_box(
    canvas: Canvas, table: Table, message: Message, offsets: Sequence[float]
) -> Box | None:
    """Return the box of `message` at the first of `offsets` where it covers no card, or None.

    `offsets` are fractions of the table's height.
    """
    frame, card_layout = table.layout.frame, table.card_layout
    card_boxes = list(map(card_layout.get_card_box, table.animator.final_transforms.values()))
    width = min(frame.w - 2 * GAP, _BANNER_WIDTH)
    content_width = width - 2 * _BANNER_PADDING
    height = (
        2 * _BANNER_PADDING
        + _BANNER_HEADING_HEIGHT
        + max(canvas.measure_text_height(message.body, content_width), BUTTON_HEIGHT)
        + len(widgets.wrap_buttons(canvas, message.buttons, content_width)) * (BUTTON_HEIGHT + GAP)
    )
    for offset in offsets:
        y = min(frame.y + frame.h * offset, frame.bottom - height / 2 - GAP)
        banner_box = Box.from_center((frame.center[0], y), width, height)
        if banner_box.y >= frame.y and not any(map(banner_box.get_overlap_area, card_boxes)):
            return banner_box
    return None


def draw_banner(canvas: Canvas, box: Box, message: Message) -> None:
    widgets.draw_panel(canvas, box, ornate=True)
    heading_box, remaining = box.inset(_BANNER_PADDING).split_top(_BANNER_HEADING_HEIGHT)
    title_box, divider_box = heading_box.split_top(40)
    canvas.add_accessible_text(message.title, title_box)
    title, title_style = to_uppercase(message.title), theme.BANNER._replace(size=29)
    if not text_layout.fits_line(canvas, title, title_style, title_box.w):
        title_style = theme.BANNER._replace(tracking=0.05)
    text_layout.draw_label(canvas, title_box, title, title_style, message.accent, CENTER)
    widgets.draw_divider(canvas, divider_box.inset(divider_box.w / 4, 0))
    rows = widgets.wrap_buttons(canvas, message.buttons, remaining.w)
    rows_box, body_box = remaining.split_bottom(len(rows) * (BUTTON_HEIGHT + GAP) - GAP, GAP)
    body_box = body_box.inset(
        0, (body_box.h - canvas.measure_text_height(message.body, body_box.w)) / 2
    )
    canvas.draw_paragraph(message.body, body_box, theme.BODY, IVORY, CENTER)
    for row, row_box in zip(rows, rows_box.split_rows(len(rows), GAP), strict=True):
        widgets.draw_button_row(canvas, row_box, row)
