"""The settings dialog. Changes apply immediately."""

from functools import partial

from montecarlo.engine.cards import ACE, JACK, KING, QUEEN, Card
from montecarlo.engine.game import Game
from montecarlo.games import DEFAULT_GAME
from montecarlo.i18n import gettext, lazy_pgettext
from montecarlo.storage.settings import ENGLISH_COURT_LETTERS, Option, Page
from montecarlo.ui.dialogs.settings_language import draw_language_page
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.setting_scope import get_applicable_options
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.controls import Action, Button, ControlRole
from montecarlo.ui.toolkit.court_letters import get_local_court_letters
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import get_card_size

_PAGE_LABELS = {
    Page.CARDS: lazy_pgettext("settings page", "Cards"),
    Page.WINDOW: lazy_pgettext("settings page", "Window"),
    # Translators: A noun: clicks, animation and sound.
    Page.PLAY: lazy_pgettext("settings page", "Play"),
    # Translators: Optional assistance, such as marks on the cards that can move.
    Page.AIDS: lazy_pgettext("settings page", "Aids"),
    Page.LANGUAGE: lazy_pgettext("settings page", "Language"),
}
_PAGE_ICONS = {Page.LANGUAGE: "globe"}  # For a player who cannot read the current language.
_ROW_HEIGHT, _ROW_GAP = 46, 6
_PREVIEW_HEIGHT = 120
_SAMPLE_CARDS = (Card(ACE, "S"), Card(KING, "H"), Card(7, "C"), Card(QUEEN, "D"), Card(JACK, "S"))
_SAMPLE_TILES = (Card(1, "B"), Card(5, "O"), Card(3, "M"), Card(1, "G"), Card(1, "F"))


class SettingsDialog(Dialog):
    title = lazy_pgettext("title", "Settings")
    size = (680, 470)
    default_focus_key = widgets.make_option_key("page", Page.CARDS)

    def __init__(
        self, game: Game, services: Services, game_manager: GameManager, on_transfer: Action
    ) -> None:
        super().__init__()
        self._services, self._game_manager = services, game_manager
        self._on_transfer = on_transfer
        self._art = CardArt()
        self._applicable_options = get_applicable_options(game)
        self._sample_cards = _SAMPLE_TILES if game.has_tiles else _SAMPLE_CARDS
        self._page = Page.CARDS

    def make_header_button(self) -> Button:
        # Translators: A button beside the title "Settings". Space is tight.
        label = gettext("Export and import…")
        return Button("transfer", label, self._on_transfer, "save")

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        page = self._page
        tabs_box, bounds = bounds.split_top(38, 10)
        widgets.draw_option_group(
            canvas,
            tabs_box,
            "page",
            "",
            _PAGE_LABELS,
            page,
            self._show_page,
            ControlRole.TAB,
            _PAGE_ICONS,
        )
        if page is Page.LANGUAGE:
            self.scrollbar_box = None
            draw_language_page(canvas, bounds, self._services)
            return
        options = [item for item in self._applicable_options.items() if item[1].page is page]
        if get_local_court_letters() == ENGLISH_COURT_LETTERS:
            options = [item for item in options if item[0] != "court_letters"]
        rows_height = _ROW_HEIGHT * (len(options) + (page is Page.AIDS)) + _ROW_GAP
        if page is Page.CARDS:  # The preview shrinks, so that the rows need no scrolling.
            preview_box, bounds = bounds.split_top(min(bounds.h - rows_height, _PREVIEW_HEIGHT))
            self._draw_preview(canvas, preview_box)
        with self.open_scroll_area(canvas, bounds, rows_height) as remaining:
            for name, option in options:
                row, remaining = remaining.split_top(_ROW_HEIGHT)
                self._draw_option(canvas, _get_row_content(row), name, option)
            if page is Page.AIDS:
                button = Button("tips", gettext("Show the first tips again"), self._reset_tips)
                row, _ = remaining.split_top(_ROW_HEIGHT)
                widgets.draw_button(canvas, _get_row_content(row), button)

    def _show_page(self, page: Page) -> None:
        self._page, self.scroll_offset = page, 0

    def _draw_option(self, canvas: Canvas, row: Box, name: str, option: Option) -> None:
        current_value = getattr(self._services.settings, name)
        label, values = str(option.label), [*map(str, option.values.values())]
        options_width = 250 if isinstance(current_value, bool) else 378
        label_width = text_layout.measure_min_width(canvas, label, theme.BODY)
        label_box, options_box = text_layout.split_columns(
            row,
            [
                label_width + 2 * theme.GAP,
                sum(canvas.measure_text_width(value, theme.SMALL) + 16 for value in values),
            ],
            [
                label_width,
                sum(
                    text_layout.measure_min_width(canvas, value, theme.LABEL) + 16
                    for value in values
                ),
            ],
            gap=10,
            shares=[row.w - 10 - options_width, options_width],
        )
        text_layout.draw_label(canvas, label_box, label, theme.BODY)
        on_select = partial(self._apply_setting, name)
        widgets.draw_option_group(
            canvas, options_box, name, label, option.values, current_value, on_select
        )

    def _apply_setting(self, name: str, value: object) -> None:
        self._services.change_settings(**{name: value})
        if name == "volume":
            self._services.change_settings(sound=True)
        if name in ("sound", "volume"):
            self._services.messages.queue_sound("pair")

    def _reset_tips(self) -> None:
        self._services.change_settings(tips=0)
        self._game_manager.switch_to_game(DEFAULT_GAME)  # The tips are about that game.

    def _draw_preview(self, canvas: Canvas, box: Box) -> None:
        canvas.draw_box(box, canvas.felt.center, theme.with_opacity(theme.BRASS, 0.4))
        height = round((box.h - 18) * canvas.scale)
        self._art.set_style_and_size(self._services.settings, get_card_size(height))
        back_box, *card_boxes = box.inset(44, 0).split_columns(len(self._sample_cards) + 1)
        canvas.add_centered_sprite(
            self._art.get_surface(self._sample_cards[0], face_up=False), back_box.center
        )
        for card, card_box in zip(self._sample_cards, card_boxes, strict=True):
            canvas.add_centered_sprite(self._art.get_surface(card, face_up=True), card_box.center)


def _get_row_content(row: Box) -> Box:
    """Return `row` without the gap above it, which also leaves room for a focus ring."""
    return row.split_top(_ROW_GAP)[1]
