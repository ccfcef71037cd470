"""Percentages, dates, lists and letter case, as the current language writes them."""

from collections.abc import Iterable
from datetime import date
from functools import reduce

from montecarlo.i18n.catalog import format_number, get_language, gettext, pgettext


def format_percentage(fraction: float, decimals: int = 0) -> str:
    """Return `fraction` as a percentage.

    >>> format_percentage(0.618), format_percentage(0.618, decimals=1)
    ('62%', '61.8%')
    """
    # Translators: Any space before the sign must be a no-break space.
    return pgettext("percentage", "{number}%", number=format_number(100 * fraction, decimals))


def format_date(day: date) -> str:
    """Return `day` in short form.

    >>> format_date(date(2026, 9, 5))
    '5 Sep 2026'
    """
    # Translators: {month} is from the list "abbreviated months in a date".
    return pgettext(
        "date", "{day} {month} {year}", day=day.day, month=_get_short_month(day), year=day.year
    )


def format_day(day: date) -> str:
    """Return `day` without its year, such as "5 Sep"."""
    # Translators: {month} is from the list "abbreviated months in a date".
    return pgettext("date", "{day} {month}", day=day.day, month=_get_short_month(day))


def format_spoken_day(day: date) -> str:
    """Return `day` without its year or an abbreviation, such as "5 September"."""
    # Translators: Keep the bars. The forms that follow a day's number.
    names = pgettext(
        "months in a date",
        "January|February|March|April|May|June|July|August|September|October|November|December",
    )
    # Translators: {month} is from the list "months in a date".
    return pgettext(
        "spoken date", "{day} {month}", day=day.day, month=names.split("|")[day.month - 1]
    )


def format_month(day: date) -> str:
    """Return the month of `day` as a calendar's heading, such as "September 2026"."""
    # Translators: Keep the bars. The forms that stand alone, in a calendar's heading.
    names = pgettext(
        "months",
        "January|February|March|April|May|June|July|August|September|October|November|December",
    )
    # Translators: {month} is from the list "months".
    return pgettext("date", "{month} {year}", month=names.split("|")[day.month - 1], year=day.year)


def get_weekday_names() -> list[str]:
    """Return the abbreviated names of the weekdays, from Monday."""
    # Translators: Keep the bars.
    return pgettext("abbreviated weekdays", "Mon|Tue|Wed|Thu|Fri|Sat|Sun").split("|")


def _get_short_month(day: date) -> str:
    # Translators: Keep the bars.
    names = pgettext(
        "abbreviated months in a date", "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
    )
    return names.split("|")[day.month - 1]


def format_list(items: Iterable[str]) -> str:
    """Return `items` as a conjunction.

    >>> format_list("abc"), format_list("a"), format_list([])
    ('a, b and c', 'a', '')
    """
    *others, last = [*items] or [""]
    if not others:
        return last
    # Translators: The end of a list: "a, b and c".
    return gettext("{items} and {last}", items=join_items(others), last=last)


def format_alternatives(items: Iterable[str]) -> str:
    """Return `items` as a disjunction, such as "a, b or c"."""
    *others, last = [*items] or [""]
    if not others:
        return last
    # Translators: The end of a list: "a, b or c".
    return gettext("{items} or {last}", items=join_items(others), last=last)


def format_labeled_value(label: object, value: object) -> str:
    """Return text such as "Accuracy: 92%"."""
    # Translators: Any space before the colon must be a no-break space.
    return gettext("{label}: {value}", label=label, value=value)


def join_items(items: Iterable[str]) -> str:
    """Return the non-empty `items` with the language's comma between them."""
    # Translators: Joins the items of a list: "a, b, c".
    return _join_texts(pgettext("list", "{first}, {second}", first="{}", second="{}"), items)


def join_sentences(*sentences: object) -> str:
    """Return the non-empty `sentences`, each a `str` or a `LazyText`, as one paragraph.

    >>> join_sentences("Take {it}.", "", "Then deal.")
    'Take {it}. Then deal.'
    """
    # Translators: Joins two whole sentences. Omit the space if the language uses none.
    pattern = pgettext("sentences", "{first} {second}", first="{}", second="{}")
    return _join_texts(pattern, map(str, sentences))


def _join_texts(pattern: str, texts: Iterable[str]) -> str:
    return reduce(pattern.format, [text for text in texts if text] or [""])


def to_uppercase(text: str) -> str:
    """Return `text` in capitals. Turkish keeps the dot of its "i"."""
    return (text.replace("i", "İ") if get_language() == "tr" else text).upper()


def capitalize_first(text: str) -> str:
    """Return `text` with its first letter as a capital, and the others unchanged."""
    return to_uppercase(text[:1]) + text[1:]
