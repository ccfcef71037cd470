"""The current language, and the functions that translate a message into it.

A message's `{name}` fields are filled from the keyword arguments.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations

from montecarlo.resources import ASSETS

ENGLISH = "en"
# Each language's name for itself, in display order.
LANGUAGES = {
    "de": "Deutsch",
    ENGLISH: "English",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt_BR": "Português (Brasil)",
    "tr": "Türkçe",
    "ru": "Русский",
    "uk": "Українська",
    "ja": "日本語",
    "zh_CN": "简体中文",
}
CATALOG_DIRECTORY = ASSETS / "locale"

_language, _translations = ENGLISH, NullTranslations()


@lru_cache(maxsize=2)
def load_translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with (CATALOG_DIRECTORY / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def get_language() -> str:
    return _language


def set_language(language: str) -> None:
    """Translate all later messages into `language`, a key of `LANGUAGES`."""
    global _language, _translations
    _language, _translations = language, load_translations(language)


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Set the process's language to `language` inside the `with` block."""
    previous_language = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(previous_language)


def gettext(message: str, /, **values: object) -> str:
    """Translate `message`.

    >>> gettext("Deal {number}", number=617)
    'Deal 617'
    """
    return _translations.gettext(message).format_map(values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate `message` in the sense that `context` names."""
    return _translations.pgettext(context, message).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the plural form for `count`, which also fills the field `{count}`.

    >>> ngettext("{count} card", "{count} cards", 1024)
    '1,024 cards'
    """
    message = _translations.ngettext(singular, plural, count)
    return message.format(count=format_number(count), **values)


def npgettext(context: str, singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the plural form for `count`, in the sense that `context` names."""
    message = _translations.npgettext(context, singular, plural, count)
    return message.format(count=format_number(count), **values)


def format_number(number: float, decimals: int = 0) -> str:
    """Return `number` with the language's separators and a typographic minus sign.

    >>> format_number(-12345.67, decimals=1)
    '−12,345.7'
    """
    symbols = {
        # Translators: Between groups of three digits, as in 12,345.
        ",": pgettext("thousands separator", ","),
        # Translators: Before the fraction, as in 0.5.
        ".": pgettext("decimal separator", "."),
        "-": "−",
    }
    return f"{number:z,.{decimals}f}".translate(str.maketrans(symbols))
