"""Asks before quitting while some changes are not saved."""

from montecarlo.i18n import gettext, lazy_pgettext, pgettext
from montecarlo.ui.state.save_monitor import SaveMonitor
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle
from montecarlo.ui.toolkit.dialog import FlowDialog
from montecarlo.ui.toolkit.geometry import Box


class ConfirmQuitDialog(FlowDialog):
    title = lazy_pgettext("title", "Quit without saving?")
    size = (520, 270)
    footer_height = theme.BUTTON_HEIGHT + theme.GAP
    default_focus_key = "stay"

    def __init__(self, monitor: SaveMonitor, on_stay: Action, on_quit: Action) -> None:
        super().__init__()
        self._monitor = monitor
        self._buttons = (
            Button("stay", pgettext("button", "Keep playing"), on_stay, style=ButtonStyle.PRIMARY),
            Button("quit", pgettext("button", "Quit anyway"), on_quit),
        )

    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        warning = gettext("If you quit now, whatever has not been saved may be lost.")
        bounds = canvas.draw_paragraph(warning, bounds, theme.BODY, theme.CORAL, gap=12)
        return canvas.draw_paragraph(self._monitor.status_text, bounds, theme.BODY)

    def draw_footer(self, canvas: Canvas, box: Box) -> None:
        widgets.draw_button_row(canvas, box, self._buttons)
