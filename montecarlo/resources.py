"""Location of the shipped assets: art, sounds, puzzles and measured statistics."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parent
# Inside the package once installed, beside it in a checkout.
ASSETS = (
    _PACKAGE_DIRECTORY / "assets"
    if (_PACKAGE_DIRECTORY / "assets").is_dir()
    else _PACKAGE_DIRECTORY.parent / "assets"
)
