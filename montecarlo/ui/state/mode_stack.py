"""The stack of modes, and the dialog that may be open above it."""

from montecarlo.ui.state.mode import Mode
from montecarlo.ui.toolkit.dialog import Dialog


class ModeStack:
    """`set_root_mode` must be called before any other method."""

    def __init__(self) -> None:
        self.dialog: Dialog | None = None
        self._modes: list[Mode] = []  # The game in progress first, then any overlay modes.

    @property
    def mode(self) -> Mode:
        return self._modes[-1]

    @property
    def default_focus_key(self) -> str:
        """The key of the control that has the focus until the player moves it."""
        if self.dialog:
            return self.dialog.default_focus_key
        return self.mode.get_prompt_focus_key() or self.mode.default_focus_key

    def show_dialog(self, dialog: Dialog) -> None:
        self.mode.suspend_activity()
        self.dialog = dialog

    def close_dialog(self) -> None:
        self.mode.suspend_activity()
        self.dialog = None

    def set_root_mode(self, mode: Mode) -> None:
        """Replace the whole stack with `mode`."""
        self._set_modes([mode])

    def replace_overlay_mode(self, mode: Mode) -> None:
        """Replace every mode above the root with `mode`."""
        self._set_modes([self._modes[0], mode])

    def replace_top_mode(self, mode: Mode) -> None:
        """Replace the current mode, which must not be the root, with `mode`."""
        self._set_modes([*self._modes[:-1], mode])

    def push_mode(self, mode: Mode) -> None:
        """Put `mode` above the current mode, to which `pop_mode` returns."""
        self._set_modes([*self._modes, mode])

    def pop_mode(self) -> None:
        """Leave the current mode. If it is the root, enter it again."""
        self._set_modes(self._modes[:-1] or self._modes)

    def apply_settings(self) -> None:
        self.mode.apply_settings()

    def apply_language(self) -> None:
        for mode in self._modes:
            mode.apply_language()

    def _set_modes(self, modes: list[Mode]) -> None:
        if self._modes:
            self.close_dialog()
            self.mode.on_leave()
        self._modes = modes
        self.mode.on_enter()
