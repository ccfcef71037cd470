"""The dialog for typing in a table from another program, or from real cards."""

from functools import partial
from itertools import batched

from montecarlo.engine.game import Game
from montecarlo.engine.notation import DuplicateCardError, RecordError, add_missing_cards
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES, get_variants
from montecarlo.i18n import (
    format_labeled_value,
    gettext,
    join_items,
    join_sentences,
    lazy_gettext,
    lazy_pgettext,
    pgettext,
)
from montecarlo.records.layouts.forms import BASE_IDS, GAP, LABELS, PASS_LABEL, Form
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.state.sharing import Sharing
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import clipboard, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.keys import COMMAND
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, CORAL, IVORY, MUTED

_FIELD_HEIGHT, _FIELD_GAP, _MIN_LABEL_WIDTH, _OPTION_HEIGHT, _NOTE_HEIGHT = 34, 4, 112, 36, 44
_VARIANTS_PER_ROW = 4
# Every rank letter and suit, since a language's cards may show other letters than those typed.
_EXAMPLE_CODES = {"A♠": "AS", "10♥": "10H", "J♦": "JD", "Q♣": "QC", "K♥": "KH"}
# The labels of a record's lines are the same in every language, and are the fields' keys.
_FIELD_NAMES = {
    LABELS[Role.FREE_CELL]: lazy_pgettext("field name", "Free cells"),
    LABELS[Role.FOUNDATION]: lazy_pgettext("field name", "Foundations"),
    "Foundation": lazy_pgettext("field name", "Foundation"),
    LABELS[Role.WASTE]: lazy_pgettext("field name", "Waste"),
    LABELS[Role.STOCK]: lazy_pgettext("field name", "Stock"),
    # Translators: The number of the current pass through the stock.
    PASS_LABEL: lazy_pgettext("field name", "Pass"),
}
# For the lines of which a new deal is no example.
_PLACEHOLDERS = {
    LABELS[Role.FREE_CELL]: lazy_gettext("Any cards in the cells, such as {codes}", codes="7H KS"),
    # Translators: "Each" is each foundation.
    LABELS[Role.FOUNDATION]: lazy_gettext(
        "The top card of each, if any, such as {codes}", codes="3H AS"
    ),
    LABELS[Role.WASTE]: lazy_gettext("Any cards in the waste, with its top card last"),
    # Translators: In the empty field for the number of the pass through the stock.
    PASS_LABEL: lazy_gettext("1, unless the waste has been turned over"),
}


def _format_field_name(form: Form, key: str, line_number: int) -> str:
    if key in _FIELD_NAMES:
        return str(_FIELD_NAMES[key])
    if form.has_columns:
        return pgettext("field name", "Column {number}", number=line_number)
    return pgettext("field name", "Row {number}", number=line_number)


def _format_placeholder(key: str, example: str) -> str:
    return str(
        # Translators: {codes} are cards as they are typed, such as "7H KS".
        _PLACEHOLDERS.get(key) or gettext("Such as {codes}", codes=example.replace("T", "10"))
    )


def _format_instructions(form: Form) -> str:
    if form.has_hidden_columns:
        # Translators: The deepest card is under all the others. The brackets are round: ( ).
        order_text = gettext(
            "Type each column from its deepest card, with face-down cards in brackets."
        )
    elif form.has_columns:
        order_text = gettext("Type each column from its deepest card.")
    else:
        order_text = gettext("Type the rows as they look, with {code} for a gap.", code=GAP)
    examples = join_items(f"{card} = {code}" for card, code in _EXAMPLE_CODES.items())
    return join_sentences(
        order_text,
        # Translators: {examples} shows cards with the letters to type, such as "Q♣ = QC".
        gettext("Spell cards like this: {examples}.", examples=examples),
    )


class _LineField(TextField):
    """A field in which pasting several lines opens them as a whole table."""

    def __init__(
        self, key: str, name: str, example: str, dialog: TypeTableDialog, text: str
    ) -> None:
        placeholder = _format_placeholder(key, example)
        super().__init__(key, name, placeholder, dialog.open_table, dialog.save_draft, text)
        self.name, self._dialog = name, dialog

    def handle_chord(self, chord: str) -> bool:
        if chord == f"{COMMAND}+V" and "\n" in (text := clipboard.get_text()).strip():
            self._dialog.open_pasted_table(text)
            return True
        return super().handle_chord(chord)


class TypeTableDialog(Dialog):
    title = lazy_pgettext("title", "Type a table")
    size = (860, 744)
    is_form = True

    def __init__(self, game: Game, sharing: Sharing, messages: Messages) -> None:
        super().__init__()
        self._sharing, self._messages, self._initial_game = sharing, messages, game
        self._select_base_id(game.base_id if game.base_id in BASE_IDS else BASE_IDS[0])

    def _select_base_id(self, base_id: str) -> None:
        initial_game = self._initial_game
        self._select_game(initial_game.id if initial_game.base_id == base_id else base_id)

    def _select_game(self, game_id: str) -> None:
        self._form = Form(game := GAMES[game_id])
        self._error_text = self._error_key = ""
        self.scroll_offset = 0
        examples = self._form.format_lines(game.deal_cards(game.make_numbered_deal(1).cards))
        examples.pop(LABELS[Role.DISCARDS], None)
        draft = self._sharing.table_drafts.setdefault(game.base_id, {})
        self._fields = [
            _LineField(
                key, _format_field_name(self._form, key, number), text, self, draft.get(key, "")
            )
            for number, (key, text) in enumerate(examples.items(), 1)
        ]
        self.default_focus_key = self._fields[0].key

    def save_draft(self) -> None:
        self._error_text = self._error_key = ""
        draft = self._sharing.table_drafts[self._form.game.base_id]
        draft.update((field.key, field.text) for field in self._fields)

    def _clear_fields(self) -> None:
        for field in self._fields:
            field.clear_text()

    def open_table(self, *, should_solve: bool = True) -> None:
        """Open the typed table, or show the error with a field's name for each line number."""
        try:
            self._sharing.open_table(
                self._format_table(), self._form.game, should_solve=should_solve
            )
        except RecordError as error:
            self._show_field_error(error)

    def _show_field_error(self, error: RecordError) -> None:
        fields_by_line: dict[int | None, _LineField] = dict(enumerate(self._fields, 1))
        field, cause = fields_by_line.get(error.line_number), error.cause
        if isinstance(error, DuplicateCardError):
            name = fields_by_line[error.first_line_number].name
            # Translators: A clause in lower case. {field} is a field's name, such as "Column 1".
            cause = gettext(
                "{card} is given twice, first in “{field}”", card=error.card, field=name
            )
            cause = add_missing_cards(cause, error.missing_cards)
        self.requested_focus_key = self._error_key = field.key if field else ""
        self._show_error(format_labeled_value(field.name, cause) if field else str(cause))

    def _format_table(self) -> str:
        """Return a line for each field, blank if it is empty and optional, and then the game."""
        form, lines = self._form, []
        tableau = self._fields[: len(form.tableau_lines)]
        for index, field in enumerate(self._fields):
            is_needed = any(form.has_columns or later.text.strip() for later in tableau[index:])
            is_given = is_needed or field.text.strip() or field.key == LABELS[Role.STOCK]
            lines.append(f"{field.key}: {field.text}" if is_given else "")
        return "\n".join([*lines, f"game: {form.game.id}"])

    def open_pasted_table(self, text: str) -> None:
        try:
            self._sharing.open_table(text, self._form.game, should_solve=True)
        except RecordError as error:
            # Translators: {cause} is a whole clause, in lower case. Add no full stop.
            self._show_error(gettext("The pasted table was not opened: {cause}", cause=error))

    def _show_error(self, text: str) -> None:
        self._error_text = formatting.format_sentence(text)
        self._messages.announce_text(self._error_text)

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        form, game = self._form, self._form.game
        row, bounds = bounds.split_top(_OPTION_HEIGHT, theme.GAP)
        names = {base_id: str(GAMES[base_id].name) for base_id in BASE_IDS}
        widgets.draw_option_group(
            canvas,
            row,
            "game",
            pgettext("option group", "Game"),
            names,
            game.base_id,
            self._select_base_id,
            ControlRole.TAB,
        )
        variants = get_variants(game.id)
        for batch in batched(variants * (len(variants) > 1), _VARIANTS_PER_ROW, strict=False):
            row, bounds = bounds.split_top(_OPTION_HEIGHT, theme.GAP)
            options = {variant.id: str(variant.variant) for variant in batch}
            widgets.draw_option_group(
                canvas,
                row,
                "variant",
                pgettext("option group", "Variant"),
                options,
                game.id,
                self._select_game,
            )
        bounds = canvas.draw_paragraph(
            _format_instructions(form), bounds, theme.SMALL, gap=theme.GAP
        )
        button_row, bounds = bounds.split_bottom(BUTTON_HEIGHT)
        stock_text = gettext(
            "The stock starts with its next card. Name every card in play, face-down ones too."
        )
        note = self._error_text or stock_text * (Role.STOCK in form.roles)
        note_height = canvas.measure_text_height(note, bounds.w, theme.SMALL) + 5
        note_box, bounds = bounds.split_bottom(max(note_height, _NOTE_HEIGHT), theme.GAP)
        self._draw_fields(canvas, bounds)
        canvas.draw_paragraph(note, note_box, theme.SMALL, CORAL if self._error_text else MUTED)
        has_text = any(field.text.strip() for field in self._fields)
        buttons = [
            Button(
                "solve",
                pgettext("button", "Can it be won?"),
                self.open_table,
                "solve",
                style=ButtonStyle.PRIMARY,
            ),
            Button(
                "play",
                pgettext("button", "Just play it"),
                partial(self.open_table, should_solve=False),
                "play",
            ),
            Button("clear", pgettext("empty the fields", "Clear"), self._clear_fields, "close"),
        ]
        widgets.draw_button_row(
            canvas,
            button_row,
            [button if has_text else button._replace(action=None) for button in buttons],
        )

    def _draw_fields(self, canvas: Canvas, viewport: Box) -> None:
        height = len(self._fields) * (_FIELD_HEIGHT + _FIELD_GAP) - _FIELD_GAP
        name_width = max(
            canvas.measure_text_width(field.name, theme.LABEL) for field in self._fields
        )
        label_width = max(name_width + 12, _MIN_LABEL_WIDTH)
        with self.open_scroll_area(canvas, viewport, height) as bounds:
            for field, row in zip(
                self._fields, bounds.split_rows(len(self._fields), _FIELD_GAP), strict=True
            ):
                label_box, field_box = row.split_left(label_width)
                color = CORAL if field.key == self._error_key else IVORY
                canvas.draw_text(field.name, label_box, theme.LABEL, color, accessible=False)
                field.draw_field(canvas, field_box)
