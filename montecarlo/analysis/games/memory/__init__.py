"""The analyzer for Memory. Its hints use the cards seen so far, with no search."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from montecarlo.analysis.results import Hint
from montecarlo.analysis.search.generic import SearchAnalyzer
from montecarlo.analysis.search.generic.hint_text import NO_OTHER_MOVE
from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.games.matching.memory import Memory
from montecarlo.i18n import gettext


class MemoryAnalyzer(SearchAnalyzer[Memory]):
    def choose_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        hints = (hint for hint in _generate_hints(self.game, masked) if hint.move not in skip)
        return make_completed_task(next(hints, Hint(None, str(NO_OTHER_MOVE))))


def _generate_hints(game: Memory, masked: MaskedPosition) -> Iterator[Hint]:
    """Yield a hint for each seen card that makes a pair, or else for each unseen card."""
    face_down = [pile.cards[0] for pile in masked.piles if pile.hidden_count]
    seen_cards = [card for card in face_down if card in masked.seen_cards]
    if face_up_card := game.get_pending_card(masked):
        matches = [card for card in seen_cards if card.rank == face_up_card.rank]
        # Translators: In Memory. The hint marks a face-down card.
        reason = gettext("You have seen this card, and it makes the pair.")
    else:
        rank_counts = Counter(card.rank for card in seen_cards)
        matches = [card for card in seen_cards if rank_counts[card.rank] > 1]
        # Translators: In Memory. The hint marks a face-down card.
        reason = gettext("You have seen both this card and a partner for it.")
    yield from (Hint(Move((card,)), reason) for card in matches)
    if not matches:
        reason = gettext("No card that you have seen makes a pair, so try a new one.")
        yield from (Hint(Move((card,)), reason) for card in face_down if card not in seen_cards)
