"""Test helpers that build, play and inspect a session of any game."""

import pytest

from montecarlo.engine.deals import Deal
from montecarlo.engine.notation import parse_card, resolve_move
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.session import IllegalMoveError, Session
from montecarlo.games import GAMES


def parse_cards(text):
    return tuple(map(parse_card, text.split()))


def make_stacked_session(game_id, first_cards_text):
    """Return a session whose deal begins with `first_cards_text`, and continues in deck order."""
    game, first_cards = GAMES[game_id], parse_cards(first_cards_text)
    return Session(
        game, Deal(first_cards + tuple(card for card in game.deck if card not in first_cards))
    )


def make_session_with_piles(game_id, piles, **position_fields):
    """Return a session with only `piles`, by index, each bottom first as "face down / face up"."""
    session = make_stacked_session(game_id, "")
    all_piles = [Pile()] * len(session.game.slots)
    for index, text in piles.items():
        face_down_text, _, face_up_text = text.rpartition("/")
        all_piles[index] = Pile(
            parse_cards(face_down_text) + parse_cards(face_up_text),
            len(parse_cards(face_down_text)),
        )
    session.positions = [Position(tuple(all_piles), **position_fields)]
    return session


def permute_unseen_cards(position, rng):
    """Return `position` with its unseen cards permuted, and a function that maps moves to it."""
    unseen = sorted(position.get_unseen_cards())
    permutation = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def map_cards(cards):
        return tuple(permutation.get(card, card) for card in cards)

    piles = tuple(Pile(map_cards(pile.cards), pile.hidden_count) for pile in position.piles)
    return position._replace(piles=piles), lambda move: Move(map_cards(move.cards), move.to_pile)


def play_notation(session, moves):
    """Play the space-separated `moves`, and return `session`."""
    for text in moves.split():
        session.play_move(resolve_move(text, session.game, session.position))
    return session


def play_to_end(session):
    """Play the first legal move until none is left, and return `session`."""
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    return session


def get_illegal_move_message(session, move):
    with pytest.raises(IllegalMoveError) as exception_info:
        play_notation(session, move)
    return str(exception_info.value)


def get_legal_move_texts(session):
    return set(map(str, session.get_legal_moves()))


def format_pile(session, index):
    """Return pile `index` in the notation of `make_session_with_piles`."""
    pile_cards, hidden_count = session.position.piles[index]
    return " ".join(
        map(
            str,
            [*pile_cards[:hidden_count], *["/"] * bool(hidden_count), *pile_cards[hidden_count:]],
        )
    )


def format_top_cards(session, count):
    return " ".join(str(pile.top or "--") for pile in session.position.piles[:count])
