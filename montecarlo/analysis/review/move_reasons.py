"""Says why the hint's move was better than the one played, by comparing their two lines."""

from collections.abc import Sequence
from itertools import chain, takewhile

from montecarlo.analysis.move_evaluation import Cause, Line, Reason, TurnEvaluation, format_percent
from montecarlo.analysis.review import building_drawbacks, clearing_drawbacks
from montecarlo.analysis.review.building_drawbacks import takes_destination
from montecarlo.analysis.review.move_text import describe_step
from montecarlo.analysis.review.position_evaluator import is_reversible
from montecarlo.analysis.search.reasons import explain_step
from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.engine.card_text import format_cards
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, ngettext

_MAX_LISTED_CARDS, _MAX_EXPLAINED_MOVES = 5, 20

# Translators: {before} and {after} are chances of winning, such as 62%.
_LOWER_PROBABILITY = lazy_gettext("You had {before}. Your move left {after}.")
# Translators: {before} is a chance of winning, such as 62%.
_LOST_GAME = lazy_gettext("You had {before}. After your move the game could not be won.")
_LOST_SURE_WIN = lazy_gettext("You had a sure win. After your move the game could not be won.")
_LOOK_THROUGH_STOCK = lazy_gettext(
    "It was better to look through the stock first, since it comes round again."
)
# Translators: {cards} is one card or several.
_LEAVE_OUT = lazy_gettext("There was no hurry to move {cards}.")
# Translators: {cards} is one card or several.
_LEAVE_CARDS = lazy_gettext("It was better to leave {cards} for later, and turn the stock.")
# Translators: {cards} is one card or several.
_LEAVE_CARDS_AND_DEAL = lazy_gettext("It was better to leave {cards} alone, and deal a row.")
# Translators: A run is cards played one after another. {cards} lists them.
_PLAY_RUN = lazy_gettext("It was better to play the run {cards}.")
_PLAY_LONG_RUN = lazy_gettext("It was better to play the long run that starts with {card}.")
# Translators: "That" is the better move.
_CLEARS_ONE = lazy_gettext("That clears a card without using the stock.")
# Translators: "It" is the better move.
_EASIER_CARDS = lazy_gettext("The cards that it leaves are easier to clear.")


def explain_error(game: Game, position: Position, turn: TurnEvaluation) -> Reason:
    """Return the reason for `turn`, a move in `position` that has a cost."""
    played, better = (
        _expand_line(game, position, line) for line in (turn.played_line, turn.better_line)
    )
    drawback = None
    if isinstance(game, BuildingGame):
        drawback = building_drawbacks.describe_drawback(game, played[0], better)
    elif isinstance(game, ClearingGame):
        drawback = clearing_drawbacks.describe_drawback(game, played[0])
    if played[0].move.cards and all(step.move == DEAL for step in better):
        advice = [_describe_waiting(game, played[0])]
    elif isinstance(game, AdjacentRankGame):
        advice = _compare_runs(game, played, better)
    else:
        advice = _compare_plans(game, played, better)
    if turn.probability_after:
        template = _LOWER_PROBABILITY
    else:
        template = _LOST_SURE_WIN if turn.probability_before == 1 else _LOST_GAME
    before, after = map(format_percent, (turn.probability_before, turn.probability_after))
    drawback = drawback or Explanation("")
    sentences = [
        describe_step(game, position, turn.played).played,
        drawback.text,
        *advice,
        template.format(before=before, after=after),
    ]
    return Reason(Cause.CHANCES, join_sentences(*sentences), drawback.cards, drawback.text)


def explain_first_move(game: Game, position: Position, moves: Sequence[Move]) -> str:
    """Return what `moves[0]` is for, if it moves a card in a building game, or else ""."""
    if not (isinstance(game, BuildingGame) and moves[0].cards):
        return ""
    steps = _expand_line(game, position, (tuple(moves[:_MAX_EXPLAINED_MOVES]),))
    end = next((index for index, step in enumerate(steps, 1) if step.reveals_unseen_card), None)
    return explain_step(game, steps[:end]).text


def _expand_line(game: Game, position: Position, line: Line) -> list[Step]:
    steps = []
    for move in chain(*line):
        steps.append(Step(game, position, move))
        position = steps[-1].result
    return steps


def _describe_waiting(game: Game, played: Step) -> str:
    """Return the advice to use the stock instead of making the card move `played`."""
    if is_reversible(game, played.position, DEAL):
        return str(_LOOK_THROUGH_STOCK)
    template = _LEAVE_CARDS if game.covering_stock_index is None else _LEAVE_CARDS_AND_DEAL
    return template.format(cards=format_cards(played.move.cards))


def _compare_runs(
    game: AdjacentRankGame, played: Sequence[Step], better: Sequence[Step]
) -> list[str]:
    played_run, better_run = (
        list(takewhile(lambda step: step.move.cards, steps)) for steps in (played, better)
    )
    first_step = better[0]
    if len(better_run) == 1:
        advice = describe_step(game, first_step.position, [first_step.move]).better
    else:
        template = _PLAY_RUN if len(better_run) <= _MAX_LISTED_CARDS else _PLAY_LONG_RUN
        cards = [step.card for step in better_run]
        advice = format_sentence(template, cards=cards, card=cards[0]).text
    return [advice, _describe_advantage(game, played_run, better_run)]


def _describe_advantage(
    game: AdjacentRankGame, played_run: Sequence[Step], better_run: Sequence[Step]
) -> str:
    """Return the first measure by which `better_run` is ahead. `played_run` may be empty."""
    runs, position = (played_run, better_run), better_run[0].position
    few, many = (sum(step.reveal_count for step in run) for run in runs)
    if many > few:
        return _describe_revealed_cards(many, few)
    if len(better_run) > max(len(played_run), 1):
        return _describe_cleared_cards(len(better_run), len(played_run))
    few, many = (_count_outs(game, position, run) for run in runs)
    if played_run and many > few:
        # Translators: After the better move. {many} and {few} are numbers of cards; either may be
        # 1.
        return ngettext(
            "Then {many} of the {count} unseen card would give you a move, instead of {few}.",
            "Then {many} of the {count} unseen cards would give you a move, instead of {few}.",
            len(position.get_unseen_cards()),
            many=many,
            few=few,
        )
    purpose = explain_step(game, better_run[:1])
    if purpose.cards and better_run[0].card not in purpose.cards:
        return purpose.text
    return str(_EASIER_CARDS if played_run else _CLEARS_ONE)


def _describe_revealed_cards(better_count: int, played_count: int) -> str:
    if played_count:
        # Translators: "That way" is the better play. {few} is a number of cards.
        return ngettext(
            "That way turns up {count} hidden card, and yours only {few}.",
            "That way turns up {count} hidden cards, and yours only {few}.",
            better_count,
            few=played_count,
        )
    if better_count == 1:
        # Translators: "That way" is the better play.
        return gettext("That way turns up a hidden card, and yours does not.")
    # Translators: "That way" is the better play.
    return ngettext(
        "That way turns up {count} hidden card, and yours none.",
        "That way turns up {count} hidden cards, and yours none.",
        better_count,
    )


def _describe_cleared_cards(better_count: int, played_count: int) -> str:
    if played_count:
        # Translators: "That way" is the better play. {few} is a number of cards.
        return ngettext(
            "That way clears {count} card, and yours only {few}.",
            "That way clears {count} cards, and yours only {few}.",
            better_count,
            few=played_count,
        )
    # Translators: "That" is the better move.
    return ngettext(
        "That clears {count} card without using the stock.",
        "That clears {count} cards without using the stock.",
        better_count,
    )


def _count_outs(game: AdjacentRankGame, position: Position, run: Sequence[Step]) -> int:
    """Count the unseen cards on which a known card could be played after `run`."""
    unseen = position.get_unseen_cards()
    available = {*game.get_available_cards(run[-1].result if run else position)} - unseen
    return sum(any(game.can_play_on(card, top) for card in available) for top in unseen)


def _compare_plans(game: Game, played: Sequence[Step], better: Sequence[Step]) -> list[str]:
    """Name the better line's first move, then its key move, and what that one is for."""
    first_step = [step.move for step in takewhile(lambda step: step.move == DEAL, better)]
    sentences = [describe_step(game, better[0].position, first_step or [better[0].move]).better]
    played_keys = {step.move_key for step in played}
    card_steps = [step for step in better if step.move.cards]
    key_steps = [step for step in card_steps if _has_conflict(played[0], step)] or [
        step for step in card_steps if step.move_key not in played_keys
    ]
    if not key_steps:
        if played[0].move.cards and all(step.move_key != played[0].move_key for step in better):
            # The better line is still open, so only the played move itself did harm.
            return [_LEAVE_OUT.format(cards=format_cards(played[0].move.cards)), *sentences]
        key_steps = card_steps
    for key_step in key_steps[:1]:
        if key_index := better.index(key_step):
            sentences.append(describe_step(game, key_step.position, [key_step.move]).later)
        sentences.append(explain_step(game, better[key_index:]).text)
    return sentences


def _has_conflict(played: Step, other: Step) -> bool:
    """Return whether `played` uses one card of the pair of `other`, or its destination."""
    shared_cards = {*played.move.cards} & {*other.move.cards}
    return 0 < len(shared_cards) < len(other.move.cards) or takes_destination(played, other)
