"""The shipped catalogues, and the checks that guard them."""

from datetime import date

import pytest
from babel import dates, numbers
from babel.messages import Catalog

from montecarlo import i18n
from tools.translations import catalogs
from tools.translations.__main__ import find_source_problems
from tools.translations.extraction import extract_template, find_call_problems

PILES = ("{count} pile", "{count} piles")
TRANSLATIONS = {
    "Put {card} on Q♠.": "Положите {card} на Q♠.",
    PILES: ("{count} стопка", "{count} стопки", "{count} стопок"),
    "Mon|Tue": "Пн|Вт",
}


@pytest.fixture(scope="module")
def template():
    return extract_template()


def make_catalog(translations, language="ru"):
    catalog = Catalog(language)
    for message, translation in translations.items():
        catalog.add(message, translation)
    return catalog


def find_problems(catalog):
    return list(catalogs.find_catalog_problems("ru", catalog, make_catalog(TRANSLATIONS)))


@pytest.mark.thorough
@pytest.mark.xdist_group("catalogs")
@pytest.mark.parametrize("language", catalogs.TRANSLATED_LANGUAGES)
def test_catalog_is_complete_current_and_compiled(language, template):
    catalog = catalogs.read_catalog(language)
    assert list(catalogs.find_catalog_problems(language, catalog, template)) == []
    assert catalogs.is_compiled(language, catalog)


@pytest.mark.thorough
def test_every_translating_call_can_be_extracted():
    assert list(find_source_problems()) == []


def test_correct_catalog_has_no_problem():
    assert find_problems(make_catalog(TRANSLATIONS)) == []


@pytest.mark.parametrize(
    ("message", "translation", "expected"),
    [
        ("Put {card} on Q♠.", "", "not translated"),
        ("Put {card} on Q♠.", "Положите {карта} на Q♠.", "has the fields"),
        ("Put {card} on Q♠.", "Положите {card:d} на Q♠.", "has the fields"),
        ("Put {card} on Q♠.", "Положите {card на Q♠.", "malformed"),
        ("Put {card} on Q♠.", "Положите {card} на Д♠.", "same cards"),
        (PILES, ("{count} стопка", "{count} стопки"), "3 plural forms"),
        (PILES, ("{count} стопка", "", "{count} стопок"), "3 plural forms"),
        (PILES, ("одна стопка", "{count} стопки", "{count} стопок"), "has the fields"),
        ("Mon|Tue", "Пн", "2 items"),
        ("Removed", "Удалено", "no longer in the source"),
    ],
)
def test_wrong_translation_is_reported(message, translation, expected):
    (problem,) = find_problems(make_catalog(TRANSLATIONS | {message: translation}))
    assert expected in problem


def test_missing_message_fuzzy_message_and_wrong_plural_rule_are_reported():
    catalog = make_catalog(TRANSLATIONS, "pl")
    catalog.delete("Put {card} on Q♠.")
    catalog["Mon|Tue"].flags.add("fuzzy")
    plural_problem, missing_problem, fuzzy_problem = find_problems(catalog)
    assert "Plural-Forms" in plural_problem
    assert "not in the catalogue" in missing_problem
    assert "fuzzy" in fuzzy_problem


def test_stale_compiled_catalog_is_detected():
    assert not catalogs.is_compiled("ru", make_catalog(TRANSLATIONS))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("LABEL = gettext('New')", "import time"),
        ("def f(label=gettext('New')): pass", "import time"),
        ("lambda: gettext(f'Deal {number}')", "literals"),
        ("lambda: gettext('Deal {number:,}', number=1)", "plain names"),
        ("lambda: gettext('Deal {number}', deal=1)", "no value"),
        ("lambda: ngettext('a card', '{count} cards', 1)", "both forms"),
        ("# Translators: A verb.\nf(\n  lazy_gettext('Deal'))", "directly above"),
    ],
)
def test_call_that_cannot_be_translated_is_reported(source, expected):
    ((_, problem),) = find_call_problems(source)
    assert expected in problem


@pytest.mark.parametrize("language", catalogs.TRANSLATED_LANGUAGES)
def test_numbers_and_dates_agree_with_cldr(language):
    def normalize(text):
        return text.replace("\u202f", "\xa0").lower()

    day = date(2026, 9, 5)
    with i18n.use_language(language):
        actual = [
            i18n.format_number(1234567.5, decimals=1),
            i18n.format_percentage(0.62),
            i18n.format_spoken_day(day),
        ]
    expected = [
        numbers.format_decimal(1234567.5, locale=language),
        numbers.format_percent(0.62, locale=language),
        dates.format_skeleton("MMMMd", day, locale=language),
    ]
    if language == "es":  # Mexico reads "1.500" as a decimal, but a space is right everywhere.
        expected[0] = expected[0].replace(".", "\xa0")
    assert list(map(normalize, actual)) == list(map(normalize, expected))


def test_plural_forms_follow_the_language():
    with i18n.use_language("ru"):
        texts = [i18n.ngettext("{count} card", "{count} cards", count) for count in (21, 3, 11)]
    assert texts == ["21 карта", "3 карты", "11 карт"]


def test_lazy_text_follows_the_language():
    text = i18n.lazy_pgettext("game name", "Klondike")
    with i18n.use_language("ru"):
        assert f"{text}" == "Косынка"
    assert f"{text}" == "Klondike"
