"""The help dialog's strategy page: each rule, with diagrams of a position and of two outcomes."""

from functools import cache

from montecarlo import training
from montecarlo.engine.game import Game
from montecarlo.engine.slots import Role
from montecarlo.i18n import get_language
from montecarlo.training import HelpSection
from montecarlo.ui.table import diagrams
from montecarlo.ui.toolkit import text_layout, theme
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.views import diagram

_ROW_HEIGHT, _GAP, _COLUMN_GAP, _CAPTION_OVERHANG = 40, 18, 50, 6


@cache
def _build_sections(game: Game, _language: str) -> list[HelpSection]:
    return training.build_strategy_help(game)


def measure_page_height(canvas: Canvas, width: float, game: Game) -> float:
    return sum(
        _measure_section_height(canvas, width, game, section)
        for section in _build_sections(game, get_language())
    )


def draw_page(canvas: Canvas, bounds: Box, viewport: Box, game: Game) -> None:
    """Draw all the text, but only the diagrams that overlap `viewport`."""
    for section in _build_sections(game, get_language()):
        section_box, bounds = bounds.split_top(
            _measure_section_height(canvas, bounds.w, game, section)
        )
        section_box = canvas.draw_paragraph(
            section.heading, section_box, theme.HEADING, theme.BRASS, gap=2
        )
        section_box = canvas.draw_paragraph(section.text, section_box, gap=6)
        if not section.diagrams or not section_box.get_overlap_area(viewport):
            continue
        caption_height = _measure_caption_height(canvas, bounds.w, section)
        row_count = _count_diagram_rows(game, section)
        for illustration, column in zip(
            section.diagrams, section_box.split_columns(3, _COLUMN_GAP), strict=True
        ):
            caption_box, column = column.split_top(caption_height, 2)
            text_layout.draw_label(
                canvas,
                caption_box.inset(-_CAPTION_OVERHANG, 0),
                illustration.caption,
                theme.SMALL,
                theme.MUTED,
                CENTER,
                accessible=True,
            )
            grid_diagram = diagrams.make_diagram(game, illustration.position, illustration.cards)
            diagram.draw_diagram(
                canvas, column._replace(h=row_count * _ROW_HEIGHT), grid_diagram, row_count
            )


def _count_diagram_rows(game: Game, section: HelpSection) -> int:
    """Return the number of grid rows down to the last occupied one in any diagram of `section`."""
    return max(
        int(slot.y) + 1
        for illustration in section.diagrams
        for slot, pile in zip(game.slots, illustration.position.piles, strict=True)
        if slot.role is Role.CELL and pile.cards
    )


def _measure_caption_height(canvas: Canvas, page_width: float, section: HelpSection) -> float:
    width = (page_width - 2 * _COLUMN_GAP) / 3 + 2 * _CAPTION_OVERHANG
    return 7 + max(
        text_layout.measure_label_height(canvas, illustration.caption, width, theme.SMALL)
        for illustration in section.diagrams
    )


def _measure_section_height(
    canvas: Canvas, width: float, game: Game, section: HelpSection
) -> float:
    text_height = canvas.measure_text_height(
        section.heading, width, theme.HEADING
    ) + canvas.measure_text_height(section.text, width)
    diagrams_height = (
        _measure_caption_height(canvas, width, section)
        + _count_diagram_rows(game, section) * _ROW_HEIGHT
        if section.diagrams
        else 0
    )
    return text_height + 10 + diagrams_height + _GAP
