from random import Random

import pygame
from pygame import Rect, Surface

from montecarlo.ui.toolkit.compositor import Compositor

SIZE = (60, 20)


def make_translucent_surface(random, size):
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill([random.randrange(60, 256) for _ in "RGBA"])
    return surface


def test_incremental_redraw_matches_full_redraw():
    random, compositor, screen = Random(1), Compositor(), Surface(SIZE)
    background = (Surface(SIZE), 0, 0, None)
    clips = [None, None, (10, 5, 30, 10)]
    sprite_pool = [
        (make_translucent_surface(random, (9, 9)), x, random.randrange(12), random.choice(clips))
        for x in range(50)
    ]
    sprites = sprite_pool[::3]
    for _ in range(300):
        moved_sprite = sprites.pop(random.randrange(len(sprites)))
        sprites.insert(
            random.randrange(len(sprites)),
            random.choice([moved_sprite, *random.sample(sprite_pool, 1)]),
        )
        compositor.draw_sprites(screen, [background, *sprites])
        Compositor().draw_sprites(expected_screen := Surface(SIZE), [background, *sprites])
        assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(expected_screen, "RGB")


def test_raised_sprite_repaints_only_its_own_area():
    compositor, screen = Compositor(), Surface(SIZE)
    first, *others = [
        (make_translucent_surface(Random(x), (9, 9)), x, 0, None) for x in range(0, 50, 5)
    ]
    compositor.draw_sprites(screen, [first, *others])
    assert compositor.draw_sprites(screen, [*others, first]) == [Rect(0, 0, 9, 9)]
