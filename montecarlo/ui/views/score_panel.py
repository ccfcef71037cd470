"""The title, score, points, move count, clock, win probability and winnability indicator."""

from montecarlo import analysis
from montecarlo.analysis import Solvability
from montecarlo.engine.game import Game
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, pgettext, to_uppercase
from montecarlo.ui.table import formatting
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, LEFT, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, IVORY, MUTED, TextStyle

_LABEL_HEIGHT = 20
_NARROW_NAME_STYLE = theme.BANNER._replace(size=20, tracking=0.05)
# Translators: Under a percentage: about 22 letters.
_PROBABILITY_NOTE = lazy_gettext("chance of winning")
_SOLVABILITY_LABELS = {
    # Translators: These four say whether the game can still be won. About 16 letters.
    None: ("search", lazy_pgettext("indicator", "Checking…")),
    Solvability.WINNABLE: ("check", lazy_pgettext("indicator", "Winnable")),
    Solvability.UNWINNABLE: ("close", lazy_pgettext("indicator", "Not winnable")),
    Solvability.UNKNOWN: ("help", lazy_pgettext("indicator", "Too hard to tell")),
}


def measure_min_title_width(canvas: Canvas, game: Game, status: str, subtitle: str) -> float:
    lines = _get_first_line(game, status), subtitle
    return max(
        canvas.measure_text_width(to_uppercase(str(game.name)), _NARROW_NAME_STYLE) * 0.7,
        *(canvas.measure_text_width(line, theme.SMALL) * 0.8 for line in lines),
    )


def _get_first_line(game: Game, status: str) -> str:
    return " · ".join(filter(None, [str(game.variant), status]))


def draw_title(
    canvas: Canvas, box: Box, align: float, game: Game, status: str, subtitle: str
) -> None:
    first_line = _get_first_line(game, status)
    lines = list(filter(None, [first_line, subtitle]))
    is_one_line = canvas.measure_text_width(" · ".join(lines), theme.BODY) <= box.w
    name_box, remaining = box.split_top(32 if is_one_line or align != LEFT else 24)
    canvas.add_accessible_text(game.title, name_box)
    name, name_style = to_uppercase(str(game.name)), theme.BANNER
    if canvas.measure_text_width(name, name_style) > box.w:
        name_style = _fit_style(canvas, name, _NARROW_NAME_STYLE, box.w)
    text_layout.draw_label(canvas, name_box, name, name_style, BRASS, align)
    if align == LEFT and is_one_line:
        canvas.draw_text(" · ".join(lines), remaining.split_top(26)[0], color=MUTED)
        return
    if align != LEFT:
        divider_box, remaining = remaining.split_top(12, 3)
        widgets.draw_divider(canvas, divider_box.inset(10, 0))
    for text, row in zip(lines, remaining.split_rows(2), strict=False):
        style = _fit_style(canvas, text, theme.SMALL, row.w)
        canvas.draw_text(text, row, style, IVORY if text is first_line else MUTED, align)


def _fit_style(canvas: Canvas, text: str, style: TextStyle, width: float) -> TextStyle:
    """Return `style`, reduced by up to a third so that `text` fits `width`."""
    fraction = width / (canvas.measure_text_width(text, style) or 1)
    return style._replace(size=style.size * min(max(fraction, 2 / 3), 1))


def draw_counter(canvas: Canvas, name: str, value_text: str, box: Box) -> None:
    label_box, value_box = box.split_top(_LABEL_HEIGHT)
    canvas.add_accessible_text(f"{name} {value_text}", box)
    widgets.draw_caption(canvas, name, label_box, CENTER, accessible=False)
    _draw_tabular_digits(canvas, value_box, value_text)


def draw_score(canvas: Canvas, game: Game, score: int, box: Box) -> None:
    label_box, value_box = box.split_top(_LABEL_HEIGHT)
    score_text, maximum_text = str(score), f" / {game.max_score}"
    canvas.add_accessible_text(formatting.format_score(game, score), box)
    widgets.draw_caption(canvas, str(game.score_label), label_box, CENTER, accessible=False)
    score_width = canvas.measure_text_width(score_text, theme.STATISTIC)
    maximum_width = canvas.measure_text_width(maximum_text, theme.BODY)
    if score_width + maximum_width > box.w:
        maximum_text, maximum_width = "", 0
    score_box, maximum_box = Box.from_center(
        value_box.center, score_width + maximum_width, value_box.h
    ).split_left(score_width)
    canvas.draw_text(score_text, score_box, theme.STATISTIC, accessible=False)
    canvas.draw_text(maximum_text, maximum_box.move_by(0, 3.8), color=MUTED, accessible=False)


def get_clock_caption() -> str:
    # Translators: Above the time played: about 8 letters.
    return pgettext("counter", "Time")


def draw_clock_caption(canvas: Canvas, box: Box) -> Box:
    """Draw the caption, and return the box for the clock, which is redrawn every second."""
    label_box, value_box = box.split_top(_LABEL_HEIGHT)
    widgets.draw_caption(canvas, get_clock_caption(), label_box, CENTER)
    return value_box


def draw_clock(canvas: Canvas, box: Box, seconds: float) -> None:
    text = formatting.format_duration(seconds)
    canvas.add_accessible_text(text, box)
    _draw_tabular_digits(canvas, box, text)


def _draw_tabular_digits(canvas: Canvas, box: Box, text: str) -> None:
    """Draw each digit in a fixed-width cell, so a changing number is stable and reuses glyphs.

    Text that is too wide for `box` uses a smaller font.
    """
    zeros = "".join("0" if character.isdigit() else character for character in text)
    style = _fit_style(canvas, zeros, theme.STATISTIC, box.w - 6)
    widths = [canvas.measure_text_width(character, style) for character in zeros]
    remaining = Box.from_center(box.center, sum(widths), box.h)
    for character, width in zip(text, widths, strict=True):
        cell, remaining = remaining.split_left(width)
        canvas.draw_text(character, cell.inset(-3, 0), style, align=CENTER, accessible=False)


def draw_win_probability(canvas: Canvas, box: Box, table: Table) -> None:
    probabilities = table.win_probabilities
    percent_text = analysis.format_percent(probabilities.current) if probabilities else "–"
    value_box, note_box = box.split_rows(2)
    canvas.draw_text(percent_text, value_box, theme.HEADING, theme.GOLD, CENTER, accessible=False)
    text_layout.draw_label(canvas, note_box, str(_PROBABILITY_NOTE), theme.SMALL, MUTED, CENTER)
    if probabilities:
        canvas.add_accessible_text(
            formatting.describe_win_probabilities(table.game, table.position, probabilities), box
        )


def draw_solvability(
    canvas: Canvas, box: Box, table: Table, solvability: Solvability | None
) -> None:
    """Draw the indicator. "Not winnable" is in reverse video, so color is not the only cue."""
    icon, label = _SOLVABILITY_LABELS[solvability]
    text = str(label)
    value_box, note_box = box.split_rows(2)
    content_box = Box.from_center(
        value_box.center, min(canvas.measure_text_width(text, theme.LABEL) + 24, box.w), value_box.h
    )
    color = theme.SKY
    if solvability is Solvability.UNWINNABLE:
        canvas.draw_box(content_box.inset(-9, -1), theme.CORAL, radius=11)
        color = theme.INK
    canvas.draw_icon(icon, (content_box.x + 8, content_box.center[1]), 17, color)
    text_layout.draw_label(
        canvas, content_box.split_left(24)[1], text, theme.LABEL, color, accessible=True
    )
    note_box = note_box.move_by(0, 2)
    text_layout.draw_label(
        canvas, note_box, _get_solvability_note(table), theme.SMALL, MUTED, CENTER, accessible=True
    )


def _get_solvability_note(table: Table) -> str:
    return (
        # Translators: Under "Winnable": the check looks at what is hidden. About 22 letters.
        gettext("using the hidden tiles")
        if table.game.has_tiles
        else gettext("using the hidden cards")
    )


def measure_probability_width(canvas: Canvas) -> float:
    return canvas.measure_text_width(str(_PROBABILITY_NOTE), theme.SMALL)


def measure_solvability_width(canvas: Canvas, table: Table) -> float:
    """Return a width that holds every state of the indicator."""
    return max(
        canvas.measure_text_width(_get_solvability_note(table), theme.SMALL),
        *(
            canvas.measure_text_width(str(label), theme.LABEL) + 24
            for _, label in _SOLVABILITY_LABELS.values()
        ),
    )
