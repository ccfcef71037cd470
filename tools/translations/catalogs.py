"""Reads, updates, checks and compiles one language's catalogue."""

from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from montecarlo import __version__
from montecarlo.engine.card_text import parse_cards
from montecarlo.i18n import ENGLISH, LANGUAGES
from montecarlo.i18n.catalog import CATALOG_DIRECTORY
from tools.translations.extraction import ROOT, get_fields

TRANSLATED_LANGUAGES = [language for language in LANGUAGES if language != ENGLISH]


def get_po_path(language: str) -> Path:
    return ROOT / "po" / f"{language}.po"


def get_mo_path(language: str) -> Path:
    return CATALOG_DIRECTORY / f"{language}.mo"


def read_catalog(language: str) -> Catalog:
    """Return the catalogue of `language`, which is empty if it has no file yet."""
    if not (path := get_po_path(language)).exists():
        return Catalog(
            language,
            header_comment=f"# {LANGUAGES[language]}",
            project="montecarlo-solitaire",
            version=__version__,
            msgid_bugs_address="none",
            revision_date=datetime.now(UTC),
            last_translator="none",
            language_team="none",
            fuzzy=False,
        )
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def save_catalog(language: str, catalog: Catalog) -> None:
    """Write the `.po` file, without obsolete messages, and the `.mo` file."""
    with get_po_path(language).open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    with get_mo_path(language).open("wb") as file:
        write_mo(file, catalog)


def is_compiled(language: str, catalog: Catalog) -> bool:
    """Return whether the `.mo` file of `language` holds the translations in `catalog`."""
    expected_file = BytesIO()
    write_mo(expected_file, catalog)
    return _parse_mo(get_mo_path(language).read_bytes()) == _parse_mo(expected_file.getvalue())


def _parse_mo(data: bytes) -> list[object]:
    """Return the content of a `.mo` file, without the headers that vary with Babel's version."""
    catalog = read_mo(BytesIO(data))
    entries = [(message.context, message.id, message.string) for message in list_messages(catalog)]
    return [catalog.plural_forms, *entries]


def list_messages(catalog: Catalog) -> list[Message]:
    """Return the messages of `catalog`, without its header."""
    return [message for message in catalog if message.id]


def list_forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Return a message's id or translation as its plural forms, or as a single form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def find_catalog_problems(language: str, catalog: Catalog, template: Catalog) -> Iterator[str]:
    """Yield each way in which `catalog` fails to translate `template` into `language`."""
    plural = get_plural(language)
    if (catalog.num_plurals, catalog.plural_expr) != (plural.num_plurals, plural.plural_expr):
        yield f"Plural-Forms must be '{plural.plural_forms}'"
    source_keys, keys = (
        {(message.context or "", list_forms(message.id)) for message in list_messages(source)}
        for source in (template, catalog)
    )
    for _, forms in sorted(source_keys - keys):
        yield f"{forms[0]!r} is in the source, but not in the catalogue"
    for _, forms in sorted(keys - source_keys):
        yield f"{forms[0]!r} is no longer in the source"
    for message in list_messages(catalog):
        if problem := find_message_problem(message, plural.num_plurals):
            yield f"{list_forms(message.id)[0]!r} {problem}"


def find_message_problem(message: Message, plural_count: int) -> str | None:
    source, forms = list_forms(message.id)[0], list_forms(message.string)
    if message.fuzzy or not any(forms):
        return "is not translated, or is marked fuzzy"
    if message.pluralizable and (len(forms) != plural_count or not all(forms)):
        return f"needs {plural_count} plural forms"
    for form in forms:
        try:
            fields = get_fields(form)
        except ValueError as error:
            return f"has a malformed field: {error}"
        if fields != get_fields(source):
            return f"has the fields {sorted(fields)}, not {sorted(get_fields(source))}"
        if set(parse_cards(form)) != set(parse_cards(source)):
            return "must name the same cards, with the letters A, J, Q and K"
        if form.count("|") != source.count("|"):
            return f"needs {source.count('|') + 1} items between bars"
    return None
