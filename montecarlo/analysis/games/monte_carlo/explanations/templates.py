"""The sentences that compare two turns, in a hint or in a review.

Each is a whole message, whose values are only cards, counts and percentages.
"""

from montecarlo.i18n import lazy_gettext

# What the player did, and what to change.
# Translators: {moves} is one or more pairs, such as "Q♠ Q♥, 5♣ 5♦".
PLAYED = lazy_gettext("You took {moves}.")
PLAYED_NOTHING = lazy_gettext("You consolidated without taking anything.")
# Translators: {moves} is one or more pairs, such as "Q♠ Q♥, 5♣ 5♦".
BEST_CONTINUATION = lazy_gettext("The best way to go on is to take {moves}.")
# Translators: Do not take {extra}, which is one or more pairs of cards.
LEAVE = lazy_gettext("Leave {extra}.")
# Translators: {moves} is one or more pairs, such as "Q♠ Q♥, 5♣ 5♦".
TAKE_ONLY = lazy_gettext("Take only {moves}.")
# Translators: {missing} is one or more pairs of cards.
TAKE_AS_WELL = lazy_gettext("Take {missing} as well.")
# Translators: {extra} and {missing} are each one or more pairs of cards.
TAKE_INSTEAD = lazy_gettext("Take {missing} instead of {extra}.")

# What a hint advises, and the alternative that it rejects.
# Translators: {moves} is one or more pairs, such as "Q♠ Q♥, 5♣ 5♦". To consolidate is to close the
# grid's gaps and refill it from the stock.
TAKE_AND_CONSOLIDATE = lazy_gettext("Take {moves}, then consolidate.")
# Translators: {moves} is one or more pairs, such as "Q♠ Q♥, 5♣ 5♦".
TAKE_LAST = lazy_gettext("Take {moves} to clear the table.")
CONSOLIDATE = lazy_gettext("Consolidate now.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
CAN_WAIT = lazy_gettext("There is no hurry for {pair}, which you can still take next turn.")
# Translators: Asks what is wrong with the alternative; it does not suggest it. The answer follows.
WHY_NOT_CONSOLIDATE = lazy_gettext("Why not consolidate now?")
# Translators: Asks what is wrong with taking the pairs {extra}. The answer follows.
WHY_NOT_TAKE_FIRST = lazy_gettext("Why not take {extra} first?")
# Translators: Asks what is wrong with taking the pairs {extra}. The answer follows.
WHY_NOT_TAKE_AS_WELL = lazy_gettext("Why not take {extra} as well?")
# Translators: Asks what is wrong with not taking the pairs {missing}. The answer follows.
WHY_NOT_LEAVE = lazy_gettext("Why not leave {missing}?")
# Translators: {extra} and {missing} are each one or more pairs of cards.
WHY_NOT_TAKE_INSTEAD = lazy_gettext("Why not take {extra} instead of {missing}?")

# The drawback of the worse turn.
# Translators: "That" is the worse choice. {pair} and {second} are two cards each.
INTERLOCK = lazy_gettext(
    "That leaves {pair} and {second} in each other's way: neither pair can touch until the other "
    "is gone."
)
# Translators: {pair} and {second} are two cards each.
LATER_INTERLOCK = lazy_gettext(
    "After that, {pair} and {second} end up in each other's way, however you play."
)
# Translators: {cards} is a single card.
NO_MATCH = lazy_gettext("That leaves {cards} with nothing to match.")
# Translators: {cards} is two or more cards of one rank.
COLUMNS_APART = lazy_gettext(
    "That leaves {cards} too many columns apart for all of them to be paired."
)
# Translators: {cards} is two or more cards of one rank.
DEALT_APART = lazy_gettext(
    "Once the new cards land, {cards} are too many columns apart for all to be paired."
)
LAST_PAIR_BY_DISTANCE = {
    # Translators: {pair} is two cards, such as "Q♠ Q♥".
    2: lazy_gettext(
        "That leaves {pair}, which match nothing else, kept apart by the card between them."
    ),
    # Translators: {pair} is two cards, such as "Q♠ Q♥".
    3: lazy_gettext(
        "That leaves {pair}, which match nothing else, kept apart by the two cards between them."
    ),
}
# Translators: {pair} is two cards, such as "Q♠ Q♥". To meet is to become adjacent.
NEVER_MEET = lazy_gettext("After that, {pair} can never meet.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
PARTED = lazy_gettext("That pulls {pair} apart.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
NOT_JOINED = lazy_gettext("That keeps {pair} apart.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
NOT_JOINED_LATER = lazy_gettext("After that, the cards in view cannot bring {pair} together.")
# Translators: {used} and {card} are one card each. A partner is a card that matches.
PARTNER_USED = lazy_gettext("That uses up {used}, and no other partner in view can reach {card}.")
# Translators: {remaining} and {kept} are one or two cards each.
WRONG_TWO = lazy_gettext("That keeps {remaining}, but it is easier to find a partner for {kept}.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
TAKEN_TOO_SOON = lazy_gettext("That uses up {pair} too soon.")
# Translators: {pair} is two cards, such as "Q♠ Q♥".
TAKEN_BEFORE_DEAL = lazy_gettext(
    "Taking {pair} shifts the later cards before you have seen the new ones."
)
NO_PAIR = lazy_gettext("After that, no pair is left among the cards in view.")
# Translators: {few} and {many} are numbers of pairs.
FEWER_PAIRS = lazy_gettext("That leaves fewer pairs in view: {few} instead of {many}.")
NO_WIN = lazy_gettext("After that, no order of play clears the table.")
# Translators: {low} and {high} are chances of winning, such as 62%.
LOWER_PROBABILITY = lazy_gettext("That gives a chance of {low} instead of {high}.")
# Translators: "That" is the alternative to the suggested move.
TIE = lazy_gettext("That is about as good.")

# The benefit of the better turn.
# Translators: "Then" means "with the better choice". {pair} is two cards, such as "Q♠ Q♥".
CAN_TAKE_NEXT = lazy_gettext("Then you can take {pair} next turn.")
# Translators: {pair} is two cards, and {route} one or two other pairs.
CAN_MEET_LATER = lazy_gettext("Then {pair} can meet once you take {route}.")
# Translators: {pair} is two cards, such as "Q♠ Q♥". The shift is that of the later cards in the
# grid.
CAN_DECIDE_LATER = lazy_gettext(
    "Then you can still take {pair} later, once you see whether that shift helps."
)
# Translators: {pair} is two cards, such as "Q♠ Q♥". To touch is to be adjacent.
MOVE_ASSURED = lazy_gettext("Then {pair} still touch next turn, so you are sure of a move.")
# Translators: "That" is the better choice. {pairs} is one or more pairs of cards.
PAIRS_JOINED = lazy_gettext("That brings {pairs} together.")
# Translators: {pairs} is one or more pairs of cards.
PAIRS_KEPT = lazy_gettext("Then you still have {pairs} to take once you have seen the new cards.")
# Translators: "Then" means "with the better choice".
SURE_WIN = lazy_gettext("Then you can win for sure.")
