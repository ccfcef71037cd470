"""Explains the moves of cards in the building games."""

from collections.abc import Sequence

from montecarlo.analysis.search.reasons import stock, uncovering
from montecarlo.analysis.search.reasons.dependencies import Dependency, Relation, find_purpose
from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Gain, Step, list_legal_steps
from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Role
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.i18n import LazyText, lazy_gettext, lazy_ngettext

_EFFECT_TEMPLATES = {
    # Translators: "This" is the suggested move, after which nothing covers {card}.
    Relation.FREES: lazy_gettext("This frees {card}."),
    # Translators: The move takes away one of several cards that cover {card}.
    Relation.DIGS: lazy_gettext("This digs towards {card}."),
    # Translators: The move provides a place where {card} can be put.
    Relation.OPENS_TARGET: lazy_gettext("This makes room for {card}."),
}
_EMPTIED_PILE_TEMPLATES = {
    Role.COLUMN: lazy_gettext("This empties a column for {card}."),
    Role.FREE_CELL: lazy_gettext("This empties a free cell for {card}."),
}
_AIM_TEMPLATES = {
    # Translators: A run is a whole suit in order, from king to ace.
    Gain.COMPLETED_RUN: lazy_gettext("The aim is to complete a run with {card}."),
    Gain.REVEAL: lazy_gettext("The aim is to turn up the card under {card}."),
    Gain.FOUNDATION: lazy_gettext("The aim is to get {card} to a foundation."),
    # Translators: Its place is where the card must lie to win.
    Gain.GOAL_SLOT: lazy_gettext("The aim is to get {card} to its place."),
    Gain.EMPTY_COLUMN: lazy_gettext("The aim is to empty a column by moving {card}."),
    # Translators: {card} is put on {target}, a card of the same suit.
    Gain.SUIT_JOIN: lazy_gettext("The aim is to join {card} to {target} in suit."),
}
# For a move that has a gain of its own.
_SECOND_AIM_TEMPLATES = {
    # Translators: "It" is the suggested move, in all the sentences that start "It also".
    Gain.COMPLETED_RUN: lazy_gettext("It also helps to complete a run with {card}."),
    Gain.REVEAL: lazy_gettext("It also helps to turn up the card under {card}."),
    Gain.FOUNDATION: lazy_gettext("It also helps to get {card} to a foundation."),
    Gain.GOAL_SLOT: lazy_gettext("It also helps to get {card} to its place."),
    Gain.EMPTY_COLUMN: lazy_gettext("It also helps to empty a column by moving {card}."),
}
# For a move that prepares the gaining card itself. Each replaces an effect and an aim.
_DIRECT_TEMPLATES: dict[tuple[Relation, Gain | None], LazyText] = {
    # Translators: {card} can then be put on the card {target}.
    (Relation.FREES, None): lazy_gettext("This frees {card} to go on {target}."),
    (Relation.OPENS_TARGET, None): lazy_gettext("This makes room for {card} on {target}."),
    (Relation.FREES, Gain.COMPLETED_RUN): lazy_gettext("This frees {card}, to complete a run."),
    (Relation.FREES, Gain.REVEAL): lazy_gettext("This frees {card}, to turn up the card under it."),
    (Relation.FREES, Gain.FOUNDATION): lazy_gettext("This frees {card} for a foundation."),
    (Relation.FREES, Gain.GOAL_SLOT): lazy_gettext("This frees {card} to go to its place."),
    (Relation.FREES, Gain.EMPTY_COLUMN): lazy_gettext("This frees {card}, to empty its column."),
    (Relation.FREES, Gain.SUIT_JOIN): lazy_gettext(
        "This frees {card}, to join it to {target} in suit."
    ),
    (Relation.DIGS, Gain.COMPLETED_RUN): lazy_gettext(
        "This digs towards {card}, to complete a run."
    ),
    (Relation.DIGS, Gain.REVEAL): lazy_gettext(
        "This digs towards {card}, to turn up the card under it."
    ),
    (Relation.DIGS, Gain.FOUNDATION): lazy_gettext("This digs towards {card}, for a foundation."),
    (Relation.DIGS, Gain.GOAL_SLOT): lazy_gettext("This digs towards {card}."),
    (Relation.DIGS, Gain.EMPTY_COLUMN): lazy_gettext(
        "This digs towards {card}, to empty its column."
    ),
    (Relation.OPENS_TARGET, Gain.COMPLETED_RUN): lazy_gettext(
        "This makes room for {card}, to complete a run."
    ),
    (Relation.OPENS_TARGET, Gain.REVEAL): lazy_gettext(
        "This makes room for {card}, to turn up the card under it."
    ),
    # Translators: "It" is the card that the hint moves to the foundation.
    (Relation.OPENS_TARGET, Gain.FOUNDATION): lazy_gettext(
        "This lets {card} follow it to the foundation."
    ),
    (Relation.OPENS_TARGET, Gain.GOAL_SLOT): lazy_gettext(
        "This makes room for {card} to go to its place."
    ),
    (Relation.OPENS_TARGET, Gain.EMPTY_COLUMN): lazy_gettext(
        "This makes room for {card}, to empty its column."
    ),
    (Relation.OPENS_TARGET, Gain.SUIT_JOIN): lazy_gettext(
        "This makes room for {card} to join {target} in suit."
    ),
    (Relation.EMPTIES_PILE, Gain.GOAL_SLOT): lazy_gettext(
        "This clears the place where {card} belongs."
    ),
}


def explain_move(game: BuildingGame, steps: Sequence[Step]) -> Explanation:
    step = steps[0]
    if step.gain is Gain.COMPLETED_RUN:
        return format_sentence(lazy_gettext("This completes a run from king to ace."))
    if step.gain is Gain.REVEAL:
        template = (
            lazy_gettext("This joins {card} to {target} in suit, and turns up a card.")
            if step.joins_suit
            else lazy_gettext("This turns up the card under {card}.")
        )
        return format_sentence(template, card=step.card, target=step.target)
    purpose = find_purpose(steps)
    if _is_safe(game, step):
        if purpose and purpose.relation is Relation.FREES:
            # Translators: To play is to move to a foundation. {freed} is the card under it.
            template = lazy_gettext("{card} is safe to play, and this frees {freed}.")
            return format_sentence(template, card=step.card, freed=purpose.card)
        return format_sentence(
            # Translators: To play is to move to a foundation.
            lazy_gettext("{card} is safe to play: no other card needs it."),
            card=step.card,
        )
    if step.gain in (Gain.SUIT_JOIN, Gain.GOAL_SLOT):
        return _explain_own_gain(step, purpose and purpose.step)
    is_deal_blocked = _is_before_deal(game, steps) and game.get_stock_restriction(step.position)
    if is_deal_blocked and not step.target and not (purpose and purpose.step.gain):
        return format_sentence(
            lazy_gettext("This fills a column, since no row can be dealt while one is empty.")
        )
    if purpose:
        return _explain_purpose(step, purpose)
    return _explain_without_purpose(game, steps)


def _is_before_deal(game: BuildingGame, steps: Sequence[Step]) -> bool:
    """Return whether the plan ends by dealing onto the tableau."""
    return game.covering_stock_index is not None and steps[-1].move == DEAL


def _is_safe(game: BuildingGame, step: Step) -> bool:
    if not step.is_scoring:
        return False
    safe_move = game.find_safe_move(step.position, set(game.deck) - {step.card})
    return safe_move is not None


def _explain_own_gain(step: Step, goal: Step | None) -> Explanation:
    template = (
        lazy_gettext("This puts {card} in its place.")
        if step.gain is Gain.GOAL_SLOT
        # Translators: {card} is put on {target}, a card of the same suit.
        else lazy_gettext("This joins {card} to {target} in suit.")
    )
    explanation = format_sentence(template, card=step.card, target=step.target)
    if goal and goal.gain and (aim_template := _SECOND_AIM_TEMPLATES.get(goal.gain)):
        return explanation.append(format_sentence(aim_template, card=goal.card))
    if step.cards_below and step.gain is Gain.GOAL_SLOT:
        uncovered = step.cards_below[-1]
        return explanation.append(
            format_sentence(lazy_gettext("It also uncovers {card}."), card=uncovered)
        )
    return explanation


def _explain_purpose(step: Step, purpose: Dependency) -> Explanation:
    relation, card, goal = purpose
    template = _DIRECT_TEMPLATES.get((relation, goal.gain))
    is_column_emptied = relation is Relation.EMPTIES_PILE and step.source_role is Role.COLUMN
    if goal.gain is Gain.REVEAL and is_column_emptied:
        template = lazy_gettext("This empties a column for {card}, to turn up the card under it.")
    elif goal.gain is Gain.REVEAL and goal.is_scoring and goal.target == step.card:
        # Translators: "It" is the card that the hint moves to the foundation.
        template = lazy_gettext(
            "This lets {card} follow it to the foundation, which turns up a card."
        )
    if template and card == goal.card and (goal.gain or goal.target):
        return format_sentence(template, card=card, target=goal.target)
    template = _EFFECT_TEMPLATES.get(relation) or _EMPTIED_PILE_TEMPLATES.get(
        step.source_role, lazy_gettext("This opens a gap for {card}.")
    )
    effect = format_sentence(template, card=card)
    if not goal.gain or (is_column_emptied and goal.gain is Gain.EMPTY_COLUMN):
        return effect
    return effect.append(
        format_sentence(_AIM_TEMPLATES[goal.gain], card=goal.card, target=goal.target)
    )


def _explain_without_purpose(game: BuildingGame, steps: Sequence[Step]) -> Explanation:
    """Explain `steps[0]` by its own effect, since no move of the plan depends on it."""
    step = steps[0]
    card, target = step.card, step.target
    if reached_card := stock.find_regrouped_card(game, steps):
        # Translators: The stock turns in threes, so taking a card changes which ones come up.
        # {reached} is a card.
        template = lazy_gettext(
            "Taking {card} regroups the stock, which brings {reached} within reach."
        )
        return format_sentence(template, card=card, reached=reached_card)
    if step.empties_column and step.source in game.targets:
        template = (
            lazy_gettext("This joins {card} to {target} in suit, and empties a column.")
            if step.joins_suit
            else lazy_gettext("Moving {card} empties its column.")
        )
        return format_sentence(template, card=card, target=target)
    # A plan that turns the stock next covers the card that it has just uncovered in the waste.
    is_covered_again = step.source_role is Role.WASTE and any(
        later.move == DEAL for later in steps[1:2]
    )
    if not is_covered_again and (needed_card := _find_needed_card(game, step)):
        template = (
            lazy_gettext("This frees {card}, which a foundation needs next.")
            if needed_card == step.cards_below[-1]
            else lazy_gettext("This digs towards {card}, which a foundation needs next.")
        )
        return format_sentence(template, card=needed_card)
    if enabled_card := _find_enabled_card(game, steps):
        # Translators: {card} can move after the suggested move.
        return format_sentence(lazy_gettext("This opens a move for {card}."), card=enabled_card)
    if _is_before_deal(game, steps) and step.is_scoring and step.source in game.deal_target_piles:
        return format_sentence(
            # Translators: To play is to move to a foundation. "Deal" is a row from the stock.
            lazy_gettext("This plays {card} before the next deal covers it."),
            card=card,
        )
    if step.source_role is Role.WASTE:
        return _explain_waste_move(game, steps)
    if step.source_role is Role.FREE_CELL:
        return format_sentence(lazy_gettext("Moving {card} empties a free cell."), card=card)
    if not step.is_scoring and (run_length := _find_longer_run_length(game, step)):
        # Translators: A run is cards in order that can move together.
        template = lazy_ngettext(
            "Putting {card} on {target} makes a longer run, of {count} card.",
            "Putting {card} on {target} makes a longer run, of {count} cards.",
            run_length,
        )
        return format_sentence(template, card=card, target=target)
    if step.cards_below and step.source_role is not Role.FOUNDATION:
        return uncovering.explain_uncovered_card(game, step)
    if step.is_scoring:
        return _explain_foundation_move(game, step)
    if step.source_role is Role.PILE and not step.result.piles[step.source].cards:
        return format_sentence(lazy_gettext("Moving {card} empties its pile."), card=card)
    if target:
        # Translators: The move puts {card} on the card {target}.
        template = lazy_gettext("This keeps {card} ready for later, on {target}.")
        return format_sentence(template, card=card, target=target)
    # Translators: Moving {card} leaves its place empty.
    return format_sentence(lazy_gettext("This opens a gap where {card} lies."), card=card)


def _find_longer_run_length(game: BuildingGame, step: Step) -> int | None:
    """Return the length of the run that the moved cards join, if it exceeds the one they left."""
    before, after = (
        max((count for source, count in movable_cards.values() if source == pile), default=0)
        for movable_cards, pile in (
            (game.get_movable_cards(step.position), step.source),
            (game.get_movable_cards(step.result), step.move.to_pile),
        )
    )
    return after if step.target and after > before else None


def _explain_waste_move(game: BuildingGame, steps: Sequence[Step]) -> Explanation:
    step = steps[0]
    if step.is_scoring:
        return format_sentence(
            # Translators: To play is to move to a foundation. {card} is on top of the waste.
            lazy_gettext("This plays {card} while it is within reach."),
            card=step.card,
        )
    if game.get_stock_restriction(step.position) and not game.get_stock_restriction(step.result):
        assert step.move.to_pile is not None
        column = step.position.piles[step.move.to_pile].cards
        template = (
            lazy_gettext("{card} must go on a column, and here it buries no lower card.")
            if all(other.rank >= step.card.rank for other in column)
            else lazy_gettext("{card} must go on a column, and seems to do least harm on {target}.")
        )
        return format_sentence(template, card=step.card, target=step.target)
    known_cards = set(game.deck) - step.position.get_unseen_cards()
    known_cards -= {card for index in game.foundations for card in step.result.piles[index].cards}
    successor = min(known_cards.intersection(game.tableau_successors[step.card]), default=None)
    template = (
        # Translators: {card} leaves the waste, and the card {successor} can be put on it.
        lazy_gettext("This brings {card} into play, where it can take {successor}.")
        if successor
        else lazy_gettext("This brings {card} into play while it is within reach.")
    )
    return format_sentence(template, card=step.card, successor=successor)


def _find_enabled_card(game: BuildingGame, steps: Sequence[Step]) -> Card | None:
    """Return the card of a later move of the plan that becomes legal with `steps[0]`."""
    step = steps[0]
    before, after = (
        {_get_move_key(other) for other in list_legal_steps(game, position)}
        for position in (step.position, step.result)
    )
    later_steps = (later for later in steps[1:] if later.move.cards not in ((), step.move.cards))
    return next(
        (later.card for later in later_steps if _get_move_key(later) in after - before), None
    )


def _get_move_key(step: Step) -> tuple[Card, Card | int | None]:
    """Identify a move by its target card, which may change piles, or else by its empty pile."""
    return step.card, step.target or step.move.to_pile


def _explain_foundation_move(game: BuildingGame, step: Step) -> Explanation:
    count = game.max_score - game.get_score(step.result)
    # Translators: {count} cards have yet to reach the foundations.
    template = lazy_ngettext(
        "This plays {card}, and leaves {count} to go.",
        "This plays {card}, and leaves {count} to go.",
        count,
    )
    return format_sentence(template, card=step.card)


def _find_needed_card(game: BuildingGame, step: Step) -> Card | None:
    """Return the highest card in the pile under the moved one that a foundation then accepts."""
    if step.source_role is Role.FOUNDATION:
        return None
    needed_cards = {
        card
        for foundation in game.foundations
        if foundation in game.targets
        for card in game.get_accepted_cards(step.result, foundation) or ()
    }
    cards_below = step.cards_below[-1:] if step.source_role is Role.WASTE else step.cards_below
    return next((card for card in reversed(cards_below) if card in needed_cards), None)
