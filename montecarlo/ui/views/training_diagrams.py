"""The exercise panel's captioned diagrams. Those that do not fit are left out."""

from collections.abc import Mapping, Sequence

from montecarlo.engine.game import Game
from montecarlo.engine.slots import Role
from montecarlo.training.lesson_diagrams import REACHABLE_CELL, LessonDiagram
from montecarlo.ui.table.diagrams import Diagram, make_diagram
from montecarlo.ui.toolkit import text_layout, theme
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import GAP, MUTED
from montecarlo.ui.views.diagram import draw_diagram

_MIN_ROW_HEIGHT, _MAX_ROW_HEIGHT, _COLUMN_GAP = 17, 70, 22
_LESSON_CAPTION_WIDTH, _MIN_LESSON_HEIGHT = 115, 58
_MIN_LESSON_DIAGRAM_WIDTH, _LESSON_DIAGRAM_ASPECT = 135, 2.05


def draw_comparison(canvas: Canvas, bounds: Box, diagrams: Mapping[str, Diagram]) -> None:
    """Draw `diagrams` under their captions, without the rows that all leave empty.

    They are side by side, or stacked if that makes them larger.
    """
    rows = (
        diagram.game.slots[index].y
        for diagram in diagrams.values()
        for index in (0, *diagram.cards, *diagram.new_piles)
    )
    row_count = max(rows) + 1
    caption_width = bounds.split_columns(len(diagrams), _COLUMN_GAP)[0].w
    caption_height = 5 + max(
        text_layout.measure_label_height(canvas, caption, caption_width, theme.SMALL)
        for caption in diagrams
    )
    if bounds.h < caption_height + row_count * _MIN_ROW_HEIGHT:
        return
    column_count = (
        max(slot.x for slot in next(iter(diagrams.values())).game.slots if slot.role is Role.CELL)
        + 1
    )
    stacked_height = min(
        bounds.h, len(diagrams) * (caption_height + GAP + row_count * _MAX_ROW_HEIGHT)
    )
    boxes = max(
        bounds.split_columns(len(diagrams), _COLUMN_GAP),
        bounds._replace(h=stacked_height).split_rows(len(diagrams), GAP),
        key=lambda boxes: min(boxes[0].w / column_count, (boxes[0].h - caption_height) / row_count),
    )
    for (caption, diagram), box in zip(diagrams.items(), boxes, strict=True):
        caption_box, grid_box = box.split_top(caption_height)
        text_layout.draw_label(
            canvas, caption_box, caption, theme.SMALL, MUTED, CENTER, accessible=True
        )
        draw_diagram(canvas, grid_box, diagram, row_count)


def draw_lesson_diagrams(
    canvas: Canvas, bounds: Box, game: Game, diagrams: Sequence[LessonDiagram]
) -> None:
    """Draw `diagrams` one below another, with numbered cells and captions, as many as fit."""
    max_width = max(bounds.w - _LESSON_CAPTION_WIDTH - GAP, _MIN_LESSON_DIAGRAM_WIDTH)
    max_height = min(bounds.h / (len(diagrams) or 1) - GAP, max_width / _LESSON_DIAGRAM_ASPECT)
    # Smaller diagrams leave the captions more width, and so need fewer lines.
    for diagram_height in range(int(max_height), _MIN_LESSON_HEIGHT - 1, -2):
        width = diagram_height * _LESSON_DIAGRAM_ASPECT
        caption_width = bounds.w - width - GAP
        heights = [
            max(
                canvas.measure_text_height(str(caption), caption_width, theme.SMALL), diagram_height
            )
            for caption, _ in diagrams
        ]
        fits_words = all(
            canvas.fits_words(str(caption), caption_width, theme.SMALL) for caption, _ in diagrams
        )
        if fits_words and sum(heights) + GAP * (len(heights) - 1) <= bounds.h:
            break
    else:
        if len(diagrams) > 2:  # One alone would compare nothing.
            draw_lesson_diagrams(canvas, bounds, game, diagrams[:-1])
        return
    for lesson_diagram, height in zip(diagrams, heights, strict=True):
        row, bounds = bounds.split_top(height, GAP)
        canvas.draw_box(row.inset(-2), theme.with_opacity(theme.IVORY, 0.06), radius=5)
        grid_box, caption_box = row.split_left(width, GAP)
        caption, cells = str(lesson_diagram.caption), lesson_diagram.cells
        margin = (height - canvas.measure_text_height(caption, caption_box.w, theme.SMALL)) / 2
        canvas.draw_paragraph(caption, caption_box.inset(0, margin), theme.SMALL, MUTED)
        diagram = make_diagram(game, lesson_diagram.create_position())._replace(
            shows_cell_numbers=True,
            lit_cells=frozenset(i for i, cell in enumerate(cells) if cell == REACHABLE_CELL),
        )
        draw_diagram(canvas, grid_box, diagram, game.slots[len(cells) - 1].y + 1)
