"""Rebuild the deck in assets/, or write contact sheets of it."""

import argparse
from pathlib import Path

from tools.art.deck.catalog import draw_all_files
from tools.art.deck.contact_sheets import write_sheets
from tools.art.deck.icon_file import convert_icon

ASSETS_DIRECTORY = Path(__file__).parents[3] / "assets"


def write_assets(output_directory: Path) -> None:
    for name, svg in draw_all_files().items():
        path = output_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(svg, encoding="utf-8", newline="\n")
    convert_icon(output_directory / "icon.svg", output_directory / "icon.ico")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.art.deck", description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="DIR", help="write contact sheets instead")
    sheet_directory = parser.parse_args().sheet
    if sheet_directory:
        write_sheets(sheet_directory)
    else:
        write_assets(ASSETS_DIRECTORY)


if __name__ == "__main__":
    main()
