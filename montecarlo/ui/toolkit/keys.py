"""Names for key presses that are independent of the keyboard layout, and their labels."""

import sys

import pygame

from montecarlo.i18n import format_alternatives, join_items, lazy_pgettext

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
_COMMAND_MODIFIER = pygame.KMOD_META if sys.platform == "darwin" else pygame.KMOD_CTRL
# Modifiers reserved for the system: Alt, and the Windows key or Control on macOS.
_SYSTEM_MODIFIERS = (pygame.KMOD_ALT | pygame.KMOD_META | pygame.KMOD_CTRL) & ~_COMMAND_MODIFIER

DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_KEY_NAMES = {
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_SPACE: "Space",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_INSERT: "Insert",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_F1: "F1",
    pygame.K_F2: "F2",
    pygame.K_F3: "F3",
    pygame.K_F11: "F11",
}
_SHIFTABLE_KEYS = ("Tab", "Left", "Right", "Home", "End", "Insert", "Delete")
# Letters, digits, function keys and Cmd have the same label in every language.
_KEY_LABELS = {
    # Translators: Name each key as the language's keyboards print it, such as Strg in German.
    "Ctrl": lazy_pgettext("key", "Ctrl"),
    "Shift": lazy_pgettext("key", "Shift"),
    "Enter": lazy_pgettext("key", "Enter"),
    "Space": lazy_pgettext("key", "Space"),
    "Esc": lazy_pgettext("key", "Esc"),
    "Tab": lazy_pgettext("key", "Tab"),
    # Translators: The left arrow key.
    "Left": lazy_pgettext("key", "Left"),
    # Translators: The right arrow key.
    "Right": lazy_pgettext("key", "Right"),
}


def get_key_name(key: int, scancode: int) -> str:
    """Return a key's name, or "". Digits and non-ASCII letters are named by `scancode`."""
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]
    # AZERTY has symbols on its digit row.
    for first_scancode in (pygame.KSCAN_1, pygame.KSCAN_KP_1):
        if 0 <= scancode - first_scancode < 10:
            return "1234567890"[scancode - first_scancode]
    if 0 < key < 128:
        return chr(key).upper()
    if scancode == pygame.KSCAN_COMMA:  # Cyrillic layouts have a letter there.
        return ","
    letter_index = scancode - pygame.KSCAN_A
    return chr(ord("A") + letter_index) if 0 <= letter_index < 26 else ""


def format_chord(event: pygame.Event) -> str:
    """Return a name such as "Ctrl+Shift+Z", or "" for a lone modifier or a system chord."""
    name = get_key_name(event.key, event.scancode)
    if not name or event.mod & _SYSTEM_MODIFIERS:
        return ""
    command, shift = event.mod & _COMMAND_MODIFIER, event.mod & pygame.KMOD_SHIFT
    includes_shift = shift and (command or name in _SHIFTABLE_KEYS)
    return f"{COMMAND}+" * bool(command) + "Shift+" * bool(includes_shift) + name


def format_shortcut(keys: str) -> str:
    """Return `keys` for display, with the language's key labels and the platform's `COMMAND`.

    `keys` is a chord such as "Ctrl+Z", or several that are separated by " or " or by ", ".

    >>> format_shortcut("Shift+Tab or Left, Right")
    'Shift+Tab or Left, Right'
    """
    return format_alternatives(
        join_items(map(_translate_chord, chords.split(", "))) for chords in keys.split(" or ")
    )


def _translate_chord(chord: str) -> str:
    names = chord.replace("Ctrl", COMMAND).split("+")
    return "+".join(str(_KEY_LABELS.get(name, name)) for name in names)
