"""The system clipboard, which another program may lock or fill with invalid text."""

import pygame


def get_text() -> str:
    """Return the clipboard's text, or "" if it cannot be read."""
    try:
        return pygame.scrap.get_text()
    except pygame.error, UnicodeDecodeError:
        return ""


def set_text(text: str) -> bool:
    """Copy `text` to the clipboard, and return whether that succeeded."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True
