"""`montecarlo languages`: lists the language codes."""

import json
from argparse import ArgumentParser, Namespace

from montecarlo.i18n import LANGUAGES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per language")


def run_command(options: Namespace) -> int:
    for code, name in LANGUAGES.items():
        print(json.dumps({"code": code, "name": name}) if options.json else f"{code:7}{name}")
    return 0
