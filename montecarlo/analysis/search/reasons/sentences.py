"""Fills sentence templates, and records the cards that they name."""

from typing import NamedTuple

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import SUIT_NAMES, Card
from montecarlo.i18n import LazyText, join_items, join_sentences, pgettext


class Explanation(NamedTuple):
    """Whole sentences, and the cards that they name. `repeat_count` is as in `Hint`."""

    text: str
    cards: tuple[Card, ...] = ()
    repeat_count: int = 1

    def append(self, other: Explanation) -> Explanation:
        text = join_sentences(self.text, other.text)
        return self._replace(text=text, cards=self.cards + other.cards)


def format_sentence(template: LazyText, **values: Card | list[Card] | None) -> Explanation:
    """Translate and fill `template`. `values` for which its source text has no field are ignored.

    >>> template = LazyText(str.format, "Play {cards}.")
    >>> format_sentence(template, cards=[Card(5, "C"), Card(6, "H")]).text
    'Play 5♣, 6♥.'
    """
    source_text, texts, named_cards = str(template.arguments), {}, []
    for name, value in values.items():
        if value is not None and f"{{{name}}}" in source_text:
            cards = [value] if isinstance(value, Card) else value
            texts[name] = join_items(map(format_card, cards))
            named_cards += cards
    return Explanation(template.format(**texts), tuple(named_cards))


def format_card(card: Card) -> str:
    """Return the symbol of `card`, or its name if it is a tile or a joker."""
    if card.suit in SUIT_NAMES:
        return format_cards([card])
    # Translators: {name} is a mahjong tile or the joker. The result stands for a card symbol in
    # hints, such as "This frees {card}." Unless the bare name fits every such sentence, put it in
    # quotation marks, with no article.
    return pgettext("tile in a sentence", "the {name}", name=card.name)
