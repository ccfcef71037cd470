"""A game's weights and node limits, stored as JSON in its analysis package."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

# A key that ends in `node_limit` is a limit, and any other is a section of weights. The keys are
# listed in docs/development/search.md.
type Parameters = Mapping[str, Any]


def list_parameter_files(directory: Path, game_id: str) -> list[Path]:
    """Return the game's file, such as `klondike.json`, then any for its variant.

    Each top-level key of the variant's file, such as `klondike.vegas.json`, replaces the game's.
    """
    name, _, variant = game_id.partition("/")
    return [directory / f"{name}.json", *directory.glob(f"{name}.{variant}.json")]


def read_parameters(paths: list[Path]) -> Parameters:
    return {key: value for path in paths for key, value in json.loads(path.read_bytes()).items()}


def list_passes(parameters: Parameters, node_limit: int) -> list[tuple[Parameters, int]]:
    """Return (weights, node limit) for each search pass. The default limit is `node_limit`."""
    return [(item["weights"], item.get("node_limit", node_limit)) for item in parameters["passes"]]
