import pytest

from montecarlo.engine.card_text import split_at_cards
from montecarlo.engine.notation import parse_card
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import FocusState
from montecarlo.ui.toolkit.geometry import Box

TEXT = "You took 10♥ 10♠, Q♣ Q♦. Leave Q♣ Q♦, and then take A♠ A♥ next turn."


@pytest.fixture
def canvas(open_window):
    open_window()
    return Canvas(Box(0, 0, 800, 600), 1, theme.FELTS["green"], FocusState())


@pytest.mark.parametrize("width", range(90, 400, 37))
def test_a_paragraph_with_cards_fits_its_width_and_keeps_pairs_on_one_line(canvas, width):
    lines = canvas.wrap_text(TEXT, width)
    assert " ".join(lines) == TEXT
    for line in lines:
        assert sum(not isinstance(part, str) for part in split_at_cards(line)) % 2 == 0
    canvas.draw_paragraph(TEXT, Box(0, 0, width, 600))
    assert max(x + surface.width for surface, x, *_ in canvas.sprites) <= width


def test_a_card_is_filled_with_the_color_of_its_highlight(canvas):
    canvas.card_colors = {parse_card("QC"): theme.CORAL}
    canvas.draw_text("Q♣ Q♦", Box(0, 0, 200, 20))
    fills = [tuple(surface.get_at((surface.width // 2, 0))) for surface, *_ in canvas.sprites]
    assert fills == [theme.CORAL, theme.PAPER]
