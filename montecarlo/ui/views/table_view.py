"""Draws the cards on the table at one instant of their animation."""

from math import pi, sin

from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Fan
from montecarlo.storage.settings import Settings
from montecarlo.ui.table.card_layout import CardTransform
from montecarlo.ui.table.gestures import HitTarget
from montecarlo.ui.table.pair_markers import get_pair_marker_key
from montecarlo.ui.table.pile_keys import map_keys_to_piles
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import card_art, theme
from montecarlo.ui.toolkit.controls import TABLE
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import (
    BLACK,
    GOLD,
    IVORY,
    SKY,
    TRANSPARENT,
    Color,
    with_opacity,
)
from montecarlo.ui.views import fans, table_overlays, tiles
from montecarlo.ui.views.card_renderer import CardRenderer

_LIFT_DISTANCE, _SHAKE_AMPLITUDE = 0.05, 0.035  # Fractions of the card height.
_WHAT_IF_TINT = with_opacity(BLACK, 0.45)
_BLOCKED_TINT = with_opacity(BLACK, 0.3)


def draw_table(renderer: CardRenderer, table: Table, settings: Settings, now: float) -> None:
    if table.is_previewing:
        table_overlays.draw_preview(renderer, table)
        return
    dragged_transforms = table.get_dragged_cards()
    transforms = _apply_shake(table, now, {**table.animator.get_transforms(now)})
    for card in dragged_transforms:
        del transforms[card]
    moving_cards = table.animator.get_moving_cards(now)
    flying_cards = [
        card for card in transforms if card in moving_cards and table.animator.is_flying(card, now)
    ]
    flying_transforms = {card: transforms.pop(card) for card in flying_cards}
    active_card = next(iter(dragged_transforms), None) or table.selected_card
    destinations = (
        table.legal_moves.get_destinations(active_card)
        if active_card and settings.get_marks(table.game) != "off"
        else {}
    )
    badges = table_overlays.get_badges(table)
    highlight_colors = dict.fromkeys(destinations, GOLD) | {
        target: color for target, _, color in badges
    }
    what_if_moves = table.what_if.moves
    _draw_resting_cards(renderer, table, transforms, highlight_colors, settings)
    fans.draw_face_down_counts(renderer, table.position, table.animator.final_transforms)
    _highlight_hinted_run(renderer, table)
    what_if_cards = (card for move in what_if_moves for card in move.cards)
    for card in {*what_if_cards, *table.highlights.shaded_cards}:
        box = table.get_target_box(table.legal_moves.get_card_target(card))
        renderer.draw_box_tint(box, _WHAT_IF_TINT)
    static_transforms = {
        card: transform for card, transform in transforms.items() if card not in moving_cards
    }
    marked_moves = list(dict.fromkeys([*table.get_marked_moves(), *what_if_moves]))
    hovered_moves = (
        move
        for move in marked_moves
        if get_pair_marker_key(move) == renderer.canvas.focus_state.hovered
    )
    # A pair marker must extend past both sides of its percentage, to identify the cards.
    marker_scales = dict.fromkeys([*what_if_moves, *hovered_moves], 1.35) | dict.fromkeys(
        marked_moves if table.win_probabilities and table.win_probabilities.by_move else (), 1.8
    )
    renderer.draw_move_markers(table.position, marked_moves, static_transforms, marker_scales)
    table_overlays.draw_pile_counts(renderer, table, now)
    if table.shows_cell_numbers:
        table_overlays.draw_cell_numbers(renderer, table)
    for target, icon, color in badges:
        if icon and (not target.card or target.card in static_transforms):
            icons = [other for other_target, other, _ in badges if other and other_target == target]
            box = table_overlays.get_badge_box(table, target)
            renderer.draw_badge(icon, box, color, 2 * icons.index(icon) + 1 - len(icons))
    if not moving_cards and not dragged_transforms:
        table_overlays.draw_arrows(renderer, table)
    if table.win_probabilities:
        table_overlays.draw_win_probabilities(
            renderer,
            table,
            [move for move in [*marked_moves, DEAL] if static_transforms.keys() >= {*move.cards}],
        )
    renderer.draw_cards(flying_transforms)
    if table.peeked_card in static_transforms:
        _draw_lift_shadow(renderer, static_transforms[table.peeked_card])
        renderer.draw_card(table.peeked_card, static_transforms[table.peeked_card])
    if table.shows_pile_keys:
        for key, pile_index in map_keys_to_piles(table.game).items():
            slot_box = table.card_layout.pile_boxes[pile_index]
            renderer.draw_key_label(key, (slot_box.center[0], slot_box.y))
    focus_state = renderer.canvas.focus_state
    if (
        focus_state.is_focus_visible
        and focus_state.focused == TABLE
        and (focused_target := table.get_focused_target())
    ):
        _draw_focus_ring(renderer, table, focused_target)
    if dragged_transforms:
        _draw_lift_shadow(renderer, next(reversed(dragged_transforms.values())))
        renderer.draw_cards(dragged_transforms)


def _draw_resting_cards(
    renderer: CardRenderer,
    table: Table,
    transforms: dict[Card, CardTransform],
    highlight_colors: dict[HitTarget, Color],
    settings: Settings,
) -> None:
    lifted_cards = (
        table.legal_moves.get_draggable_cards(table.selected_card) if table.selected_card else ()
    )
    card_colors = {target.card: color for target, color in highlight_colors.items()} | {
        table.selected_card: GOLD
    }
    for target, color in highlight_colors.items():
        if not target.card:
            renderer.draw_highlight(table.get_target_box(target), color)
    lifted_transforms = {
        card: _get_lifted_transform(table, card, transforms[card])
        for card in lifted_cards
        if card in transforms
    }
    shadable_cards = transforms if settings.shading else {}
    tints = {card: _BLOCKED_TINT for card in shadable_cards if table.legal_moves.is_blocked(card)}
    if table.game.has_tiles:
        tiles.draw_tiles(
            renderer,
            transforms := transforms | lifted_transforms,
            table.legal_moves.pile_indexes,
            tints,
        )
        # Drawn last, or adjacent tiles would cover the outline.
        for tile in filter(card_colors.__contains__, transforms):
            _highlight_card(renderer, transforms[tile], card_colors[tile], is_selected=False)
        return
    scale = renderer.canvas.scale
    index_surfaces = fans.render_compact_indices(
        renderer.card_layout,
        table.position,
        scale,
        settings.suits,
        renderer.canvas.court_letters,
        renderer.canvas.felt.card_edge,
    )
    for card in renderer.get_visible_cards(transforms):
        transform = lifted_transforms.get(card) or transforms[card]
        if card in lifted_transforms:
            _draw_lift_shadow(renderer, transform)
        renderer.draw_card(card, transform)
        if card in index_surfaces and transforms[card] == table.animator.final_transforms[card]:
            renderer.canvas.add_sprite(
                index_surfaces[card], round(transform.x * scale), round(transform.y * scale)
            )
        if card in tints:
            renderer.draw_tint(transform, _BLOCKED_TINT)
        if card in card_colors:
            _highlight_card(
                renderer, transform, card_colors[card], is_selected=card == table.selected_card
            )


def _get_lifted_transform(table: Table, card: Card, transform: CardTransform) -> CardTransform:
    """Shift a selected card up, or down in a column so that it hides no other card's rank."""
    in_column = table.game.slots[table.legal_moves.pile_indexes[card]].fan is Fan.DOWN
    return transform._replace(
        y=transform.y + _LIFT_DISTANCE * table.card_layout.card_h * (1 if in_column else -1)
    )


def _highlight_hinted_run(renderer: CardRenderer, table: Table) -> None:
    """Draw one highlight around the cards that the hinted move carries, if there are several."""
    move = table.hinted_move
    if (
        move
        and move.to_pile is not None
        and move.cards
        and (run := table.legal_moves.get_draggable_cards(move.cards[0]))[1:]
    ):
        first_box, last_box = (
            table.get_target_box(table.legal_moves.get_card_target(card))
            for card in (run[0], run[-1])
        )
        renderer.draw_highlight(
            Box(
                first_box.x,
                first_box.y,
                last_box.right - first_box.x,
                last_box.bottom - first_box.y,
            ),
            SKY,
        )


def _highlight_card(
    renderer: CardRenderer, transform: CardTransform, color: Color, *, is_selected: bool
) -> None:
    box = renderer.card_layout.get_card_box(transform)
    if is_selected:
        renderer.draw_outline(box, color, 0.8)
    else:
        renderer.draw_highlight(box, color)


def _apply_shake(
    table: Table, now: float, transforms: dict[Card, CardTransform]
) -> dict[Card, CardTransform]:
    shaking_cards, end_time = table.shake_animation
    if now < end_time:
        remaining_fraction = (end_time - now) / theme.SHAKE_DURATION
        dx = (
            sin(remaining_fraction * 5 * pi)
            * remaining_fraction
            * _SHAKE_AMPLITUDE
            * table.card_layout.card_h
        )
        for card in transforms.keys() & shaking_cards:
            transforms[card] = transforms[card]._replace(x=transforms[card].x + dx)
    return transforms


def _draw_lift_shadow(renderer: CardRenderer, transform: CardTransform) -> None:
    if transform.size == 1:
        shadow = card_art.render_shadow(renderer.art.size, 3 * renderer.art.margin, 0.55)
        box = renderer.card_layout.get_card_box(transform)
        renderer.canvas.add_centered_sprite(shadow, box.move_by(0, box.h * 0.02).center)


def _draw_focus_ring(renderer: CardRenderer, table: Table, target: HitTarget) -> None:
    """Draw a double outline, wider than any highlight, around `target`."""
    box = table.get_target_box(target)
    if target.card and target.card == table.selected_card:
        box = table.card_layout.get_card_box(
            _get_lifted_transform(table, target.card, table.animator.final_transforms[target.card])
        )
    gap = max(box.h * 0.03, 4)
    renderer.canvas.draw_box(
        box.inset(-gap - 3.5), TRANSPARENT, BLACK, renderer.corner_radius + gap + 3.5, 5
    )
    renderer.canvas.draw_box(
        box.inset(-gap - 2.5), TRANSPARENT, IVORY, renderer.corner_radius + gap + 2.5, 3
    )
