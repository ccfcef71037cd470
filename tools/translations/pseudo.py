"""A pseudo-language, which shows untranslated text and layouts that are too tight."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations
from math import ceil
from unittest.mock import patch

from montecarlo.i18n import catalog

PSEUDO_LANGUAGE = "pseudo"
_ACCENTS = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
    "ÅВÇĐÉЃĜĤÎĴĶĹМŃÖÞØŘŠŢÛЏŴХÝŽåьçđéѓĝĥîĵķĺмńöþøřšţûџŵхýž",
)
_GROWTH = 0.4


def pseudolocalize(message: str) -> str:
    """Return `message` with no ASCII letter outside its fields and cards, and 40% more letters.

    >>> pseudolocalize("Take {cards}, not Q♠.")
    'Ţåķééé {cards}, ńöţţţ Q♠.'
    """
    letter_count = added_count = 0

    def convert_word(match: re.Match[str]) -> str:
        nonlocal letter_count, added_count
        if not (word := match["word"]):
            return match[0]
        letter_count += len(match[0])
        extra_count = ceil(letter_count * _GROWTH) - added_count
        added_count += extra_count
        return (word + word[-1] * extra_count).translate(_ACCENTS) + match["space"]

    return re.sub(r"\{\w*\}|[AJQK][♣♠♥♦]|(?P<word>[A-Za-z]+)(?P<space> ?)", convert_word, message)


class PseudoTranslations(NullTranslations):
    def gettext(self, message: str) -> str:
        return pseudolocalize(message)

    def pgettext(self, context: str, message: str) -> str:
        is_fixed_width = context == "court letters"
        return message.translate(_ACCENTS) if is_fixed_width else pseudolocalize(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return pseudolocalize(super().ngettext(msgid1, msgid2, n))

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self.ngettext(msgid1, msgid2, n)


@contextmanager
def use_pseudo_language(code: str = PSEUDO_LANGUAGE) -> Iterator[None]:
    """Make the pseudo-language the current one, as the language `code`, inside a block."""
    load_catalog = catalog.load_translations

    def load_translations(language: str) -> NullTranslations:
        return PseudoTranslations() if language == code else load_catalog(language)

    with (
        patch.dict(catalog.LANGUAGES, {code: catalog.LANGUAGES.get(code, "Þšéûđö")}),
        patch.object(catalog, "load_translations", load_translations),
        catalog.use_language(code),
    ):
        yield
