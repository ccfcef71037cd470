"""Buttons, option groups, tabs and panels."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from montecarlo.i18n import LazyText, format_labeled_value, to_uppercase
from montecarlo.ui.toolkit import text_layout, theme
from montecarlo.ui.toolkit.canvas import CENTER, LEFT, Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, BRASS, IVORY, TRANSPARENT, Color, with_opacity

_ICON_SIZE, _ICON_GAP, _PADDING = 19, 7, 12
_OPTION_GAP, _OPTION_PADDING = 6, 5
_BADGE_HEIGHT, _MIN_STACKED_WIDTH = 19, 36
_MIN_PADDING = 5  # Only a stacked label that cannot shrink further has less.


def draw_control(
    canvas: Canvas, control: Control, style: ButtonStyle, radius: float = theme.CORNER_RADIUS
) -> Color:
    """Add `control`, draw its background and focus ring, and return the color for its text."""
    canvas.add_control(control)
    focus_state = canvas.focus_state
    is_hovered = focus_state.hovered == control.key
    is_pressed = is_hovered and focus_state.pressed == control.key
    if not control.action:
        fill, border, text_color = (
            TRANSPARENT,
            with_opacity(IVORY, 0.1 * (style is not ButtonStyle.QUIET)),
            theme.DISABLED,
        )
    elif style is ButtonStyle.PRIMARY:
        fill = theme.DEEP_BRASS if is_pressed else theme.BRIGHT_BRASS if is_hovered else BRASS
        border, text_color = theme.BRIGHT_BRASS, theme.INK
    elif is_hovered:
        fill, border = with_opacity(BLACK, 0.55 if is_pressed else 0.14), BRASS
        text_color = BRASS if is_pressed else IVORY
    elif style is ButtonStyle.QUIET:
        fill, border, text_color = TRANSPARENT, TRANSPARENT, IVORY
    else:
        fill, border, text_color = with_opacity(BLACK, 0.28), with_opacity(BRASS, 0.42), IVORY
    if fill[3] or border[3]:
        canvas.draw_box(control.box, fill, border, radius)
    if focus_state.is_focus_visible and focus_state.focused == control.key:
        canvas.draw_box(control.box.inset(-3.5), TRANSPARENT, IVORY, radius + 3, line_width=2)
    return text_color


def measure_button_width(canvas: Canvas, button: Button) -> float:
    return (
        canvas.measure_text_width(button.label, theme.LABEL)
        + 2 * _PADDING
        + bool(button.icon) * (_ICON_SIZE + _ICON_GAP)
    )


def draw_button(
    canvas: Canvas, box: Box, button: Button, *, stacked_label: str | None = None
) -> None:
    """Draw `button`. A `stacked_label` goes under the icon instead; "" draws only the icon.

    A label that is too wide displaces the icon and wraps. If even that fails, it joins the tooltip.
    """
    is_stacked = stacked_label is not None
    label, style, bounds = button.label, theme.LABEL, box.inset(_MIN_PADDING, 0)
    icon_width = bool(button.icon) * (_ICON_SIZE + _ICON_GAP)
    if stacked_label is not None:
        label, style, bounds, icon_width = stacked_label, theme.SMALL, box.inset(2, 0), 0
    fits_with_icon = text_layout.fits_line(canvas, label, style, bounds.w - icon_width)
    tooltip = button.tooltip
    if button.icon and not (fits_with_icon or text_layout.fits_box(canvas, bounds, label, style)):
        label, is_stacked, fits_with_icon = "", True, True
        tooltip = _join_label(button.label, tooltip)
    label_height: float = text_layout.LINE_HEIGHT * bool(label)
    if is_stacked and not fits_with_icon:
        label_height = text_layout.measure_label_height(canvas, label, bounds.w, style)
        fits_with_icon = box.h - label_height >= _ICON_SIZE + 8
    control = Control(button.key, ControlRole.BUTTON, box, button.label, button.action, tooltip)
    text_color = draw_control(canvas, control, button.style)
    icon_color = BRASS if text_color == IVORY else text_color
    if not fits_with_icon:
        text_layout.draw_label(canvas, bounds, label, style, text_color, CENTER)
    elif is_stacked:
        label_box, upper_box = bounds.inset(0, 4).split_bottom(label_height)
        canvas.draw_icon(button.icon, upper_box.center, _ICON_SIZE + 1, icon_color)
        if label_height == text_layout.LINE_HEIGHT:
            style = canvas.fit_text(label, box.w - 2 * _MIN_PADDING, style)[1]
        text_layout.draw_label(canvas, label_box, label, style, text_color, CENTER)
    else:
        if button.style is not ButtonStyle.QUIET:
            width = min(canvas.measure_text_width(label, style) + icon_width, bounds.w)
            bounds = Box.from_center(bounds.center, width, bounds.h)
        icon_box, label_box = bounds.split_left(icon_width)
        if button.icon:
            center = icon_box.x + _ICON_SIZE / 2, icon_box.center[1]
            canvas.draw_icon(button.icon, center, _ICON_SIZE, icon_color)
        canvas.draw_text(label, label_box, style, text_color, accessible=False)


def _join_label(label: str, value: str) -> str:
    return format_labeled_value(label, value) if value else label


def draw_badge(canvas: Canvas, button: Button) -> None:
    """Draw a small warning button at the middle of the window's top edge."""
    width = canvas.measure_text_width(button.label, theme.CAPTION) + 2 * _PADDING
    box = Box(canvas.window.center[0] - width / 2, 0, width, _BADGE_HEIGHT)
    control = Control(button.key, ControlRole.BUTTON, box, button.label, button.action)
    draw_control(canvas, control, ButtonStyle.QUIET)
    canvas.draw_box(
        box.inset(0, -theme.CORNER_RADIUS / 2).move_by(0, -theme.CORNER_RADIUS / 2), theme.CORAL
    )
    canvas.draw_text(button.label, box, theme.CAPTION, theme.INK, CENTER, accessible=False)


def wrap_buttons(canvas: Canvas, buttons: Sequence[Button], width: float) -> list[list[Button]]:
    """Split `buttons` into rows that fit `width`."""
    rows: list[list[Button]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        if (
            row
            and sum(measure_button_width(canvas, row_button) + theme.GAP for row_button in row)
            <= width + theme.GAP
        ):
            rows[-1] = row
        else:
            rows.append([button])
    return rows


def draw_button_row(canvas: Canvas, box: Box, buttons: Sequence[Button]) -> None:
    """Draw `buttons` side by side, in widths that follow their labels."""
    draw_button_group(canvas, split_for_buttons(canvas, box, buttons), buttons)


def draw_button_group(canvas: Canvas, boxes: Sequence[Box], buttons: Sequence[Button]) -> None:
    """Draw `buttons` in `boxes`. If one label displaces its icon, all labels do."""
    pairs = list(zip(boxes, buttons, strict=True))
    shows_icons = all(_fits_icon_and_label(canvas, box, button) for box, button in pairs)
    for box, button in pairs:
        label_box = box.inset(_MIN_PADDING, 0)
        keeps_icon = shows_icons or not (
            button.label and text_layout.fits_box(canvas, label_box, button.label, theme.LABEL)
        )
        draw_button(canvas, box, button if keeps_icon else button._replace(icon=""))


def _fits_icon_and_label(canvas: Canvas, box: Box, button: Button) -> bool:
    """Return whether `box` holds the button's icon, if any, beside its label."""
    width = box.w - 2 * _MIN_PADDING - _ICON_SIZE - _ICON_GAP
    return not button.icon or text_layout.fits_line(canvas, button.label, theme.LABEL, width)


def split_for_buttons(
    canvas: Canvas,
    box: Box,
    buttons: Sequence[Button],
    gap: float = theme.GAP,
    shares: Sequence[float] = (),
) -> list[Box]:
    """Split `box` among `buttons`: by `shares`, if those fit with the least padding."""
    widths = [
        measure_button_width(canvas, button) - _PADDING * 1.5 * bool(shares) for button in buttons
    ]
    min_widths = (
        max(text_layout.measure_min_width(canvas, button.label, theme.LABEL) + _PADDING, box.h)
        for button in buttons
    )
    return text_layout.split_columns(box, widths, min_widths, gap, shares)


def split_for_stacked_labels(
    canvas: Canvas, box: Box, labels: Sequence[str], gap: float, shares: Sequence[float] = ()
) -> list[Box]:
    """Split `box` among buttons with `labels` under their icons: by `shares`, if those fit."""
    style = theme.SMALL._replace(size=theme.SMALL.size - 1)
    widths = [canvas.measure_text_width(label, style) + 4 for label in labels]
    min_widths = (
        max(text_layout.measure_min_width(canvas, label, theme.SMALL) + 4, _MIN_STACKED_WIDTH)
        for label in labels
    )
    widths = [max(width, _MIN_STACKED_WIDTH) for width in widths]
    return text_layout.split_columns(box, widths, min_widths, gap, shares)


def make_option_key(group_key: str, value: object) -> str:
    return f"{group_key}: {value}"


def draw_option_group[T](
    canvas: Canvas,
    box: Box,
    key: str,
    name: str,
    options: Mapping[T, str | LazyText],
    selected_value: T,
    on_select: Callable[[T], object],
    role: ControlRole = ControlRole.OPTION,
    icons: Mapping[T, str] | None = None,
) -> None:
    """Draw a row of `options`, which maps values to labels. Tabs show `icons`, not `name`."""
    labels = {value: str(label) for value, label in options.items()}
    icons = icons or {}
    margins = {
        label: (value in icons) * (_ICON_SIZE + _ICON_GAP) + 2 * _OPTION_PADDING
        for value, label in labels.items()
    }
    widths = [
        canvas.measure_text_width(label, theme.LABEL) + margins[label] for label in labels.values()
    ]
    min_widths = (
        text_layout.measure_min_width(canvas, label, theme.LABEL) + margins[label]
        for label in labels.values()
    )
    boxes = text_layout.split_columns(box, widths, min_widths, _OPTION_GAP, [1] * len(labels))
    for (value, label), option_box in zip(labels.items(), boxes, strict=True):
        is_tab = role is ControlRole.TAB
        control = Control(
            make_option_key(key, value),
            role,
            option_box,
            label if is_tab else _join_label(name, label),
            partial(on_select, value),
            group=key,
            is_selected=value == selected_value,
        )
        if is_tab:
            _draw_tab(canvas, control, icons.get(value, ""))
        else:
            draw_option(canvas, control, label)


def draw_option(canvas: Canvas, control: Control, label: str) -> None:
    """Draw one option of a group. The selected one is filled, so color is not the only cue."""
    style = ButtonStyle.PRIMARY if control.is_selected else ButtonStyle.PLAIN
    text_color = draw_control(canvas, control, style)
    label_box = control.box.inset(_OPTION_PADDING, 0)
    text_layout.draw_label(canvas, label_box, label, theme.LABEL, text_color, CENTER)


def _draw_tab(canvas: Canvas, control: Control, icon: str) -> None:
    """Draw a tab. The selected one is underlined, so color is not the only cue."""
    draw_control(canvas, control, ButtonStyle.QUIET)
    color = BRASS if control.is_selected else theme.MUTED
    if control.is_selected:
        canvas.draw_box(control.box.inset(8, 0).split_bottom(3)[0], BRASS, radius=1.5)
    label_box = control.box.inset(_OPTION_PADDING, 2)
    if icon:
        width = canvas.measure_text_width(control.label, theme.LABEL) + _ICON_SIZE + _ICON_GAP
        content_box = Box.from_center(label_box.center, min(width, label_box.w), label_box.h)
        icon_box, label_box = content_box.split_left(_ICON_SIZE, _ICON_GAP)
        canvas.draw_icon(icon, icon_box.center, _ICON_SIZE, color)
    text_layout.draw_label(canvas, label_box, control.label, theme.LABEL, color, CENTER)


def draw_panel(canvas: Canvas, box: Box, border: Color = BRASS, *, ornate: bool = False) -> None:
    canvas.draw_box(
        box, canvas.felt.panel, with_opacity(border, 0.85 if ornate else 0.55), radius=10
    )
    if ornate:
        inner_box = box.inset(5)
        for line_box in (
            inner_box.inset(8, 0).split_top(1)[0],
            inner_box.inset(8, 0).split_bottom(1)[0],
        ):
            canvas.fill_box(line_box, with_opacity(border, 0.3))


def draw_divider(canvas: Canvas, box: Box) -> None:
    """Draw an ornamental horizontal line through the middle of `box`."""
    x, y = box.center
    for left in (box.x, x + 11):
        canvas.fill_box(Box(left, y - 0.5, box.w / 2 - 11, 1), with_opacity(BRASS, 0.5))
    canvas.draw_icon("lozenge", (x, y), 11, BRASS)


def draw_caption(
    canvas: Canvas, text: str, box: Box, align: float = LEFT, *, accessible: bool = True
) -> None:
    if accessible:
        canvas.add_accessible_text(text, box)
    text_layout.draw_label(canvas, box, to_uppercase(text), theme.CAPTION, BRASS, align)


def draw_tooltip(canvas: Canvas, control: Control) -> None:
    width = min(canvas.measure_text_width(control.tooltip, theme.SMALL) + 1, 300)
    height = canvas.measure_text_height(control.tooltip, width, theme.SMALL) + 12
    window = canvas.window.inset(6)
    x = min(max(control.box.center[0] - width / 2 - 10, window.x), window.right - width - 20)
    y = control.box.bottom + 6
    box = Box(
        x, y if y + height < window.bottom else control.box.y - height - 6, width + 20, height
    )
    canvas.draw_box(box, IVORY, radius=6)
    canvas.draw_paragraph(control.tooltip, box.inset(10, 6), theme.SMALL, theme.INK)
