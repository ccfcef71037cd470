"""Pairs that total 13, as in Pyramid and in Monte Carlo's Thirteens."""

from montecarlo.engine.cards import KING, Card
from montecarlo.i18n import gettext


def get_partner_rank(rank: int) -> int:
    """Return the rank that totals 13 with `rank`: 0 for a king, which is discarded alone."""
    return KING - rank


def explain_mismatch(a: Card, b: Card) -> str:
    # Translators: {total} is the sum of their ranks.
    return gettext("These cards total {total}, not 13", total=a.rank + b.rank)
