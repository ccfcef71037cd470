"""A small diagram of a grid, with plain tiles that are legible where card images would not be."""

from math import inf

from montecarlo.engine.cards import Card
from montecarlo.engine.slots import Role
from montecarlo.ui.table.diagrams import Diagram, describe_diagram
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.court_letters import format_rank
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.inline_cards import get_small_card_colors
from montecarlo.ui.toolkit.suit_colors import get_suit_text_color
from montecarlo.ui.toolkit.theme import BLACK, INK, IVORY, LILAC, MUTED, TextStyle, with_opacity
from montecarlo.ui.views.card_renderer import draw_pair_marker

_MAX_PITCH = 58


def draw_diagram(canvas: Canvas, bounds: Box, diagram: Diagram, max_rows: float = inf) -> None:
    """Draw the first `max_rows` rows of `diagram` at the top of `bounds`."""
    slots = diagram.game.slots
    cells = {
        index: slot
        for index, slot in enumerate(slots)
        if slot.role is Role.CELL and slot.y < max_rows
    }
    column_count, row_count = (
        max(coordinates) + 1
        for coordinates in zip(*((s.x, s.y) for s in cells.values()), strict=True)
    )
    pitch_x = min(bounds.w / column_count, bounds.h / row_count, _MAX_PITCH)
    pitch_y = min(bounds.h / row_count, pitch_x * 1.22)
    grid_box = Box(
        bounds.center[0] - pitch_x * column_count / 2,
        bounds.y,
        pitch_x * column_count,
        pitch_y * row_count,
    )
    canvas.add_accessible_text(describe_diagram(diagram), grid_box)
    tile_boxes = {}
    for index, slot in cells.items():
        tile_box = Box(
            grid_box.x + slot.x * pitch_x, grid_box.y + slot.y * pitch_y, pitch_x, pitch_y
        ).inset(pitch_x * 0.09)
        if card := diagram.cards.get(index):
            tile_boxes[card] = tile_box
            _draw_tile(
                canvas, tile_box, card, card in diagram.marked_cards, diagram.game.has_suit_pairs
            )
            continue
        canvas.draw_box(tile_box, with_opacity(BLACK, 0.2), theme.SLOT_OUTLINE, 3)
        if index in diagram.new_piles:
            style = TextStyle(pitch_x * 0.5, "Regular")
            canvas.draw_text("?", tile_box, style, MUTED, CENTER, accessible=False)
        elif diagram.shows_cell_numbers:
            _draw_numbered_cell(canvas, tile_box, diagram, index)
    has_many_moves = len(diagram.moves) > len(slots) / 2
    for move in diagram.moves:
        if len(move.cards) == 2 and (
            not has_many_moves or diagram.marked_cards.issuperset(move.cards)
        ):
            draw_pair_marker(
                canvas,
                tile_boxes[move.cards[0]],
                tile_boxes[move.cards[1]],
                pitch_x * (1.3 if diagram.game.has_suit_pairs else 1.75),
            )


def _draw_numbered_cell(canvas: Canvas, box: Box, diagram: Diagram, index: int) -> None:
    """Draw a blank card, unless `index` is past the last one, with a small cell number.

    A lit cell shows its distance from the first card instead.
    """
    _, border = get_small_card_colors(theme.PAPER, canvas.felt)
    color = canvas.felt.adapt_color(MUTED)
    with canvas.use_exact_colors():
        if index in diagram.lit_cells:
            canvas.draw_box(box, theme.GOLD, border, 3)
            label, style = f"+{index - min(diagram.cards)}", TextStyle(box.w * 0.62, "SemiBold")
            canvas.draw_text(label, box.inset(-3, 0), style, INK, CENTER, accessible=False)
            return
        if index < max([*diagram.cards, *diagram.lit_cells]):
            color = INK
            canvas.draw_box(box, with_opacity(IVORY, 0.6), border, 3)
        number_box, style = box.split_bottom(box.h * 0.55)[0], TextStyle(box.w * 0.52, "Regular")
        canvas.draw_text(str(index + 1), number_box, style, color, CENTER, accessible=False)


def _draw_tile(canvas: Canvas, box: Box, card: Card, is_marked: bool, with_suit: bool) -> None:
    fill, border = get_small_card_colors(LILAC if is_marked else theme.PAPER, canvas.felt)
    if is_marked:
        canvas.draw_box(box.inset(-2), LILAC, radius=5)
    with canvas.use_exact_colors():
        if is_marked:
            canvas.draw_box(box.inset(0.5), fill, INK, 3, line_width=1.5)
        else:
            canvas.draw_box(box, fill, border, 3)
        _draw_index(canvas, box, card, with_suit)


def _draw_index(canvas: Canvas, box: Box, card: Card, with_suit: bool) -> None:
    color = get_suit_text_color(card.suit, canvas.suit_scheme)
    rank_box = box
    if with_suit:
        suit_box, rank_box = box.inset(1, 0).split_right(box.w * 0.42)
        canvas.draw_icon(card.suit, suit_box.center, box.w * 0.42, color)
    is_wide = with_suit and card.rank == 10
    style = TextStyle(box.w * (0.42 if is_wide else 0.54 if with_suit else 0.66), "SemiBold")
    canvas.draw_text(
        format_rank(card.rank, canvas.court_letters),
        rank_box.inset(-3, 0),
        style,
        color,
        CENTER,
        accessible=False,
    )
