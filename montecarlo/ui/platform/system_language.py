"""The system's preferred language, among those that the game has."""

import os
import sys

import pygame

from montecarlo.i18n.matching import match_language


def get_system_language() -> str:
    return match_language(list_preferred_locales())


def list_preferred_locales() -> list[str]:
    """Return the user's locales, most preferred first. `LANGUAGE` applies on every platform."""
    # SDL would put LANG before LANGUAGE, and ignore LC_ALL and LC_MESSAGES.
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if (priority_list := os.environ.get("LANGUAGE")) and locale not in ("C", "POSIX"):
        return priority_list.split(":")
    if sys.platform in ("win32", "darwin"):
        return [
            f"{preference['language']}_{preference['country'] or ''}"
            for preference in pygame.system.get_pref_locales()
        ]
    return [locale]
