"""Measures the contrast of each piece of text in a window's display list."""

import pygame

from montecarlo.ui.toolkit import rendering
from tools.art.color_vision import compute_contrast_ratio


class TextContrastMeter:
    """Records the text that is rendered after its creation, until `monkeypatch` is undone."""

    def __init__(self, monkeypatch):
        self._text_by_surface, render_text = {}, rendering.render_text

        def render_and_record(text, *style):
            surface = render_text(text, *style)
            self._text_by_surface[surface] = (text, style[-1])
            return surface

        render_and_record.cache_clear = render_text.cache_clear
        monkeypatch.setattr(rendering, "render_text", render_and_record)

    def measure_ratios(self, driver):
        """Return (contrast ratio, text) for each line that is not behind a dialog."""
        driver.window.handle_state_change()
        sprites, ratios = driver.window.scene.build_sprites(), []
        backdrop = pygame.Surface(driver.screen.size)
        # The felt and the strips that dim the table behind a dialog span the window.
        first_undimmed_index = max(
            index for index, sprite in enumerate(sprites) if sprite[0].width >= backdrop.width
        )
        for index, (surface, x, y, clip) in enumerate(sprites):
            backdrop.set_clip(clip)
            center = surface.get_rect(topleft=(x, y)).center
            if surface not in self._text_by_surface:
                backdrop.blit(surface, (x, y))
            elif index > first_undimmed_index and backdrop.get_clip().collidepoint(center):
                text, color = self._text_by_surface[surface]
                background = backdrop.get_at(center)
                foreground = background.lerp(color, color[3] / 255)
                ratios.append((float(compute_contrast_ratio([*foreground], [*background])), text))
        return ratios
