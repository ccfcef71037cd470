"""Explains a move whose only effect is to uncover a card, by what that card can then do."""

from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step, list_legal_steps
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.i18n import lazy_gettext


def explain_uncovered_card(game: BuildingGame, step: Step) -> Explanation:
    """Explain `step`, which must have a face-up card below its own."""
    uncovered = step.cards_below[-1]
    if step.is_scoring:
        # Translators: To play is to move to a foundation. {uncovered} is a card.
        template = lazy_gettext("This plays {card}, and uncovers {uncovered}.")
        return format_sentence(template, card=step.card, uncovered=uncovered)
    # Moving the same card again is no gain.
    next_steps = [
        later
        for later in list_legal_steps(game, step.result)
        if later.card != step.card and later.target
    ]
    if later := next((later for later in next_steps if later.card == uncovered), None):
        template = lazy_gettext("This uncovers {card}, which could then go on {target}.")
        return format_sentence(template, card=uncovered, target=later.target)
    if later := next((later for later in next_steps if later.target == uncovered), None):
        # Translators: The card {other} could then be put on {card}.
        template = lazy_gettext("This uncovers {card}, which could then take {other}.")
        return format_sentence(template, card=uncovered, other=later.card)
    if game.can_pick_up(step.position, uncovered):
        return format_sentence(
            lazy_gettext("This uncovers {card}, for other cards to go on."), card=uncovered
        )
    # Translators: {uncovered} is the card under {card}.
    template = lazy_gettext("This uncovers {uncovered}, which could not move with {card} on it.")
    return format_sentence(template, card=step.card, uncovered=uncovered)
