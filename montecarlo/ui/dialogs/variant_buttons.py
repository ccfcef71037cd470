"""The buttons that select a game's variant in a dialog."""

from collections.abc import Callable
from itertools import batched

from montecarlo.engine.game import Game
from montecarlo.games import get_variants
from montecarlo.i18n import pgettext
from montecarlo.ui.toolkit import widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.geometry import Box

_BUTTONS_PER_ROW = 4


def draw_variant_buttons(
    canvas: Canvas, bounds: Box, game: Game, on_select: Callable[[str], object]
) -> Box:
    """Draw the buttons, and return the area below them. `on_select` receives a game id."""
    if len(game_variants := get_variants(game.id)) == 1:
        return bounds
    for row_variants in batched(game_variants, _BUTTONS_PER_ROW, strict=False):
        row, bounds = bounds.split_top(32, 5)
        labels = {variant.id: str(variant.variant) for variant in row_variants}
        widgets.draw_option_group(
            canvas, row, "variant", pgettext("option group", "Variant"), labels, game.id, on_select
        )
    return bounds.split_top(7)[1]
