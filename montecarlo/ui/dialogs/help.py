"""The help dialog: each variant's illustrated rules, strategy, keyboard shortcuts and credits."""

from collections import defaultdict
from pathlib import Path

from montecarlo.engine.game import Family, Game
from montecarlo.games import GAMES
from montecarlo.i18n import (
    format_labeled_value,
    join_sentences,
    lazy_gettext,
    lazy_pgettext,
    pgettext,
)
from montecarlo.storage.settings import Settings
from montecarlo.ui.dialogs import help_strategy, help_text, thumbnail, variant_buttons
from montecarlo.ui.table import formatting
from montecarlo.ui.table.examples import get_examples
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, RIGHT, Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.controls import ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BRASS, MUTED

_MIN_KEY_ROW_GAP, _KEYS_WIDTH = 5, 230
_MIN_EXAMPLES_HEIGHT, _MAX_EXAMPLES_HEIGHT = 250, 330
# Translators: To be played off is to leave the tableau, usually for a foundation.
_MARKERS_TEXT = lazy_gettext(
    "A gold dot marks a card that can be built on another, and a triangle one that can be played "
    "off. Settings can hide these marks."
)


class HelpDialog(Dialog):
    title = lazy_pgettext("title", "Help")
    size = (760, 744)
    default_focus_key = widgets.make_option_key("page", "rules")

    def __init__(
        self,
        game: Game,
        settings: Settings,
        data_directory: Path,
        key_descriptions: list[tuple[str, str]],
    ) -> None:
        """`key_descriptions` holds (key chords, description) pairs."""
        super().__init__()
        self._game = game
        self._settings = settings
        self._data_directory = data_directory
        self._key_descriptions = key_descriptions
        self._page = "rules"
        # Each example has its own card size.
        self._art_by_example = defaultdict[int, CardArt](CardArt)

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        pages = {
            "rules": (pgettext("tab", "Rules"), self._draw_rules_page),
            "strategy": (pgettext("tab", "Strategy"), self._draw_strategy_page),
            # Translators: The keyboard shortcuts.
            "keys": (pgettext("tab", "Keys"), self._draw_keys_page),
            "about": (pgettext("tab", "About"), self._draw_about_page),
        }
        if not self._game.has_lessons:
            del pages["strategy"]
        tabs_box, bounds = bounds.split_top(38, 16)
        labels = {key: name for key, (name, _) in pages.items()}
        widgets.draw_option_group(
            canvas,
            tabs_box,
            "page",
            pgettext("option group", "Page"),
            labels,
            self._page,
            self._show_page,
            ControlRole.TAB,
        )
        pages[self._page][1](canvas, bounds)

    def _show_page(self, page: str) -> None:
        self._page, self.scroll_offset = page, 0

    def _show_variant(self, game_id: str) -> None:
        self._game, self.scroll_offset = GAMES[game_id], 0

    def _draw_rules_page(self, canvas: Canvas, bounds: Box) -> None:
        game = self._game
        viewport = self._draw_variant_header(canvas, bounds)
        paragraphs = [*game.help_paragraphs]
        if game.family is Family.BUILDING and self._settings.get_marks(game) == "always":
            paragraphs.append(str(_MARKERS_TEXT))
        notes = join_sentences(
            formatting.format_sentence(game.difficulty), help_text.format_win_rate(game)
        )
        text_height = sum(
            canvas.measure_text_height(paragraph, viewport.w) + 9 for paragraph in paragraphs
        )
        text_height += canvas.measure_text_height(notes, viewport.w, theme.SMALL) + 14
        examples_height = min(
            max(viewport.h - text_height, _MIN_EXAMPLES_HEIGHT), _MAX_EXAMPLES_HEIGHT
        )
        with self.open_scroll_area(
            canvas, viewport, max(viewport.h, examples_height + text_height - 1)
        ) as bounds:
            examples_box, bounds = bounds.split_top(examples_height, 12)
            self._draw_examples(canvas, examples_box)
            for paragraph in paragraphs:
                bounds = canvas.draw_paragraph(paragraph, bounds, gap=9)
            canvas.draw_paragraph(notes, bounds, theme.SMALL, BRASS)

    def _draw_examples(self, canvas: Canvas, bounds: Box) -> None:
        game, settings = self._game, self._settings
        examples = get_examples(game)
        columns = bounds.split_columns(len(examples), 10)
        caption_height = 7 + max(
            text_layout.measure_label_height(canvas, example.caption, columns[0].w, theme.SMALL)
            for example in examples
        )
        for index, column in enumerate(columns):
            position, arrows, caption, close_up = examples[index]
            # Large print helps small, separate cards, but is illegible where they overlap.
            example_settings = settings if close_up else settings._replace(faces="large print")
            art = self._art_by_example[index]
            caption_box, box = column.split_bottom(caption_height, 2)
            thumbnail.draw_thumbnail(
                canvas, box, game, position, art, example_settings, arrows, close_up=close_up
            )
            text_layout.draw_label(
                canvas, caption_box, caption, theme.SMALL, MUTED, CENTER, accessible=True
            )

    def _draw_variant_header(self, canvas: Canvas, bounds: Box) -> Box:
        """Draw the variant buttons, or the name of a game that has none. Return the area below."""
        game = self._game
        if not game.variant:
            return canvas.draw_paragraph(str(game.name), bounds, theme.HEADING, BRASS, gap=10)
        return variant_buttons.draw_variant_buttons(canvas, bounds, game, self._show_variant)

    def _draw_strategy_page(self, canvas: Canvas, bounds: Box) -> None:
        viewport = self._draw_variant_header(canvas, bounds)
        with self.open_scroll_area(
            canvas, viewport, help_strategy.measure_page_height(canvas, viewport.w, self._game)
        ) as content_box:
            help_strategy.draw_page(canvas, content_box, viewport, self._game)

    def _draw_keys_page(self, canvas: Canvas, bounds: Box) -> None:
        text_width = bounds.w - _KEYS_WIDTH - 24
        heights = [
            max(
                text_layout.measure_label_height(canvas, keys, _KEYS_WIDTH, theme.LABEL),
                text_layout.measure_label_height(canvas, description, text_width, theme.BODY),
            )
            + _MIN_KEY_ROW_GAP
            for keys, description in self._key_descriptions
        ]
        spare_height = max(bounds.h - sum(heights), 0) / len(heights)
        with self.open_scroll_area(canvas, bounds, max(bounds.h, sum(heights))) as remaining:
            for (keys, description), height in zip(self._key_descriptions, heights, strict=True):
                row, remaining = remaining.split_top(height + spare_height)
                keys_box, description_box = row.split_left(_KEYS_WIDTH, 24)
                canvas.add_accessible_text(format_labeled_value(keys, description), row)
                text_layout.draw_label(canvas, keys_box, keys, theme.LABEL, BRASS, RIGHT)
                text_layout.draw_label(canvas, description_box, description, theme.BODY)

    def _draw_about_page(self, canvas: Canvas, bounds: Box) -> None:
        sections = help_text.list_about_sections(self._game, self._data_directory)

        def draw_sections(canvas: Canvas, bounds: Box) -> Box:
            for heading, text in sections:
                bounds = canvas.draw_paragraph(heading, bounds, theme.HEADING, BRASS, gap=2)
                bounds = canvas.draw_paragraph(text, bounds, gap=15)
            return bounds.move_by(0, -15)

        self.draw_flow(canvas, bounds, draw_sections)
