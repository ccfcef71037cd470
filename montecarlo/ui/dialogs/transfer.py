"""The dialog that exports and imports all stored data. Settings opens it."""

from montecarlo.i18n import gettext, lazy_pgettext, pgettext
from montecarlo.ui.state.transfer import BUSY_TEXT, Transfer, get_default_export_path
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Button
from montecarlo.ui.toolkit.dialog import FlowDialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, GAP

_PARAGRAPH_GAP = 14


class TransferDialog(FlowDialog):
    """Without native file dialogs, it has a field for the file's name."""

    title = lazy_pgettext("dialog title", "Take your games with you")
    default_focus_key = "export"

    def __init__(self, transfer: Transfer) -> None:
        super().__init__()
        self._transfer = transfer
        self._path_field: TextField | None = None
        if not transfer.file_dialogs.is_available:
            name, path = pgettext("text field", "File name"), str(get_default_export_path())
            # Enter does nothing, since it could mean either button.
            self._path_field = TextField("file name", name, name, lambda: None, lambda: None, path)
        self.size = (620, 350 if self._path_field else 300)
        self.footer_height = (BUTTON_HEIGHT + GAP) * (2 if self._path_field else 1)

    def draw_footer(self, canvas: Canvas, box: Box) -> None:
        row, field_box = box.split_bottom(BUTTON_HEIGHT, GAP)
        if self._path_field:
            self._path_field.draw_field(canvas, field_box)
        if self._transfer.is_busy:
            canvas.draw_text(str(BUSY_TEXT), row, theme.BODY, theme.BRASS, 0.5)
        else:
            widgets.draw_button_row(canvas, row, self._make_buttons())

    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        paragraphs = (
            gettext(
                "Exporting puts your results, games in progress, training and settings in one "
                "file, for another computer or for safe keeping."
            ),
            gettext(
                "Importing adds such a file to what is here. No result is lost or counted twice, "
                "and the settings that you chose here stay."
            ),
        )
        for text in paragraphs:
            bounds = canvas.draw_paragraph(text, bounds, gap=_PARAGRAPH_GAP)
        return bounds

    def _make_buttons(self) -> list[Button]:
        transfer = self._transfer
        if field := self._path_field:
            labels = pgettext("button", "Export"), pgettext("button", "Import")
            actions = (
                lambda: transfer.export_file(field.text),
                lambda: transfer.import_file(field.text.strip()),
            )
        else:
            labels = gettext("Export to a file…"), gettext("Import a file…")
            actions = transfer.choose_export_file, transfer.choose_import_file
        return [
            Button("export", labels[0], actions[0], "save"),
            Button("import", labels[1], actions[1], "open"),
        ]
