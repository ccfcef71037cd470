"""Small cards drawn inside a line of text. Sizes are in pixels, and `size` is the font size."""

import pygame
from pygame import Surface

from montecarlo.engine.cards import Card
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.court_letters import format_rank
from montecarlo.ui.toolkit.suit_colors import get_suit_color, get_suit_text_color
from montecarlo.ui.toolkit.theme import Color, Felt

_HEIGHT, _SUIT_SIZE, _RANK_SIZE, _RADIUS = 1.16, 0.7, 0.92, 0.2  # Fractions of the font size.
_LIGHT_FILL_FADE = 0.55  # Gives the rank a contrast ratio of 7:1 on any highlight color.


def get_small_card_colors(fill: Color, felt: Felt) -> tuple[Color, Color]:
    """Return (fill, border) for a small card. `fill` is `theme.PAPER` or a highlight color."""
    if not felt.is_light:
        return fill, theme.TRANSPARENT
    if fill == theme.PAPER:
        return fill, felt.card_edge
    red, green, blue, alpha = pygame.Color(fill).lerp(theme.PAPER, _LIGHT_FILL_FADE)
    return (red, green, blue, alpha), felt.adapt_color(fill)


@rendering.cache_surface
def render_inline_card(
    card: Card, size: int, fill: Color, felt: Felt, suit_scheme: str, court_letters: str
) -> Surface:
    """Render `card` on `fill`. It is narrower than its advance, which leaves a gap to the next."""
    width, height = (
        rendering.get_inline_card_advance(card, size) - max(size // 8, 1),
        round(_HEIGHT * size),
    )
    color, rank_size = get_suit_text_color(card.suit, suit_scheme), round(_RANK_SIZE * size)
    pip_color = get_suit_color(card.suit, suit_scheme) if fill == theme.PAPER else color
    fill, border = get_small_card_colors(fill, felt)
    surface = rendering.render_box((width, height), _RADIUS * size, fill, border, 1).copy()
    symbol = format_rank(card.rank, court_letters)
    rank = rendering.render_text(symbol, rank_size, "SemiBold", 0, color)
    suit = rendering.render_icon(card.suit, round(_SUIT_SIZE * size), pip_color)
    left = (width - rank.width - suit.width + 1) // 2
    top = height / 2 + rendering.get_top_offset(symbol, rank_size, "SemiBold")
    surface.blit(rank, (left, round(top)))
    surface.blit(suit, (left + rank.width, (height - suit.height) // 2))
    return surface
