from itertools import pairwise
from statistics import mean

import pygame
import pytest

from montecarlo.ui.toolkit.theme import FELTS
from montecarlo.ui.views.felt import render_felt


def get_average_color(surface, center):
    rect = pygame.Rect(0, 0, 8, 8).move_to(center=center).clamp(surface.get_rect())
    return pygame.transform.average_color(surface, rect)[:3]


@pytest.mark.parametrize("felt", FELTS.values())
@pytest.mark.parametrize("size", [(600, 600), (1367, 745)])
def test_felt_fades_from_center_to_corners_with_faint_noise(felt, size):
    screen = pygame.Surface(size, depth=32)
    screen.fill("magenta")
    screen.blit(render_felt(size, felt))
    assert get_average_color(screen, screen.get_rect().center) == pytest.approx(
        felt.center[:3], abs=3
    )
    assert get_average_color(screen, size) == pytest.approx(felt.edge[:3], abs=5)
    greens = [screen.get_at((x, size[1] // 2)).g for x in range(size[0])]
    differences = [abs(a - b) for a, b in pairwise(greens)]
    assert 1 < mean(differences) < max(differences) <= 6
