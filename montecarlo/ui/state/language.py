"""Selects the window's language from the command line, the settings and the system."""

import sys

from montecarlo.i18n import ENGLISH, LANGUAGES, gettext, join_sentences, set_language
from montecarlo.storage.settings import SYSTEM_LANGUAGE, Settings
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.toolkit import canvas, fonts


class LanguageSelector:
    def __init__(self, system_language: str, override: str = "") -> None:
        """`override` is the value of `--language`. It precedes the setting, and is not stored."""
        self.system_language, self.override = system_language, override
        self._requested_language = ""
        self._font_alert_body = ""

    def get_choice(self, settings: Settings) -> str:
        """Return a key of `LANGUAGES`, or `SYSTEM_LANGUAGE`."""
        choice = self.override or settings.language
        return choice if choice in LANGUAGES else SYSTEM_LANGUAGE

    def activate_language(self, settings: Settings) -> bool:
        """Set the chosen language, or English if it has no font. Return whether it is new."""
        language = self.get_choice(settings) or self.system_language
        if language == self._requested_language:
            return False
        self._requested_language = language
        set_language(language if fonts.has_font(language) else ENGLISH)
        canvas.clear_caches()
        return True

    def update_font_alert(self, messages: Messages) -> None:
        """Show an alert if the chosen language has no font, and dismiss any earlier one."""
        if self._font_alert_body and messages.alert_body == self._font_alert_body:
            messages.dismiss_alert()
        # An alert about saved games matters more. Settings also explains the missing font.
        if not messages.alert and (reason := describe_missing_fonts(self._requested_language)):
            messages.show_alert(gettext("The game stays in English"), reason)
            self._font_alert_body = reason


def describe_missing_fonts(*languages: str) -> str:
    """Return why some of `languages` cannot be drawn, and the remedy, or "" if all can."""
    reasons = {
        "ja": gettext("This computer has no font for Japanese."),
        "zh_CN": gettext("This computer has no font for Chinese."),
    }
    sentences = [reasons[language] for language in languages if not fonts.has_font(language)]
    if not sentences:
        return ""
    if sys.platform == "win32":
        # Translators: "Optional features" is a page of Windows' own Settings.
        remedy = gettext("Add its fonts in Windows' Optional features, and start the game again.")
    else:
        # Translators: Noto Sans CJK is the name of a font.
        remedy = gettext("Install Noto Sans CJK, and start the game again.")
    return join_sentences(*sentences, remedy)
