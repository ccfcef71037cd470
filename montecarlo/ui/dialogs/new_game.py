"""The dialog for choosing a variant and a deal."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import batched

from montecarlo import analysis
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.games import GAMES, get_variants
from montecarlo.i18n import gettext, join_sentences, lazy_pgettext, pgettext
from montecarlo.records.format import parse_deal
from montecarlo.storage.attempts import Attempt, SaveSlot
from montecarlo.ui.dialogs import variant_buttons
from montecarlo.ui.state.deal_provider import BY_LEVEL
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.dialog import FlowDialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.keys import COMMAND, format_shortcut
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BUTTON_HEIGHT, IVORY, MUTED

_NAME_HEIGHT, _CAPTION_HEIGHT, _SECTION_GAP, _BUTTON_ROW_HEIGHT = 22, 28, 10, 46


class NewGameDialog(FlowDialog):
    title = lazy_pgettext("title", "New game")
    size = (720, 0)
    default_focus_key = "deal"

    def __init__(
        self,
        game: Game,
        services: Services,
        game_manager: GameManager,
        on_type_table: Callable[[Game], None],
    ) -> None:
        super().__init__()
        self._on_type_table = on_type_table
        self._services, self._game_manager = services, game_manager
        self._variants = get_variants(game.id)
        self._column_count = 2 if len(self._variants) > 3 else 1
        placeholder, self._error_text = gettext("Any number from 1 up"), ""
        self._number_field = TextField(
            "number",
            pgettext("text field", "Deal number"),
            placeholder,
            self._start_game,
            self._clear_error,
        )
        self._kind, self._is_compact = "", False
        self._select_variant(game)

    def _select_variant(self, game: Game) -> None:
        self._game, game_manager = game, self._game_manager
        self._kinds = self._list_kinds(game)
        if self._kind not in self._kinds:
            self._kind = game_manager.deals.get_kind(game)
        resume_entries = [
            ("resume", pgettext("button", "Resume your game"), SaveSlot(game.id)),
            (
                "resume opened",
                # Translators: A game that came from a file, a pasted record or the history.
                pgettext("button", "Resume the opened game"),
                SaveSlot(game.id, is_opened=True),
            ),
        ]
        self._resume_buttons = [
            Button(key, label, partial(game_manager.resume_attempt, attempt), "play")
            for key, label, save_slot in resume_entries
            if (attempt := game_manager.get_unfinished_attempt(save_slot))
            and attempt is not game_manager.current_attempt
        ]
        resume_height = (BUTTON_HEIGHT + theme.GAP) * bool(self._resume_buttons)
        self.footer_height = theme.GAP + resume_height + _BUTTON_ROW_HEIGHT

    def _list_kinds(self, game: Game) -> dict[str, tuple[str, str]]:
        """Return (label, description) for each kind of deal that `game` offers."""
        kinds: dict[str, tuple[str, str]] = {}
        if analysis.has_grades(game):
            level = self._game_manager.deals.compute_level(game)
            text = gettext(
                "Level {level} of {max_level}. "
                "Wins without help move it up, and losses move it down.",
                level=level,
                max_level=analysis.MAX_LEVEL,
            )
            # Translators: A kind of deal, beside Easy, Medium and Hard. Space is tight.
            kinds[BY_LEVEL] = gettext("My level"), text
        for difficulty, text in analysis.describe_difficulties(game).items():
            kinds[difficulty] = str(formatting.DIFFICULTY_LABELS[difficulty]), text
        return kinds

    def get_shortcuts(self) -> dict[str, Action]:
        return {f"{COMMAND}+N": self._start_game}

    def measure_content_height(self, canvas: Canvas, width: float, max_height: float) -> float:
        for is_compact in (False, True):
            self._is_compact = is_compact
            if (height := super().measure_content_height(canvas, width, max_height)) <= max_height:
                break
        return height

    def draw_body(self, canvas: Canvas, bounds: Box) -> Box:
        caption_box, bounds = bounds.split_top(_CAPTION_HEIGHT)
        widgets.draw_caption(canvas, str(self._game.name), caption_box)
        bounds = (self._draw_compact_variants if self._is_compact else self._draw_variants)(
            canvas, bounds
        )
        caption_box, bounds = bounds.split_top(_SECTION_GAP)[1].split_top(_CAPTION_HEIGHT)
        widgets.draw_caption(canvas, gettext("Kind of deal"), caption_box)
        if len(self._kinds) > 1:
            row, bounds = bounds.split_top(BUTTON_HEIGHT)
            labels = {kind: label for kind, (label, _) in self._kinds.items()}
            widgets.draw_option_group(
                canvas, row, "kind", gettext("Kind of deal"), labels, self._kind, self._select_kind
            )
        notes = [note for _, note in self._kinds.values()]
        bounds = _draw_note(canvas, bounds.split_top(5)[1], self._kinds[self._kind][1], notes)
        bounds = bounds.split_top(5 + _SECTION_GAP)[1]
        caption_box, bounds = bounds.split_top(_CAPTION_HEIGHT)
        widgets.draw_caption(canvas, gettext("Or a deal by its number"), caption_box)
        field_box, note_box = bounds.split_top(BUTTON_HEIGHT)[0].split_left(
            self._number_field.measure_width(canvas, min_width=250), 14
        )
        self._number_field.draw_field(canvas, field_box)
        # Translators: Describes the deal whose number the player has typed.
        numbered_note = gettext("That very shuffle, whether or not it can be won.")
        note = self._error_text or (
            numbered_note if self._number_field.text else str(self._game.deal_number_note)
        )
        height = canvas.measure_text_height(note, note_box.w, theme.SMALL)
        note_box = note_box._replace(y=note_box.y + max(note_box.h - height, 0) / 2, h=height)
        color = theme.CORAL if self._error_text else MUTED
        canvas.draw_paragraph(note, note_box, theme.SMALL, color)
        return bounds.split_top(max(height, BUTTON_HEIGHT), _SECTION_GAP)[1]

    def draw_footer(self, canvas: Canvas, box: Box) -> None:
        buttons = [
            Button(
                "type",
                # Translators: To enter a layout of cards with the keyboard.
                pgettext("button", "Type a table…"),
                lambda: self._on_type_table(self._game),
                "keyboard",
                gettext("A game from another program, or from real cards"),
            ),
            Button(
                "daily",
                pgettext("button", "Today's deal"),
                lambda: self._game_manager.open_daily_game(self._game, date.today()),
                "calendar",
            ),
            Button(
                "deal",
                # Translators: A verb: deal the cards of a new game.
                pgettext("new game button", "Deal"),
                self._start_game,
                "new",
                format_shortcut("Enter"),
                ButtonStyle.PRIMARY,
            ),
        ]
        row, resume_row = box.split_bottom(_BUTTON_ROW_HEIGHT, theme.GAP)
        if self._resume_buttons:
            widgets.draw_button_row(canvas, resume_row, self._resume_buttons)
        widgets.draw_button_row(canvas, row, buttons)

    def _draw_compact_variants(self, canvas: Canvas, bounds: Box) -> Box:
        """Draw the variants' names and the selected one's summary, and return the area below."""
        bounds = variant_buttons.draw_variant_buttons(
            canvas, bounds, self._game, lambda game_id: self._select_variant(GAMES[game_id])
        )
        summaries = [str(game.summary) for game in self._variants]
        return _draw_note(canvas, bounds, str(self._game.summary), summaries)

    def _draw_variants(self, canvas: Canvas, bounds: Box) -> Box:
        """Draw each variant with its summary, and return the area below."""
        for row_variants in batched(self._variants, self._column_count, strict=False):
            width = bounds.split_columns(self._column_count, 6)[0].w - 24
            summary_height = max(
                text_layout.measure_label_height(canvas, str(game.summary), width, theme.SMALL)
                for game in row_variants
            )
            row, bounds = bounds.split_top(_NAME_HEIGHT + summary_height + 15, 6)
            cells = row.split_columns(self._column_count, 6)
            for game, cell in zip(row_variants, cells, strict=False):
                self._draw_variant(canvas, cell, game)
        return bounds

    def _draw_variant(self, canvas: Canvas, box: Box, game: Game) -> None:
        name, is_selected = str(game.variant or game.name), game == self._game
        on_select = partial(self._select_variant, game)
        control = Control(
            game.id,
            ControlRole.OPTION,
            box,
            join_sentences(formatting.format_sentence(name), game.summary),
            on_select,
            "",
            "variant",
            is_selected,
        )
        text_color = widgets.draw_control(
            canvas, control, ButtonStyle.PRIMARY if is_selected else ButtonStyle.PLAIN
        )
        title_box, summary_box = box.inset(12, 6).split_top(_NAME_HEIGHT)
        canvas.draw_text(name, title_box, theme.LABEL, text_color, accessible=False)
        color = MUTED if text_color == IVORY else text_color
        text_layout.draw_label(canvas, summary_box, str(game.summary), theme.SMALL, color)

    def _select_kind(self, kind: str) -> None:
        self._number_field.clear_text()
        self._kind = kind

    def _clear_error(self) -> None:
        self._error_text = ""

    def _start_game(self) -> None:
        game = self._game
        if not self._number_field.text.strip():
            if len(self._kinds) > 1:
                self._game_manager.deals.set_kind(game, self._kind)
            self._game_manager.start_new_game(game)
            return
        try:
            deal = parse_deal(self._number_field.text, game)
        except ValueError as error:
            self._error_text = formatting.format_sentence(error)
            self._services.messages.announce_text(self._error_text)
        else:
            self._game_manager.start_attempt(Attempt(Session(game, deal)))


def _draw_note(canvas: Canvas, bounds: Box, note: str, alternatives: list[str]) -> Box:
    """Draw `note`, and return the area below the tallest of `alternatives`, which keeps still."""
    canvas.draw_paragraph(note, bounds, theme.SMALL, MUTED)
    heights = (canvas.measure_text_height(text, bounds.w, theme.SMALL) for text in alternatives)
    return bounds.split_top(max(heights))[1]
