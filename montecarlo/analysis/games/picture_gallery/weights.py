"""The weights of Picture Gallery. Their values are in the JSON files."""

from typing import NamedTuple


class PictureGalleryWeights(NamedTuple):
    """The costs of the remaining cards, evaluated as if the whole stock had been dealt."""

    gallery_card: int  # Per unbuilt card in the gallery.
    reserve_card: int  # Per card in a reserve pile.
    blocker: int  # Per reserve card, for each earlier card of its sequence beneath it.
    buried_rank: int  # Per reserve card, for each rank by which a card beneath it is lower.
