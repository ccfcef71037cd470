"""Draws cards, empty slots, and the highlights and markers on them."""

from collections.abc import Mapping, Sequence
from math import atan2, cos, degrees, pi

import pygame
from pygame import Surface

from montecarlo.engine.cards import SUIT_NAMES, Card
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Fan, Slot, SlotLabel
from montecarlo.i18n import LazyText
from montecarlo.ui.table import pair_markers
from montecarlo.ui.table.card_layout import CardLayout, CardTransform
from montecarlo.ui.table.move_markers import is_progress
from montecarlo.ui.toolkit import rendering, theme
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.court_letters import replace_court_letters
from montecarlo.ui.toolkit.geometry import Box, Point
from montecarlo.ui.toolkit.theme import BLACK, INK, TRANSPARENT, Color, TextStyle, with_opacity

_ROW_CLIP_MARGIN = 10  # How far a card slides past the end of its row before it is clipped.
_MIN_LABEL_FONT_SIZE = 7  # In pixels.
_MAX_SMOOTH_FLIP_HEIGHT = 240  # In pixels. Smoothing the flip of a taller card would drop frames.
# The SVG elements of card markers: for a move that makes progress, and for any other.
# No marker has a suit's shape, since it lies beside the card's rank.
_TRIANGLE, _DOT = 'path d="M12 3l10 17H2z"', 'circle cx="12" cy="12" r="7.5"'


class CardRenderer:
    """Draws on `canvas` at the positions and card size of one `CardLayout`."""

    def __init__(self, canvas: Canvas, card_layout: CardLayout, art: CardArt) -> None:
        self.canvas, self.card_layout, self.art = canvas, card_layout, art
        self.corner_radius = card_layout.card_h * theme.CARD_RADIUS_RATIO
        self._tint_surfaces: dict[Color, Surface] = {}

    def draw_slots(self, slots: Sequence[Slot], *, include_aside: bool = True) -> None:
        """Draw the outlines, frames and labels that are printed on the felt."""
        canvas = self.canvas
        for slot, slot_box in zip(slots, self.card_layout.pile_boxes, strict=True):
            if slot.label:
                self._draw_slot_label(slot.label, slot_box)
            if slot.is_framed:
                self._draw_slot_frame(slot_box)
            if not slot.is_outlined or (slot.is_aside and not include_aside):
                continue
            canvas.draw_box(
                slot_box.inset(0.5),
                with_opacity(BLACK, 0.13),
                theme.SLOT_OUTLINE,
                slot_box.h * theme.CARD_RADIUS_RATIO,
                line_width=1.5 if canvas.felt.is_light else 1,
            )
            if slot.placeholder:
                self._draw_placeholder(slot.placeholder, slot_box)

    def _draw_placeholder(self, placeholder: LazyText | str, slot_box: Box) -> None:
        """Draw a word, which is a `LazyText`, or a suit's or a rank's symbol."""
        canvas, color = self.canvas, theme.MUTED
        if isinstance(placeholder, str) and placeholder in SUIT_NAMES:
            canvas.draw_icon(placeholder, slot_box.center, slot_box.w * 0.42, color)
        elif slot_box.h * canvas.scale > 40:
            size = slot_box.h * (0.26 if isinstance(placeholder, str) else 0.16)
            self._draw_slot_text(placeholder, slot_box.center, slot_box.w - 6, size, color)

    def _draw_slot_label(self, label: SlotLabel, slot_box: Box) -> None:
        center = slot_box.move_by(label.dx * slot_box.w, label.dy * slot_box.h).center
        size = slot_box.h * (0.24 if len(str(label.text)) < 3 else 0.19)
        self._draw_slot_text(label.text, center, slot_box.w * 1.4, size, theme.BRASS)

    def _draw_slot_text(
        self, text: LazyText | str, center: Point, width: float, size: float, color: Color
    ) -> None:
        """Draw `text` at font `size`, or smaller to fit `width`. Omit it if that is illegible."""
        canvas = self.canvas
        if isinstance(text, str):
            text = replace_court_letters(text, canvas.court_letters)
        lines = str(text).splitlines()
        for pixel_size in range(round(size * canvas.scale), _MIN_LABEL_FONT_SIZE - 1, -1):
            style = TextStyle(pixel_size / canvas.scale, "Medium")
            if all(canvas.measure_text_width(line, style) <= width + 0.5 for line in lines):
                box = Box.from_center(center, width, style.size * 1.4 * len(lines))
                for line, row in zip(lines, box.split_rows(len(lines)), strict=True):
                    canvas.draw_text(line, row, style, color, CENTER, accessible=False)
                return

    def _draw_slot_frame(self, slot_box: Box) -> None:
        margin = slot_box.h * 0.045
        opacity = 0.2 if self.canvas.felt.is_light else 0.55
        fill, line_width = with_opacity(theme.DEEP_BRASS, opacity), margin * 0.45
        self.canvas.draw_box(
            slot_box.inset(-margin), fill, theme.BRASS, self.corner_radius + margin / 2, line_width
        )

    def draw_cards(self, transforms: Mapping[Card, CardTransform]) -> None:
        for card in self.get_visible_cards(transforms):
            self.draw_card(card, transforms[card])

    @staticmethod
    def get_visible_cards(transforms: Mapping[Card, CardTransform]) -> list[Card]:
        """Return the cards that no other covers exactly, so that shadows do not accumulate."""
        top_cards = {
            (transform.x, transform.y, 0 < transform.face < 1): card
            for card, transform in transforms.items()
        }
        visible_cards = set(top_cards.values())
        return [card for card in transforms if card in visible_cards]

    def draw_card(self, card: Card, transform: CardTransform, opacity: float = 1) -> None:
        surface = self.art.get_surface(card, face_up=transform.face > 0.5)
        if 0 < transform.face < 1:
            surface = _render_flip_frame(surface, transform.face)
        if transform.size != 1:
            # Caching every size of a moving card would evict the resting cards.
            resize = (
                _scale_surface_by
                if transform.size in self.card_layout.card_scales
                else pygame.transform.smoothscale_by
            )
            self.canvas.add_centered_sprite(
                resize(surface, round(transform.size, 2)),
                self.card_layout.get_card_box(transform).center,
            )
            return
        if opacity < 1:
            surface = _make_translucent(surface, opacity)
        if (
            transform.track_offset
            and transform.track_offset % 1
            and len(corners := self.card_layout.get_track_points(transform.track_offset)) > 1
        ):
            card_layout, track_index = self.card_layout, int(transform.track_offset)
            end_boxes = (
                card_layout.pile_boxes[pile]
                for pile in card_layout.track[track_index : track_index + 2]
            )
            for end_box, (x, y) in zip(end_boxes, corners, strict=True):
                with self.canvas.clip_to(end_box.inset(-_ROW_CLIP_MARGIN)):
                    self._add_card_sprite(surface, x, y)
        else:
            self._add_card_sprite(surface, transform.x, transform.y)

    def draw_tint(self, transform: CardTransform, color: Color) -> None:
        """Overlay a card with `color`. The overlay surface is looked up once for each color."""
        if transform.size != 1:
            self.draw_box_tint(self.card_layout.get_card_box(transform), color)
            return
        scale = self.canvas.scale
        if color not in self._tint_surfaces:
            pixel_radius = round(self.corner_radius * scale)
            self._tint_surfaces[color] = rendering.render_box(
                self.card_layout.card_pixels, pixel_radius, color, TRANSPARENT, 1
            )
        self.canvas.add_sprite(
            self._tint_surfaces[color], round(transform.x * scale), round(transform.y * scale)
        )

    def draw_box_tint(self, box: Box, color: Color) -> None:
        with self.canvas.use_exact_colors():
            self.canvas.draw_box(box, color, radius=self.corner_radius)

    def draw_outline(self, box: Box, color: Color, weight: float = 1) -> None:
        line_width = max(self.card_layout.card_h * 0.021, 2) * weight
        canvas, radius = self.canvas, self.corner_radius + line_width
        # `color` is pale, so it needs a wide, dark rim on a light table or where piles overlap.
        rim_color, rim_width = with_opacity(BLACK, 0.4), 1
        if canvas.felt.is_light:
            rim_color, rim_width = color, 3  # The canvas adapts it to a dark shade.
        elif any(self.card_layout.layers):
            rim_color, rim_width = INK, 3
        canvas.draw_box(
            box.inset(0.5 - line_width - rim_width),
            TRANSPARENT,
            rim_color,
            radius + rim_width - 1,
            line_width + rim_width,
        )
        with canvas.use_exact_colors():
            canvas.draw_box(box.inset(0.5 - line_width), TRANSPARENT, color, radius, line_width)

    def draw_highlight(self, box: Box, color: Color) -> None:
        self.draw_box_tint(box, with_opacity(color, 0.13))
        self.draw_outline(box, color, 1.4)

    def draw_count_label(self, text: str, center: Point) -> None:
        canvas = self.canvas
        label_box = Box.from_center(center, canvas.measure_text_width(text, theme.SMALL) + 14, 19)
        canvas.draw_box(label_box, canvas.felt.panel, with_opacity(theme.BRASS, 0.7), 9.5)
        canvas.draw_text(text, label_box, theme.SMALL, theme.IVORY, CENTER, accessible=False)

    def draw_key_label(self, key: str, center: Point) -> None:
        """Draw a shortcut key. It is light and square, unlike a count label."""
        label_box = Box.from_center(center, 22, 22)
        self.canvas.draw_box(label_box, theme.BRIGHT_BRASS, INK, 5)
        self.canvas.draw_text(key, label_box, theme.LABEL, INK, CENTER, accessible=False)

    def draw_badge(self, icon: str, box: Box, color: Color, offset: int = 0) -> None:
        """Draw `icon` on a disc at the top edge of `box`. `offset` separates several badges."""
        size = max(self.card_layout.card_h * 0.17, 19)
        badge_box = Box.from_center(
            (box.center[0] + offset * size * 0.55, box.y + size * 0.12), size, size
        )
        self.canvas.draw_box(badge_box, color, INK, size / 2)
        self.canvas.draw_icon(icon, badge_box.center, size * 0.72, INK)

    def draw_move_markers(
        self,
        position: Position,
        moves: list[Move],
        transforms: Mapping[Card, CardTransform],
        marker_scales: Mapping[Move, float] | None = None,
    ) -> None:
        """Draw a pair marker between adjacent cards, and a card marker on other playable ones."""
        card_layout, pile_indices = self.card_layout, position.get_pile_indices()
        all_slots, marker_shapes = card_layout.slots, dict[Card, str]()
        for move in moves:
            cards = move.cards
            if not all(card in transforms and transforms[card].face for card in cards):
                continue
            if not cards and move.to_pile is not None:
                self._draw_card_marker(
                    card_layout.pile_boxes[move.to_pile], _TRIANGLE, inside=False
                )
            slots = [card_layout.slots[pile_indices[card]] for card in cards]
            if pair_markers.has_pair_marker(card_layout.slots, pile_indices, move):
                first_box, second_box = (
                    card_layout.make_card_box(*transforms[card][:2]) for card in cards
                )
                draw_pair_marker(
                    self.canvas,
                    first_box,
                    second_box,
                    card_layout.card_h * (marker_scales or {}).get(move, 1),
                )
            elif move.to_pile is None or (slots and is_progress(slots[0], all_slots[move.to_pile])):
                marker_shapes |= dict.fromkeys(cards, _TRIANGLE)
            else:
                marker_shapes = dict.fromkeys(cards, _DOT) | marker_shapes
        for card in filter(marker_shapes.__contains__, transforms):
            box = card_layout.make_card_box(*transforms[card][:2])
            if all_slots[pile_indices[card]].fan is Fan.DOWN and not card.is_tile:
                # Between the card's own rank and suit, clear of the card that it covers.
                box = box.move_by(box.w * 0.08, box.h * 0.085)
            self._draw_card_marker(box, marker_shapes[card], inside=card.is_tile)

    def _draw_card_marker(self, box: Box, shape: str, *, inside: bool) -> None:
        """Draw a marker on the top edge of `box`, or `inside` a corner for tiles, which abut."""
        size = max(box.h * (0.24 if inside else 0.14), 14)
        center = (
            (box.right - size * 0.66, box.y + size * 0.48) if inside else (box.center[0], box.y)
        )
        self.canvas.add_centered_sprite(
            _render_card_marker(round(size * self.canvas.scale), shape), center
        )

    def _add_card_sprite(self, surface: Surface, x: float, y: float) -> None:
        scale, art = self.canvas.scale, self.art
        left = round(x * scale) + (art.size[0] - surface.width) // 2
        self.canvas.add_sprite(surface, left, round(y * scale) - art.margin)


def draw_pair_marker(canvas: Canvas, first_box: Box, second_box: Box, card_height: float) -> None:
    """Draw a marker between two cards, sized for cards of `card_height`."""
    center, (dx, dy) = pair_markers.get_marker_geometry(first_box, second_box)
    canvas.add_centered_sprite(
        _render_pair_marker(round(card_height * canvas.scale), dx, dy), center
    )


def _render_flip_frame(surface: Surface, flip_progress: float) -> Surface:
    size = (max(round(surface.width * abs(cos(flip_progress * pi))), 1), surface.height)
    smooth = surface.height < _MAX_SMOOTH_FLIP_HEIGHT
    return (pygame.transform.smoothscale if smooth else pygame.transform.scale)(surface, size)


@rendering.cache_surface
def _scale_surface_by(surface: Surface, factor: float) -> Surface:
    return pygame.transform.smoothscale_by(surface, factor)


@rendering.cache_surface
def _make_translucent(surface: Surface, opacity: float) -> Surface:
    subsurface = surface.subsurface(surface.get_rect())
    subsurface.set_alpha(round(255 * opacity))
    return subsurface


@rendering.cache_surface
def _render_pair_marker(card_height: int, dx: int, dy: int) -> Surface:
    """Render a faceted diamond along (`dx`, `dy`). One SVG unit is 1% of `card_height`."""
    half_length, half_width = (14.5 if dx and dy else 12.5), 5
    stroke_attributes = (
        f'stroke-width="2" stroke-linejoin="round" {rendering.format_svg_color("stroke", INK)}'
    )
    elements = [
        f'<path d="M{-half_length} 0L0 {-half_width}L{half_length} 0L0 {half_width}z" '
        f"{stroke_attributes}/>"
    ]
    facets = (
        (-1, -1, theme.BRIGHT_BRASS),
        (1, -1, theme.GOLD),
        (-1, 1, theme.GOLD),
        (1, 1, theme.DEEP_BRASS),
    )
    for x, y, color in facets:
        elements.append(
            f'<path d="M0 0H{x * half_length}L0 {y * half_width}z" '
            f"{rendering.format_svg_color('fill', color)}/>"
        )
    group_tag = f'<g transform="translate(15 15) rotate({degrees(atan2(dy, dx))})">'
    side = max(round(card_height * 0.3), 12)
    return rendering.render_svg((side, side), f"{group_tag}{''.join(elements)}</g>", (30, 30))


@rendering.cache_surface
def _render_card_marker(size: int, shape: str) -> Surface:
    """Render `shape`, whose 24 units span `size` pixels. A halo parts it from a court's art."""
    elements = "".join(
        f'<{shape} transform="translate(4 4)" {rendering.format_svg_color("fill", theme.GOLD)} '
        f'stroke-width="{width}" stroke-linejoin="round" '
        f"{rendering.format_svg_color('stroke', color)}/>"
        for width, color in ((9, theme.PAPER), (2.4, INK))
    )
    side = round(size * 32 / 24)
    return rendering.render_svg((side, side), elements, (32, 32))
