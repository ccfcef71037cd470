import re

import pytest

from montecarlo.cli.diagram import format_diagram
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from tests.games.helpers import make_session_with_piles
from tests.support import parse_session, play_random_moves


def format_session_diagram(session):
    return format_diagram(session.game, session.position)


@pytest.mark.parametrize("game", GAMES)
def test_every_top_card_in_play_is_shown_and_no_unseen_card(game):
    session = play_random_moves(GAMES[game], 1, 12)
    position, text = session.position, format_session_diagram(session)
    tokens = set(re.findall(r"\w+", " ".join(text)))
    for slot, pile in zip(session.game.slots, position.piles, strict=True):
        if pile.face_up_cards and slot.role is not Role.DISCARDS:
            assert str(pile.top) in tokens
    face_up_codes = {str(card) for pile in position.piles for card in pile.face_up_cards}
    assert not tokens & {str(card) for card in position.get_unseen_cards()} - face_up_codes
    assert max(map(len, text)) <= 80


def test_a_pyramid_keeps_its_shape():
    text = format_session_diagram(parse_session("game: pyramid\ndeal: 1"))
    assert text[:2] == ["            JD", "          2D  9H"]
    assert text[7:] == [
        "stock 24 (4H on top), waste 0, discards 0",
        "cleared 0 of 52; pass 1 of 3",
    ]


def test_piles_are_listed_under_the_numbers_that_moves_use():
    text = format_session_diagram(
        make_session_with_piles("golf", {0: "2C 3C", -2: "4C /", -1: "5C 6C"})
    )
    assert text[:2] == ["column 1:     2C 3C", "column 2:     --"]
    assert text[7:9] == ["foundation 9: 6C", "stock 1"]


def test_tiles_are_drawn_layer_by_layer():
    text = format_session_diagram(parse_session("game: mahjong/mound\ndeal: 1"))
    assert [len(line.split()) for line in text[:10]] == [8, 8, 8, 8, 2, 6, 6, 2, 4, 4]
    assert (text[4], text[7]) == ("layer 2:", "layer 3:")
