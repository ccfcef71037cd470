"""Fits labels to their boxes and columns to their labels, whose lengths vary with the language."""

from collections.abc import Iterable, Sequence

from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.canvas import LEFT, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.line_breaks import split_at_line_breaks
from montecarlo.ui.toolkit.theme import IVORY, Color, TextStyle

LINE_HEIGHT = 17  # Of a wrapped label.
_MIN_LINE_HEIGHT = 15


def fits_line(canvas: Canvas, label: str, style: TextStyle, width: float) -> bool:
    """Return whether `label` fits `width`, if `Canvas.draw_text` shrinks it by one step."""
    return canvas.measure_text_width(label, style._replace(size=style.size - 1)) <= width + 0.5


def fits_box(canvas: Canvas, box: Box, label: str, style: TextStyle) -> bool:
    """Return whether `draw_label` can draw all of `label`."""
    lines, style = _lay_out_label(canvas, box, label, style)
    return all(canvas.fit_text(line, box.w, style)[0] == line for line in lines)


def draw_label(
    canvas: Canvas,
    box: Box,
    label: str,
    style: TextStyle,
    color: Color = IVORY,
    align: float = LEFT,
    *,
    accessible: bool = False,
) -> None:
    """Draw `label` in `style` or, if it is too wide, smaller and on the lines that `box` holds."""
    if accessible and label:
        canvas.add_accessible_text(label, box)
    lines, style = _lay_out_label(canvas, box, label, style)
    if len(lines) > 1:
        box = Box.from_center(box.center, box.w, min(LINE_HEIGHT * len(lines), box.h))
    for line, row in zip(lines, box.split_rows(len(lines)), strict=True):
        canvas.draw_text(line, row, style, color, align, accessible=False)


def measure_label_height(canvas: Canvas, label: str, width: float, style: TextStyle) -> float:
    """Return the height that `draw_label` needs for `label`, on up to three lines."""
    lines, _ = _lay_out_label(canvas, Box(0, 0, width, 3 * LINE_HEIGHT), label, style)
    return LINE_HEIGHT * len(lines)


def measure_min_width(
    canvas: Canvas, label: str, style: TextStyle, *, can_wrap: bool = True
) -> float:
    """Return the least width in which `draw_label` can draw `label` on two lines, or else one."""
    style = _get_min_style(style)
    lines = _split_evenly(canvas, label, style) if can_wrap else (label,)
    return max(canvas.measure_text_width(line, style) for line in lines)


def split_columns(
    box: Box,
    widths: Sequence[float],
    min_widths: Iterable[float],
    gap: float,
    shares: Sequence[float] = (),
) -> list[Box]:
    """Split `box` in the proportions of any `shares`, if that gives each column its `widths`.

    Otherwise, divide any spare width equally, or take the missing width from the columns that are
    furthest above their `min_widths`. Those are read only in that case.
    """
    total = box.w - gap * (len(widths) - 1)
    shared_widths = [total * share / sum(shares) for share in shares]
    if shares and all(a <= b for a, b in zip(widths, shared_widths, strict=True)):
        widths = shared_widths
    elif sum(widths) <= total:
        widths = [width + (total - sum(widths)) / len(widths) for width in widths]
    elif sum(minimums := list(map(min, min_widths, widths, strict=True))) >= total:
        widths = [width * total / sum(minimums) for width in minimums]
    else:
        fraction = (total - sum(minimums)) / (sum(widths) - sum(minimums))
        widths = [low + (high - low) * fraction for low, high in zip(minimums, widths, strict=True)]
    columns = []
    for width in widths:
        column, box = box.split_left(width, gap)
        columns.append(column)
    return columns


def split_table_row(
    canvas: Canvas,
    box: Box,
    columns: Sequence[Sequence[tuple[str, TextStyle]]],
    shares: Sequence[float],
    gap: float,
) -> list[Box]:
    """Split `box` into columns that fit their cells, each a (label, style) of up to two lines."""
    widths = [max(canvas.measure_text_width(*cell) for cell in cells) for cells in columns]
    min_widths = (max(measure_min_width(canvas, *cell) for cell in cells) for cells in columns)
    return split_columns(box, widths, min_widths, gap, shares)


def _lay_out_label(
    canvas: Canvas, box: Box, label: str, style: TextStyle
) -> tuple[Sequence[str], TextStyle]:
    """Return (lines, their common style). If a line is too wide even so, the style is compact."""
    if fits_line(canvas, label, style, box.w):
        return (label,), style
    style, min_style = _get_compact_style(style), _get_min_style(style)
    max_line_count = box.h // _MIN_LINE_HEIGHT
    if max_line_count < 2 or fits_line(canvas, label, style, box.w):
        return (label,), style
    lines: Sequence[str] = _split_evenly(canvas, label, style)
    if not canvas.fits_words(label, box.w + 0.5, min_style):
        return lines, style
    if max(canvas.measure_text_width(line, min_style) for line in lines) > box.w + 0.5:
        lines = canvas.wrap_text(label, box.w + 0.5, min_style)
        return (lines, min_style) if len(lines) <= max_line_count else ((label,), style)
    return lines, min(canvas.fit_text(line, box.w, style)[1] for line in lines)


def _get_compact_style(style: TextStyle) -> TextStyle:
    return style._replace(tracking=0) if style.size < theme.SMALL.size else theme.SMALL


def _get_min_style(style: TextStyle) -> TextStyle:
    """Return the smallest style to which `Canvas.fit_text` shrinks the compact form of `style`."""
    style = _get_compact_style(style)
    return style._replace(size=style.size - 2)


def _split_evenly(canvas: Canvas, label: str, style: TextStyle) -> tuple[str, ...]:
    """Return `label` as two lines of the most similar widths, or as one if it has no break."""
    segments = split_at_line_breaks(label)
    splits = (
        ("".join(segments[:count]).rstrip(" "), "".join(segments[count:]))
        for count in range(1, len(segments))
    )
    return min(
        splits,
        key=lambda lines: max(canvas.measure_text_width(line, style) for line in lines),
        default=(label,),
    )
