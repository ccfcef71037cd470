"""The declaration of a command, from which its shortcut, button and help line are built."""

from typing import NamedTuple

from montecarlo.ui.toolkit.controls import Action, ButtonStyle


class ButtonSpec(NamedTuple):
    """A command's button. `grid_position` is as in `Command`, and `icon` defaults to `key`."""

    key: str
    label: str
    grid_position: tuple[int, int]
    short_label: str = ""
    icon: str = ""
    style: ButtonStyle = ButtonStyle.PLAIN
    is_enabled: bool = True  # Shortcuts work even if False, so that the action can explain why.
    tooltip: str = ""


class CommandSpec(NamedTuple):
    """A command. `keys` is never translated, and separates alternative chords with " or ".

    `keys_in_help` is translated text that replaces `keys` in the help, such as a gesture's name.
    If `action` is None, the input handlers implement the command and this only documents it.
    """

    keys: str
    help_text: str = ""
    action: Action | None = None
    button_spec: ButtonSpec | None = None
    is_available: bool = True  # Whether the current game has this command.
    keys_in_help: str = ""
