"""Draws a list of sprites, repainting only the regions that differ from the previous list."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from pygame import Rect, Surface

type Clip = tuple[int, int, int, int]
# (surface, x, y, clip rectangle), in screen pixels.
type Sprite = tuple[Surface, int, int, Clip | None]


def _get_visible_rect(sprite: Sprite) -> Rect:
    surface, x, y, clip = sprite
    rect = Rect((x, y), surface.size)
    return rect.clip(clip) if clip else rect


class Compositor:
    def __init__(self) -> None:
        self._previous_sprites: list[Sprite] = []

    def invalidate_screen(self) -> None:
        """Make the next call of `draw_sprites` repaint the whole screen."""
        self._previous_sprites = []

    def draw_sprites(self, screen: Surface, sprites: list[Sprite]) -> list[Rect]:
        """Draw `sprites` on `screen`, and return the rectangles that were repainted."""
        screen_rect = screen.get_rect()
        changed_rects = (
            _get_visible_rect(sprite).clip(screen_rect)
            for sprite in self._find_changed_sprites(sprites)
        )
        dirty_rects = (
            _merge_overlapping_rects(changed_rects) if self._previous_sprites else [screen_rect]
        )
        self._previous_sprites = list(sprites)
        sprite_rects = (
            [Rect((x, y), surface.size) for surface, x, y, _ in sprites] if dirty_rects else []
        )
        for dirty_rect in dirty_rects:
            for index in dirty_rect.collidelistall(sprite_rects):
                surface, x, y, clip = sprites[index]
                region = dirty_rect.clip(clip) if clip else dirty_rect
                screen.blit(surface, region, region.move(-x, -y))
        return dirty_rects

    def _find_changed_sprites(self, sprites: list[Sprite]) -> set[Sprite]:
        changed = set(sprites).symmetric_difference(self._previous_sprites)
        before, after = (
            [sprite for sprite in order if sprite not in changed]
            for order in (self._previous_sprites, sprites)
        )
        return changed if before == after else changed | _find_reordered_sprites(before, after)


def _find_reordered_sprites(before: list[Sprite], after: list[Sprite]) -> set[Sprite]:
    """Return the sprites outside a longest subsequence that kept its order, and any duplicates.

    A card that is raised to the front therefore repaints only its own area.
    """
    old_indices = {sprite: index for index, sprite in enumerate(before)}
    # For each length, the lowest old index that ends an increasing subsequence.
    tail_indices: list[int] = []
    subsequence_masks = [0]  # Those subsequences, with bit i set for old index i.
    for index in map(old_indices.__getitem__, after):
        length = bisect_left(tail_indices, index)
        tail_indices[length : length + 1] = [index]
        subsequence_masks[length + 1 : length + 2] = [subsequence_masks[length] | 1 << index]
    reordered = {
        sprite for index, sprite in enumerate(before) if not subsequence_masks[-1] >> index & 1
    }
    return reordered | {sprite for sprite, count in Counter(after).items() if count > 1}


def _merge_overlapping_rects(rects: Iterable[Rect]) -> list[Rect]:
    merged_rects: list[Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(merged_rects)) >= 0:
            rect.union_ip(merged_rects.pop(index))
        merged_rects.append(rect)
    return merged_rects
