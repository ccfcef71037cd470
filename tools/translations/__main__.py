"""Maintain the translations. See docs/development/translating.md."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from babel.messages.pofile import write_po

from montecarlo.i18n import ENGLISH
from montecarlo.ui.toolkit.theme import TEXT_SIZES
from tools.translations import catalogs
from tools.translations.extraction import (
    ROOT,
    extract_template,
    find_call_problems,
    list_source_paths,
)
from tools.translations.pseudo import PSEUDO_LANGUAGE

_COMMANDS = {
    "extract": "check the source's calls, and write build/messages.pot",
    "update": "bring the catalogues up to date with the source, compile them, and check them",
    "check": "change nothing, and fail on any problem",
    "screens": "visit every screen, and report text that is cut off or overlaps; "
    "'pseudo' also reports text that is not marked for translation",
}


def find_source_problems() -> Iterator[str]:
    for path in list_source_paths():
        for line_number, problem in find_call_problems(path.read_text(encoding="utf-8")):
            yield f"{path.relative_to(ROOT)}:{line_number}: {problem}"


def run_command(command: str, languages: list[str]) -> Iterator[str]:
    """Run `command` for `languages`, and yield the problems that remain."""
    yield from find_source_problems()
    template = extract_template()
    if command == "extract":
        (ROOT / "build").mkdir(exist_ok=True)
        with (ROOT / "build" / "messages.pot").open("wb") as file:
            write_po(file, template, 100, omit_header=True)
        return
    for language in languages:
        catalog = catalogs.read_catalog(language)
        if command == "update":
            catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
            catalogs.save_catalog(language, catalog)
        for problem in catalogs.find_catalog_problems(language, catalog, template):
            yield f"po/{language}.po: {problem}"
        if not catalogs.is_compiled(language, catalog):
            yield f"assets/locale/{language}.mo is out of date; run the command 'update'"


def check_screens(languages: list[str], options: Namespace) -> Iterator[str]:
    from tools.translations.screens import SIZES, ScreenChecker

    for language in languages:
        output_directory = ROOT / "build" / "screens" / language
        shutil.rmtree(output_directory, ignore_errors=True)
        checker = ScreenChecker(
            language, options.size or SIZES, options.text_size, output_directory, options.save
        )
        yield from (f"{language}: {problem}" for problem in checker.check_tours())
        if output_directory.exists():
            print(f"Saved screenshots in {output_directory}")


def parse_size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    return width, height


def main() -> None:
    parser = ArgumentParser("python -m tools.translations", description=__doc__)
    parser.add_argument(
        "command",
        choices=_COMMANDS,
        help="; ".join(f"{name}: {description}" for name, description in _COMMANDS.items()),
    )
    parser.add_argument(
        "languages",
        nargs="*",
        choices=[*catalogs.TRANSLATED_LANGUAGES, ENGLISH, PSEUDO_LANGUAGE],
        help=f"default: all catalogues; only 'screens' takes {ENGLISH} and {PSEUDO_LANGUAGE}",
    )
    group = parser.add_argument_group("options of 'screens'")
    group.add_argument(
        "--size", type=parse_size, action="append", help="default: 800x600 and 1920x1080"
    )
    group.add_argument("--text-size", choices=TEXT_SIZES, default="normal")
    group.add_argument(
        "--save",
        default="",
        metavar="REGEX",
        help="save the screens whose names match, instead of those with a problem",
    )
    options = parser.parse_args()
    languages = options.languages or catalogs.TRANSLATED_LANGUAGES
    if options.command == "screens":
        problems = list(check_screens(languages, options))
    elif {ENGLISH, PSEUDO_LANGUAGE}.isdisjoint(languages):
        problems = list(run_command(options.command, languages))
    else:
        parser.error(f"{ENGLISH} and {PSEUDO_LANGUAGE} have no catalogue")
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
