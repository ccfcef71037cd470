"""The parameters of a file dialog."""

from pathlib import Path
from typing import NamedTuple


class FileRequest(NamedTuple):
    title: str
    directory: Path
    filters: dict[str, str]  # Glob patterns by label. The first is selected.
    save_name: str = ""  # The suggested file name in a Save dialog; empty for an Open dialog.
