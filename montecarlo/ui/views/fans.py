"""Keeps tight fans legible, with a compact index on covered cards and a count of face-down ones."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface

from montecarlo.engine.cards import SUIT_NAMES, Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Fan
from montecarlo.ui.table.card_layout import CardLayout, CardTransform
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.court_letters import format_rank
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.suit_colors import get_suit_color
from montecarlo.ui.toolkit.theme import Color
from montecarlo.ui.views.card_renderer import CardRenderer

_RANK_HEIGHT_FRACTION = 62 / 350  # Of the card's height, as in the card SVGs.
_INDEX_HEIGHT_FRACTION = 0.225  # With less of its height visible, a card's own index is cut off.
_CAP_HEIGHT_FRACTION = 0.7  # Of the font size.
_STRIP_FILL = 0.78  # The fraction of a strip's height that its rank may take.
_OVERLAPPED_STRIP_FRACTION = 0.36  # Of the card's height. More shows than of any fanned card.
_SUIT_WIDTH_FRACTION = 0.6  # With less of its width visible, its suit is hidden.
_MIN_STRIP_PIXELS = 7  # A narrower strip would be illegible.


def find_visible_strips(card_layout: CardLayout, position: Position) -> dict[Card, Box]:
    """Return the visible strip of each face-up card whose own index is covered or too small."""
    transforms, strips = card_layout.get_transforms(position), {}
    min_size = _MIN_STRIP_PIXELS * card_layout.card_h / card_layout.card_pixels[1]
    max_height = card_layout.card_h * (0.5 if card_layout.rank_zoom > 1 else _INDEX_HEIGHT_FRACTION)
    for slot, pile in zip(card_layout.slots, position.piles, strict=True):
        if slot.fan is Fan.NONE:
            continue
        for card, covering_card in pairwise(pile.face_up_cards):
            (x, y, *_), (next_x, next_y, *_) = transforms[card], transforms[covering_card]
            if card.suit not in SUIT_NAMES:
                continue
            if min_size < next_y - y < max_height:
                strips[card] = Box(x, y, card_layout.card_w, next_y - y)
            elif min_size < next_x - x < _SUIT_WIDTH_FRACTION * card_layout.card_w:
                strips[card] = Box(x, y, next_x - x, card_layout.card_h)
    if card_layout.rank_zoom > 1:
        strips |= _find_overlapped_cards(card_layout, position)
    return strips


def _find_overlapped_cards(card_layout: CardLayout, position: Position) -> dict[Card, Box]:
    """Return the top strip of each face-up card that other piles half cover, as in Pyramid."""
    boxes = [
        (pile, box)
        for slot, pile, box in zip(
            card_layout.slots, position.piles, card_layout.pile_boxes, strict=True
        )
        if slot.fan is Fan.NONE and pile.cards and pile.cards[-1].suit in SUIT_NAMES
    ]
    return {
        pile.cards[-1]: box._replace(h=box.h * _OVERLAPPED_STRIP_FRACTION)
        for index, (pile, box) in enumerate(boxes)
        if pile.face_up_cards
        and any(
            abs(other.x - box.x) < box.w * 0.8
            and _OVERLAPPED_STRIP_FRACTION < (other.y - box.y) / box.h < 0.7
            for _, other in boxes[index + 1 :]
        )
    }


@lru_cache(maxsize=1)
def render_compact_indices(
    card_layout: CardLayout,
    position: Position,
    scale: float,
    suit_scheme: str,
    court_letters: str,
    edge_color: Color,
) -> dict[Card, Surface]:
    """Return an index surface by card. Draw each after its card and before the covering card."""
    surfaces = {}
    for card, strip in find_visible_strips(card_layout, position).items():
        # The offset rounds a half the same way at every `scale`.
        visible_size = round(strip.w * scale + 1e-6), round(strip.h * scale + 1e-6)
        surfaces[card] = _render_compact_index(
            card.face,
            court_letters,
            visible_size,
            card_layout.card_pixels,
            card_layout.rank_zoom,
            get_suit_color(card.suit, suit_scheme),
            edge_color,
        )
    return surfaces


def draw_face_down_counts(
    renderer: CardRenderer, position: Position, transforms: Mapping[Card, CardTransform]
) -> None:
    card_layout = renderer.card_layout
    for slot, pile, slot_box in zip(
        card_layout.slots, position.piles, card_layout.pile_boxes, strict=True
    ):
        has_several_face_down = slot.fan is Fan.DOWN and 1 < pile.hidden_count < len(pile.cards)
        if has_several_face_down and transforms[pile.cards[0]] == transforms[pile.cards[1]]:
            center_y = (slot_box.y + transforms[pile.face_up_cards[0]].y) / 2
            renderer.draw_count_label(
                str(pile.hidden_count), (slot_box.right - slot_box.w * 0.2, center_y + 1)
            )


@rendering.cache_surface
def _render_compact_index(
    card: Card,
    court_letters: str,
    visible_size: rendering.Size,
    card_size: rendering.Size,
    rank_zoom: float,
    color: Color,
    edge_color: Color,
) -> Surface:
    """Render a strip with rank and suit. It extends under the next card's rounded corners."""
    radius = round(card_size[1] * theme.CARD_RADIUS_RATIO)
    size = (
        min(visible_size[0] + 2 * radius, card_size[0]),
        min(visible_size[1] + 2 * radius, card_size[1]),
    )
    if visible_size[1] > card_size[1] / 3 and visible_size[0] >= card_size[0]:
        size = card_size  # An overlapped card also shows between the cards that cover it.
    surface = rendering.render_box(size, radius, theme.PAPER, edge_color, 1).copy()
    is_vertical_strip = visible_size[0] < visible_size[1]
    max_font_size = (
        visible_size[0] * (0.62 if card.rank == 10 else 0.95)
        if is_vertical_strip
        else visible_size[1] * _STRIP_FILL / _CAP_HEIGHT_FRACTION
    )
    rank_height = card_size[1] * _RANK_HEIGHT_FRACTION * rank_zoom
    font_size = round(min(max_font_size, rank_height / _CAP_HEIGHT_FRACTION))
    rank_surface = rendering.render_text(
        format_rank(card.rank, court_letters), font_size, "SemiBold", 0, color
    )
    rank_surface = rank_surface.subsurface(rank_surface.get_bounding_rect())
    suit_surface = rendering.render_icon(
        card.suit, round(min(min(visible_size) * 0.8, card_size[1] * 0.18)), color
    )
    visible_rect, margin = pygame.Rect((0, 0), visible_size), round(card_size[0] * 0.08)
    if is_vertical_strip:
        rank_rect = rank_surface.get_rect(midtop=(visible_rect.centerx + 1, margin))
        suit_rect = suit_surface.get_rect(
            midtop=(visible_rect.centerx + 1, rank_rect.bottom + margin // 2)
        )
    else:
        rank_rect = rank_surface.get_rect(midleft=(margin, visible_rect.centery + 1))
        suit_rect = suit_surface.get_rect(
            midright=(visible_rect.right - margin, visible_rect.centery + 1)
        )
    surface.blits([(rank_surface, rank_rect), (suit_surface, suit_rect)])
    return surface
