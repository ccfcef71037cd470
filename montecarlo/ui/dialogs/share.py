"""The dialog for copying, pasting, saving and opening a game's record."""

import re
from collections.abc import Callable
from functools import partial
from math import inf

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, pgettext
from montecarlo.records.format import format_record
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.state.sharing import Sharing, get_default_record_path
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle
from montecarlo.ui.toolkit.dialog import FlowDialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.keys import COMMAND, format_shortcut
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, GAP, MUTED

_PREVIEW_LINE_COUNT = 5
_INTRO = lazy_gettext(
    "A record is a few lines of text that hold the deal and the moves. "
    "You can also open one by dropping its file on the window."
)


class ShareDialog(FlowDialog):
    title = lazy_pgettext("title", "Share")
    default_focus_key = "copy"

    def __init__(
        self, sharing: Sharing, messages: Messages, on_type_table: Callable[[Game], None]
    ) -> None:
        super().__init__()
        self._type_table = partial(on_type_table, sharing.session.game)
        self._sharing, self._messages = sharing, messages
        path, self._error_text = str(get_default_record_path(sharing.session)), ""
        self._path_field = TextField(
            "file name",
            pgettext("text field", "File name"),
            gettext("A file name"),
            self._save_record,
            self._clear_error,
            path,
        )
        self._uses_path_field = not sharing.file_dialogs.is_available
        self.size = (660, 500 if self._uses_path_field else 426)
        # An unnumbered deal lists its cards, which would reveal the face-down ones.
        # Translators: Stands for the list of cards in a record's preview, after "cards:".
        placeholder = gettext("the whole deck, not shown here")
        lines = re.sub(
            r"cards:.*\n( .*\n)*",
            lambda _: f"cards: {placeholder}\n",
            format_record(sharing.session),
        ).splitlines()
        self._preview_lines = (
            lines
            if len(lines) <= _PREVIEW_LINE_COUNT
            else [*lines[: _PREVIEW_LINE_COUNT - 1], "  …"]
        )

    def get_shortcuts(self) -> dict[str, Action]:
        return {
            f"{COMMAND}+C": self._sharing.copy_record,
            f"{COMMAND}+V": self._sharing.paste_record,
            f"{COMMAND}+S": self._save_record,
            f"{COMMAND}+O": self._open_record,
        }

    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        bounds = canvas.draw_paragraph(str(_INTRO), bounds, gap=14)
        preview_box, bounds = bounds.split_top(122, 12)
        canvas.draw_box(preview_box, theme.with_opacity(theme.BLACK, 0.3))
        for line, row in zip(
            self._preview_lines,
            preview_box.inset(14, 10).split_rows(_PREVIEW_LINE_COUNT),
            strict=False,
        ):
            canvas.draw_text(line, row, theme.SMALL, MUTED)
        row, bounds = bounds.split_top(BUTTON_HEIGHT, GAP)
        sharing, copy_deal_tooltip = (
            self._sharing,
            gettext("Without your moves, for a friend to try"),
        )
        buttons = [
            Button(
                "copy",
                pgettext("button", "Copy this game"),
                sharing.copy_record,
                "copy",
                format_shortcut("Ctrl+C"),
                ButtonStyle.PRIMARY,
            ),
            Button(
                "copy deal",
                pgettext("button", "Copy only the deal"),
                sharing.copy_deal,
                "deal",
                copy_deal_tooltip,
            ),
            Button(
                "paste",
                pgettext("button", "Paste a game"),
                sharing.paste_record,
                "paste",
                format_shortcut("Ctrl+V"),
            ),
        ]
        widgets.draw_button_row(canvas, row, buttons)
        row, bounds = bounds.split_top(BUTTON_HEIGHT, GAP)
        label = pgettext("button", "Type a table from another program, or from real cards…")
        widgets.draw_button_row(canvas, row, [Button("type", label, self._type_table, "keyboard")])
        labels = (
            (pgettext("button", "Save"), pgettext("button", "Open"))
            if self._uses_path_field
            else (pgettext("button", "Save to a file…"), pgettext("button", "Open a file…"))
        )
        buttons = [
            Button("save", labels[0], self._save_record, "save", format_shortcut("Ctrl+S")),
            Button("open", labels[1], self._open_record, "open", format_shortcut("Ctrl+O")),
        ]
        if self._uses_path_field:
            caption_box, bounds = bounds.split_top(GAP)[1].split_top(28)
            # Translators: Above the field for a file's name, and its Save and Open buttons.
            widgets.draw_caption(canvas, gettext("A file"), caption_box)
        row, bounds = bounds.split_top(BUTTON_HEIGHT, GAP)
        if self._uses_path_field:
            width = sum(widgets.measure_button_width(canvas, button) for button in buttons) + GAP
            row, field_box = row.split_right(max(width, 200), GAP)
            self._path_field.draw_field(canvas, field_box)
        widgets.draw_button_row(canvas, row, buttons)
        bounds = bounds.move_by(0, -GAP * (not self._error_text))
        return canvas.draw_paragraph(self._error_text, bounds, theme.SMALL, theme.CORAL)

    def _clear_error(self) -> None:
        self._error_text = ""

    def _open_record(self) -> None:
        if self._uses_path_field:
            self._sharing.open_file(self._path_field.text.strip())
        else:
            self._sharing.choose_file_to_open()

    def _save_record(self) -> None:
        if not self._uses_path_field:
            self._sharing.choose_save_file()
            return
        try:
            self._sharing.save_record(self._path_field.text)
        except RecordError as error:
            # Translators: {cause} is a whole clause, in lower case. Add no full stop.
            text = gettext("Not saved: {cause}", cause=error)
            self._error_text = formatting.format_sentence(text)
            self.scroll_offset = inf  # The error is at the end.
            self._messages.announce_text(self._error_text)
