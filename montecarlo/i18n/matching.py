"""Maps locale names to the languages that the game has."""

import re
from collections.abc import Iterable

from montecarlo.i18n.catalog import ENGLISH, LANGUAGES

_TRADITIONAL_CHINESE_TAGS = {"hant", "tw", "hk", "mo"}


def match_language(locales: Iterable[str]) -> str:
    """Return the key of `LANGUAGES` for the first of `locales` that has one, or else English.

    >>> match_language(["sv_SE.UTF-8", "pt_PT", "de"])
    'pt_BR'
    """
    languages = {language.partition("_")[0]: language for language in LANGUAGES}
    for locale in locales:
        base_language, *tags = re.split("[-_.@]", locale.lower())
        language = languages.get(base_language)
        if language == "zh_CN" and "hans" not in tags and _TRADITIONAL_CHINESE_TAGS & set(tags):
            del languages["zh"]  # Another script. A later "zh", as in "zh_TW:zh", means the same.
        elif language:
            return language
    return ENGLISH
