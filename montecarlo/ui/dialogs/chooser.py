"""The game chooser: a searchable grid of all games, with thumbnails."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import batched
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import Surface

from montecarlo.engine.game import Game
from montecarlo.games import get_variants
from montecarlo.i18n import gettext, join_sentences, lazy_pgettext, pgettext
from montecarlo.ui.dialogs import game_groups, thumbnail
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.compositor import Compositor
from montecarlo.ui.toolkit.controls import Button, ButtonStyle, Control, ControlRole, FocusState
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BRASS, GAP, MUTED

_TILE_WIDTH, _THUMBNAIL_HEIGHT, _HEADING_HEIGHT, _PADDING = 222, 112, 36, 9
_NAME_HEIGHT, _LINE_HEIGHT, _CHIP_HEIGHT, _CHIP_GAP = 28, 19, 28, 4
_CHIP_STYLE = theme.TextStyle(14, "Medium")
_THUMBNAIL_TIME_LIMIT = 0.008  # Seconds per frame for rendering thumbnails.
_MIN_RENDER_HEIGHT = 56  # Smaller cards are downscaled from this height, which is faster.


class _Row(NamedTuple):
    height: float
    draw: Callable[[Box], object]


class ChooserDialog(Dialog):
    title = lazy_pgettext("title", "More games")
    size = (1180, 1000)
    default_focus_key = "search"

    def __init__(self, services: Services, game_manager: GameManager) -> None:
        super().__init__()
        self._services, self._game_manager = services, game_manager
        # Translators: The search finds a game by any of its names, in any language.
        placeholder = gettext("Search by any name")
        self._search_field = TextField(
            "search",
            pgettext("text field", "Search"),
            placeholder,
            self._open_best_match,
            self._refresh_groups,
        )
        self._recent_games = game_manager.get_recent_games()
        self._thumbnails: dict[str, Surface] = {}
        self._art = CardArt(min_render_height=_MIN_RENDER_HEIGHT)
        self._refresh_groups()

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        field_box, self._viewport = bounds.split_top(40, 12)
        self._search_field.draw_field(canvas, field_box)
        if not self._groups:
            canvas.draw_text(
                gettext("No game has that name."), self._viewport, color=MUTED, align=CENTER
            )
            self.needs_redraw, self.scrollbar_box = False, None
            return
        self.needs_redraw, self._deadline = False, perf_counter() + _THUMBNAIL_TIME_LIMIT
        rows = list(self._iter_rows(canvas))
        with self.open_scroll_area(
            canvas, self._viewport, sum(row.height + GAP for row in rows)
        ) as remaining:
            for height, draw in rows:
                box, remaining = remaining.split_top(height, GAP)
                draw(box)

    @property
    def _favorite_ids(self) -> set[str]:
        return set(self._services.settings.favourites.split())

    def _refresh_groups(self) -> None:
        self.scroll_offset = 0
        if query := self._search_field.text.strip():
            self._groups = game_groups.search_games(query, self._recent_games)
        else:
            self._groups = game_groups.build_default_groups(self._recent_games, self._favorite_ids)

    def _open_best_match(self) -> None:
        if (query := self._search_field.text.strip()) and (
            game := game_groups.find_best_match(query, self._recent_games)
        ):
            self._game_manager.switch_to_game(game)

    def _toggle_favorite(self, game: Game) -> None:
        favorite_ids, scroll_offset = self._favorite_ids ^ {game.base_id}, self.scroll_offset
        self._services.change_settings(favourites=" ".join(sorted(favorite_ids)))
        self._refresh_groups()
        self.scroll_offset = scroll_offset

    def _iter_rows(self, canvas: Canvas) -> Iterator[_Row]:
        column_count = int((self._viewport.w + GAP) / (_TILE_WIDTH + GAP))
        content_width = self._viewport.split_columns(column_count, GAP)[0].w - 2 * _PADDING
        for group_key, games in self._groups.items():
            if group_key == game_groups.FEATURED:
                text_height = _measure_details_height(
                    canvas, games[0], self._viewport.w - content_width - 3 * _PADDING - GAP
                )
                draw = partial(self._draw_featured_tile, canvas, games[0], content_width)
                yield _Row(max(text_height, _THUMBNAIL_HEIGHT) + 2 * _PADDING, draw)
                continue
            yield _Row(
                _HEADING_HEIGHT - GAP,
                partial(_draw_heading, canvas, str(game_groups.HEADINGS[group_key])),
            )
            if group_key == game_groups.RECENT:
                yield _Row(
                    theme.BUTTON_HEIGHT,
                    partial(self._draw_recent_buttons, canvas, games, column_count),
                )
                continue
            for row_games in batched(games, column_count, strict=False):
                text_height = max(
                    _measure_details_height(canvas, game, content_width) for game in row_games
                )
                draw = partial(self._draw_tile_row, canvas, group_key, row_games, column_count)
                yield _Row(_THUMBNAIL_HEIGHT + text_height + 2 * _PADDING, draw)

    def _draw_recent_buttons(
        self, canvas: Canvas, games: list[Game], column_count: int, row: Box
    ) -> None:
        for game, box in zip(games, row.split_columns(column_count, GAP), strict=False):
            action = partial(self._game_manager.switch_to_game, game)
            widgets.draw_button(canvas, box, Button(f"recent: {game.id}", game.title, action))

    def _draw_featured_tile(
        self, canvas: Canvas, game: Game, thumbnail_width: float, row: Box
    ) -> None:
        thumbnail_box, text_box = row.inset(_PADDING).split_left(thumbnail_width, _PADDING + GAP)
        self._draw_tile(canvas, game_groups.FEATURED, game, row, thumbnail_box, text_box)

    def _draw_tile_row(
        self, canvas: Canvas, group_key: str, games: Sequence[Game], column_count: int, row: Box
    ) -> None:
        for game, box in zip(games, row.split_columns(column_count, GAP), strict=False):
            self._draw_tile(
                canvas, group_key, game, box, *box.inset(_PADDING).split_top(_THUMBNAIL_HEIGHT)
            )

    def _draw_tile(
        self,
        canvas: Canvas,
        group_key: str,
        game: Game,
        box: Box,
        thumbnail_box: Box,
        text_box: Box,
    ) -> None:
        action = partial(self._game_manager.switch_to_game, game)
        key = f"{group_key}: {game.base_id}"
        label = join_sentences(
            formatting.format_sentence(game.name),
            game_groups.get_description(game),
            game.difficulty,
        )
        control = Control(key, ControlRole.BUTTON, box, label, action)
        if not box.get_overlap_area(self._viewport):
            canvas.add_control(control)
            return
        widgets.draw_control(canvas, control, ButtonStyle.PLAIN)
        self._draw_thumbnail(canvas, thumbnail_box, game)
        name_box, text_box = text_box.split_top(_NAME_HEIGHT)
        star_box, name_box = name_box.split_right(26)
        text_layout.draw_label(canvas, name_box.inset(0, -1), str(game.name), theme.LABEL, BRASS)
        if group_key != game_groups.FEATURED:
            self._draw_favorite_button(canvas, star_box, game, key)
        for line, color in _wrap_description(canvas, game, text_box.w):
            row, text_box = text_box.split_top(_LINE_HEIGHT)
            canvas.draw_text(line, row, theme.SMALL, color, accessible=False)
        for variant, chip_box in _lay_out_chips(canvas, game, text_box).items():
            action = partial(self._game_manager.switch_to_game, variant)
            tooltip = join_sentences(
                variant.summary, formatting.format_sentence(variant.difficulty)
            )
            control = Control(
                f"{key} {variant.id}", ControlRole.BUTTON, chip_box, variant.title, action, tooltip
            )
            text_color = widgets.draw_control(
                canvas, control._replace(group=f"{key}/"), ButtonStyle.PLAIN, _CHIP_HEIGHT / 2
            )
            # The variant that the tile itself opens.
            text_color = BRASS if variant == game else text_color
            label_box = chip_box.inset(4, 0)
            canvas.draw_text(
                str(variant.variant), label_box, _CHIP_STYLE, text_color, CENTER, accessible=False
            )

    def _draw_favorite_button(self, canvas: Canvas, box: Box, game: Game, key: str) -> None:
        if game.base_id in self._favorite_ids:
            label, icon = gettext("Remove {game} from favourites", game=game.name), "starred"
        else:
            label, icon = gettext("Add {game} to favourites", game=game.name), "star"
        button = Button(
            f"star {key}",
            label,
            partial(self._toggle_favorite, game),
            icon,
            label,
            ButtonStyle.QUIET,
        )
        widgets.draw_button(canvas, box.move_by(3, 1), button, stacked_label="")

    def _draw_thumbnail(self, canvas: Canvas, box: Box, game: Game) -> None:
        """Draw the thumbnail of `game`. After the deadline, render no new one in this frame."""
        x, y, *size = canvas.to_pixel_rect(box)
        surface = self._thumbnails.get(game.id)
        if not surface or list(surface.size) != size:
            if perf_counter() > self._deadline:
                self.needs_redraw = True
                return
            offscreen_canvas = Canvas(
                box._replace(x=0, y=0),
                canvas.scale,
                canvas.felt,
                FocusState(),
                canvas.suit_scheme,
                canvas.court_letters,
            )
            thumbnail.draw_thumbnail(
                offscreen_canvas,
                offscreen_canvas.window,
                game,
                thumbnail.get_sample_position(game),
                self._art,
                self._services.settings,
            )
            surface = self._thumbnails[game.id] = Surface(size, pygame.SRCALPHA)
            Compositor().draw_sprites(surface, offscreen_canvas.sprites)
        canvas.add_sprite(surface, x, y)


def _draw_heading(canvas: Canvas, text: str, row: Box) -> None:
    widgets.draw_caption(canvas, text, row.split_top(8)[1])


def _wrap_description(canvas: Canvas, game: Game, width: float) -> list[tuple[str, theme.Color]]:
    """Return (line, color) for the description, and for the difficulty if there are no variants."""
    paragraphs = [
        (game_groups.get_description(game), theme.IVORY),
        ("" if game.variant else str(game.difficulty), MUTED),
    ]
    return [
        (line, color)
        for text, color in paragraphs
        for line in canvas.wrap_text(text, width, theme.SMALL)
    ]


def _lay_out_chips(canvas: Canvas, game: Game, bounds: Box) -> dict[Game, Box]:
    """Return a button's box for each variant of `game`, wrapped like text within `bounds`."""
    chips, x, y = {}, bounds.x, bounds.y + _CHIP_GAP + 1
    for variant in get_variants(game.id) if game.variant else ():
        width = min(canvas.measure_text_width(str(variant.variant), _CHIP_STYLE) + 18, bounds.w)
        if x > bounds.x and x + width > bounds.right:
            x, y = bounds.x, y + _CHIP_HEIGHT + _CHIP_GAP
        chips[variant] = Box(x, y, width, _CHIP_HEIGHT)
        x += width + _CHIP_GAP
    return chips


def _measure_details_height(canvas: Canvas, game: Game, width: float) -> float:
    chips = _lay_out_chips(canvas, game, Box(0, 0, width, 0)).values()
    lines_height = len(_wrap_description(canvas, game, width)) * _LINE_HEIGHT
    return _NAME_HEIGHT + lines_height + max((chip.bottom for chip in chips), default=0)
