"""The games in which each setting has an effect."""

from collections.abc import Callable

from montecarlo import analysis
from montecarlo.engine.game import Family, Game, apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Role
from montecarlo.storage.settings import OPTIONS, Option
from montecarlo.ui.table.gestures import LegalMoves


def get_applicable_options(game: Game) -> dict[str, Option]:
    """Return the entries of `OPTIONS` that have an effect in `game`."""
    conditions: dict[str, Callable[[Game], bool]] = {
        "back": lambda game: not game.has_tiles,
        "suits": lambda game: not game.has_tiles,
        "court_letters": lambda game: not game.has_tiles,
        "points": lambda game: game.has_points,
        "tracker": has_tracker,
        "shading": _has_blocked_cards,
        "click_mode": lambda game: game.family is Family.BUILDING,
        "safe_moves": lambda game: game.has_safe_moves,
        "guided": analysis.has_turn_evaluation,
        "odds": analysis.has_win_probabilities,
        "indicator": has_solvability_check,
    }
    conditions |= {name: lambda _: False for name in OPTIONS if name.startswith("marks")}
    conditions[game.marks_setting_name] = _has_markable_moves
    return {
        name: option
        for name, option in OPTIONS.items()
        if name not in conditions or conditions[name](game)
    }


def has_tracker(game: Game) -> bool:
    """Return whether `game` discards pairs of cards, which the tracker counts."""
    has_discards = any(slot.role is Role.DISCARDS for slot in game.slots)
    return game.has_pair_moves and has_discards and not game.has_tiles


def has_solvability_check(game: Game) -> bool:
    """Return whether the player's choices can lose `game`."""
    return game.can_lose and not game.is_self_playing


def _has_blocked_cards(game: Game) -> bool:
    """Return whether a card is blocked in the opening, or one move after the stock's first deal."""
    move_sets = [opening := _get_opening_moves(game)]
    if DEAL in opening.moves:
        after_deal = apply_move(game, opening.position, DEAL)
        move_sets += [
            LegalMoves(game, apply_move(game, after_deal, move))
            for move in game.get_legal_moves(after_deal)
        ]
    return any(
        legal_moves.is_blocked(card)
        for legal_moves in move_sets
        for card in legal_moves.face_up_cards
    )


def _has_markable_moves(game: Game) -> bool:
    """Return whether the player ever chooses a face-up card or a pile."""
    legal_moves = _get_opening_moves(game)
    if game.is_self_playing:
        return any(move != DEAL for move in legal_moves.moves)
    return bool(legal_moves.face_up_cards)


def _get_opening_moves(game: Game) -> LegalMoves:
    return LegalMoves(game, game.deal_cards(game.make_numbered_deal(1).cards))
