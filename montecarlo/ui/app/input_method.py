"""Enables system text input only in text fields, because an IME would consume the shortcuts."""

import pygame

from montecarlo.ui.toolkit.controls import Editor


class InputMethod:
    def __init__(self) -> None:
        self._field: Editor | None = None
        self._area: pygame.Rect | None = None
        self._is_applied = False

    def invalidate_state(self) -> None:
        """Make the next `sync_with_field` call SDL again.

        On Windows, SDL can disable an IME only while the window has the keyboard focus.
        """
        self._is_applied = False

    def sync_with_field(self, field: Editor | None, points_per_unit: float) -> None:
        """Start text input for the focused `field`, or stop it if `field` is None."""
        area = pygame.Rect(field.box.scale_by(points_per_unit)) if field else None
        if self._is_applied and (field, area) == (self._field, self._area):
            return
        if self._field and field is not self._field:
            self._field.preedit_text = ""
        self._field, self._area, self._is_applied = field, area, True
        if area:
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect(area)  # The IME shows its candidates beside this.
        else:
            pygame.key.stop_text_input()
