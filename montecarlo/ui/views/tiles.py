"""Draws layered mahjong tiles. They abut, so only tint and shadow show their height."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

import pygame
from pygame import Surface

from montecarlo.engine.cards import Card
from montecarlo.ui.table.card_layout import CardTransform
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.views.card_renderer import CardRenderer

_LAYER_TINT = (40, 70, 110, 255)  # The tint of lower layers, constant throughout a game.
# Pixels per unit of the 5 by 7 shadow, and its border. Small, because blurring is slow.
_SHADOW_UNIT = 8


def draw_tiles(
    renderer: CardRenderer,
    transforms: Mapping[Card, CardTransform],
    pile_indices: Mapping[Card, int],
    tints: Mapping[Card, theme.Color],
) -> None:
    """Draw the tiles. If there are `tints`, layers are tinted less, so untinted tiles stand out."""
    card_layout = renderer.card_layout
    layers = {
        tile: card_layout.layers[pile_indices[tile]]
        for tile in renderer.get_visible_cards(transforms)
    }
    top_layer, max_opacity = max(1, *card_layout.layers), 0.1 if tints else 0.27
    shadow = _render_tile_shadow(card_layout.card_pixels)
    shadow_dx = card_layout.card_w * 0.55
    shadow_dy = card_layout.card_h * 0.55
    for layer, group in groupby(layers, layers.__getitem__):
        tiles = list(group)
        layer_tint = theme.with_opacity(_LAYER_TINT, max_opacity * (1 - layer / top_layer))
        # A face-down tile shows only its edge, so it gets no shadow or layer tint.
        face_up_tiles = {tile for tile in tiles if transforms[tile].face}
        for tile in filter(face_up_tiles.__contains__, tiles if layer else ()):
            renderer.canvas.add_centered_sprite(
                shadow, (transforms[tile].x + shadow_dx, transforms[tile].y + shadow_dy)
            )
        for tile in tiles:
            renderer.draw_card(tile, transforms[tile])
            if layer < top_layer and tile in face_up_tiles:
                renderer.draw_tint(transforms[tile], layer_tint)
            if tile in tints:
                renderer.draw_tint(transforms[tile], tints[tile])


@lru_cache(maxsize=2)
def _render_tile_shadow(size: rendering.Size) -> Surface:
    tile_rect = pygame.Rect(_SHADOW_UNIT, _SHADOW_UNIT, 5 * _SHADOW_UNIT, 7 * _SHADOW_UNIT)
    small_surface = Surface(
        tile_rect.inflate(2 * _SHADOW_UNIT, 2 * _SHADOW_UNIT).size, pygame.SRCALPHA
    )
    small_surface.fill(theme.with_opacity(theme.BLACK, 0.7), tile_rect)
    shadow_size = (
        size[0] * small_surface.width // tile_rect.width,
        size[1] * small_surface.height // tile_rect.height,
    )
    return pygame.transform.smoothscale(
        pygame.transform.gaussian_blur(small_surface, _SHADOW_UNIT // 2), shadow_size
    )
