"""The weights of Four Bases. Their values are in the JSON files."""

from typing import NamedTuple


class FourBasesWeights(NamedTuple):
    """Costs relative to that of unbalanced rank counts, which is 1."""

    skipped_card: int  # Per talon card that is turned and not played.
