"""Hit or Miss. The piles are the stock, the waste, the hits, and a cell for each called rank.

`Position.counter` counts the calls, and `pass_count` the passes begun since the last hit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from montecarlo.engine.cards import KING, RANKS, Card, get_rank_name, get_rank_symbol
from montecarlo.engine.deals import shuffle_items
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.dials import get_ellipse_point
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock, move_cards, replace_piles
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, pgettext

STOCK, WASTE, HITS = range(3)
MAX_PASSES_WITHOUT_HIT = 3


@dataclass(frozen=True)
class HitOrMiss(SelfPlayingGame):
    # Translators: Caption of the number of cards that matched the call. Space is tight.
    score_label = lazy_pgettext("score label", "Hits")
    slots = (
        Slot(Role.STOCK, -1.3),
        # Translators: A noun, on the pile for cards that miss the call. One card wide.
        Slot(Role.WASTE, 0, placeholder=lazy_pgettext("pile", "Miss")),
        # Translators: A noun, on the pile for cards that match the call. One card wide.
        Slot(Role.DISCARDS, 1.3, placeholder=lazy_pgettext("pile", "Hit")),
        *(
            Slot(
                Role.CELL,
                *get_ellipse_point(rank / KING, 3.7, 2.15),
                placeholder=get_rank_symbol(rank),
            )
            for rank in RANKS
        ),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Cards are turned one at a time while the ranks are called round the ring: ace, "
                "two and so on to king, then ace again. A card of the rank called is a hit, and is "
                "put away."
            ),
            gettext(
                "When the stock runs out, the misses are shuffled into a new one. The calling "
                "carries on from where it was."
            ),
            gettext(
                "The game is won when all 52 cards are hit, and lost after three whole passes in a "
                "row with no hit."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return Position((make_stock(cards), *[EMPTY_PILE] * (len(self.slots) - 1)), pass_count=1)

    def has_next_move(self, position: Position) -> bool:
        return bool(position.piles[STOCK].cards) or position.pass_count < MAX_PASSES_WITHOUT_HIT

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        # A miss stays in the called rank's cell for one move, so that the player can compare them.
        previous_cell = HITS + _get_called_rank(position.counter)
        if position.piles[previous_cell].cards:
            position = move_cards(position, previous_cell, WASTE)
        if not (card := position.piles[STOCK].top):
            yield _reshuffle_waste(position)
            return
        called_rank = _get_called_rank(position.counter + 1)
        position = move_cards(position, STOCK, HITS + called_rank)._replace(
            counter=position.counter + 1
        )
        yield position
        if card.rank == called_rank:
            yield move_cards(position, HITS + called_rank, HITS)._replace(pass_count=0)

    def get_score(self, position: Position) -> int:
        return len(position.piles[HITS].cards)

    def get_status_text(self, position: Position) -> str:
        if not position.counter:
            return ""
        rank = get_rank_name(_get_called_rank(position.counter))
        if position.pass_count == MAX_PASSES_WITHOUT_HIT:
            # Translators: {rank} is the rank just called out. Space is tight.
            return pgettext("status", "Called: {rank}, last pass", rank=rank)
        # Translators: {rank} is the rank just called out, such as "four".
        return pgettext("status", "Called: {rank}", rank=rank)


def _get_called_rank(call_number: int) -> int:
    return (call_number - 1) % KING + 1


def _reshuffle_waste(position: Position) -> Position:
    """Shuffle the waste into the stock, seeded by `position` so that undo and replay agree."""
    rng = Random(" ".join(map(str, [position.counter, *position.cards])))
    stock = make_stock(shuffle_items(position.piles[WASTE].cards, rng))
    return replace_piles(position, {STOCK: stock, WASTE: EMPTY_PILE})._replace(
        pass_count=position.pass_count + 1
    )


VARIANTS = (
    HitOrMiss(
        "hit-or-miss",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Hit or Miss"),
        lazy_gettext("Call the ranks, and hope the cards answer."),
        aliases=("Roll Call",),
        difficulty=lazy_gettext("Pure luck; 1 win in 37"),
    ),
)
