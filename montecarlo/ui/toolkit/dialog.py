"""The base class of modal dialogs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from montecarlo.i18n import LazyText, pgettext
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Control
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.toolkit.keys import format_shortcut
from montecarlo.ui.toolkit.theme import BRASS, with_opacity

_MARGIN, _FOCUS_RING_MARGIN = 12, 4
_PADDING, _FRAME_HEIGHT = 26, 96  # At each side of the content, and above and below it in all.


class Dialog(ABC):
    title: str | LazyText
    size: tuple[float, float]  # Preferred size. In a short window, the content scrolls or reflows.
    is_form = False  # If true, Enter in a text field moves to the next control.
    default_focus_key = "close"
    requested_focus_key = ""  # A control to focus and scroll into view, once.
    needs_redraw = False  # True if it ran out of time to render some images in this frame.

    def __init__(self) -> None:
        self.scroll_offset = 0.0
        self.scrollbar_box: Box | None = None  # The scroll bar's hit area, in the window's units.
        self._content_height, self.zoom = 0.0, 1.0

    @abstractmethod
    def draw_content(self, canvas: Canvas, bounds: Box) -> None: ...

    def measure_content_height(self, canvas: Canvas, width: float, max_height: float) -> float:
        """Return the height that the content needs, if the dialog should grow to hold it."""
        return 0

    def get_shortcuts(self) -> dict[str, Action]:
        """Return the dialog's actions by key chord."""
        return {}

    def make_header_button(self) -> Button | None:
        """Return a button to show beside the title, if any."""
        return None

    def draw_dialog(self, canvas: Canvas, close: Action) -> None:
        with canvas.use_exact_colors():
            canvas.fill_box(canvas.window, with_opacity(theme.BLACK, 0.55))
        min_width = min(self.size[0] + 2 * _MARGIN, theme.MIN_WINDOW_SIDE)
        self.zoom = min(canvas.window.w / min_width, 1)
        canvas = canvas.with_zoom(self.zoom)
        max_box = canvas.window.inset(_MARGIN)
        width = min(self.size[0], max_box.w)
        content_height = self.measure_content_height(
            canvas, width - 2 * _PADDING, max_box.h - _FRAME_HEIGHT
        )
        height = min(max(self.size[1], content_height + _FRAME_HEIGHT), max_box.h)
        box = Box.from_center(max_box.center, width, height)
        widgets.draw_panel(canvas, box, ornate=True)
        header, bounds = box.inset(_PADDING, 20).split_top(40, 12)
        close_box, title_box = header.split_right(header.h, 12)
        header_button, header_button_box = self.make_header_button(), None
        if header_button:
            width = min(widgets.measure_button_width(canvas, header_button), title_box.w * 0.6)
            header_button_box, title_box = title_box.split_right(width, 12)
        title = str(self.title)
        fits_title = canvas.fit_text(title, title_box.w, theme.TITLE)[0] == title
        canvas.draw_text(title, title_box, theme.TITLE if fits_title else theme.HEADING, BRASS)
        self.draw_content(canvas, bounds._replace(h=bounds.h - 4))
        if header_button and header_button_box:  # After the content, in the Tab order.
            widgets.draw_button(canvas, header_button_box, header_button)
        label, tooltip = pgettext("button", "Close"), format_shortcut("Esc")
        button = Button("close", label, close, "close", tooltip, ButtonStyle.QUIET)
        widgets.draw_button(canvas, close_box, button, stacked_label="")

    def handle_scroll(self, notches: float) -> None:
        self.scroll_offset += notches * theme.SCROLL_STEP

    def drag_scrollbar(self, point: Point) -> None:
        if self.scrollbar_box:
            fraction = (point[1] - self.scrollbar_box.y) / self.scrollbar_box.h
            self.scroll_offset = (
                fraction * self._content_height - self.scrollbar_box.h / self.zoom / 2
            )

    def scroll_into_view(self, control: Control) -> None:
        if viewport := control.viewport:
            box = control.box.inset(0, -36)
            overflow = max(box.bottom - viewport.bottom, 0) - max(viewport.y - box.y, 0)
            self.scroll_offset += overflow / self.zoom

    def draw_flow(self, canvas: Canvas, bounds: Box, draw: Callable[[Canvas, Box], Box]) -> None:
        """Call `draw`, which fills a box from the top and returns the rest. Scroll if need be."""
        with self.open_page_area(canvas, bounds, canvas.measure_flow_height(draw, bounds.w)) as box:
            draw(canvas, box)

    @contextmanager
    def open_page_area(self, canvas: Canvas, bounds: Box, min_height: float) -> Iterator[Box]:
        """Yield `bounds`, or a scrolled box of `min_height` if `bounds` is shorter than that."""
        viewport = bounds.inset(0, -_FOCUS_RING_MARGIN)
        height = max(viewport.h, min_height + 2 * _FOCUS_RING_MARGIN)
        with self.open_scroll_area(canvas, viewport, height) as content_box:
            yield content_box.inset(0, _FOCUS_RING_MARGIN)

    @contextmanager
    def open_scroll_area(
        self, canvas: Canvas, viewport: Box, content_height: float
    ) -> Iterator[Box]:
        """Draw a scroll bar if needed, clip to `viewport`, and yield the scrolled content's box."""
        self.scroll_offset = max(min(self.scroll_offset, content_height - viewport.h), 0)
        self._content_height = content_height
        scrollbar_box = Box(viewport.right + 2, viewport.y, 22, viewport.h).scale_by(self.zoom)
        self.scrollbar_box = scrollbar_box if content_height > viewport.h else None
        if self.scrollbar_box:
            visible_fraction = viewport.h / content_height
            thumb = Box(
                viewport.right + 9,
                viewport.y + self.scroll_offset * visible_fraction,
                8,
                viewport.h * visible_fraction,
            )
            canvas.draw_box(
                Box(thumb.x, viewport.y, thumb.w, viewport.h),
                with_opacity(theme.IVORY, 0.1),
                radius=4,
            )
            canvas.draw_box(thumb, BRASS, radius=4)
        with canvas.clip_to(viewport.inset(-6, 0)):
            yield Box(viewport.x, viewport.y - self.scroll_offset, viewport.w, content_height)


class FlowDialog(Dialog):
    """A body above an optional footer. It grows to hold the body, which then scrolls."""

    footer_height: float = 0  # With the gap above the footer.

    @abstractmethod
    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        """Draw at the top of `bounds`, and return the area below."""

    def draw_footer(self, canvas: Canvas, box: Box) -> None:
        """Draw the controls that never scroll."""

    def measure_content_height(self, canvas: Canvas, width: float, max_height: float) -> float:
        self._body_height = canvas.measure_flow_height(self.draw_body, width)
        return self._body_height + self.footer_height

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        footer, bounds = bounds.split_bottom(self.footer_height)
        with self.open_page_area(canvas, bounds, self._body_height - 1e-6) as body_box:
            self.draw_body(canvas, body_box)
        self.draw_footer(canvas, footer.split_top(theme.GAP)[1])
