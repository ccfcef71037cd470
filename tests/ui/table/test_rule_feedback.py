"""The labels, slot marks and rejection messages that explain a game's rules on the table."""

import re

import pytest

from montecarlo.engine.notation import parse_card
from montecarlo.engine.position import DEAL, Move
from montecarlo.games import GAMES
from montecarlo.ui.table import formatting
from montecarlo.ui.table.gestures import GestureResult, HitTarget, LegalMoves
from tests.games.helpers import format_pile, make_session_with_piles, play_notation
from tests.support import parse_session, play_random_moves


def make_legal_moves(session):
    return LegalMoves(session.game, session.position)


def test_safe_moves_skip_a_card_taken_from_the_foundation(open_window):
    session = make_session_with_piles(
        "klondike/draw-one", {0: "3H", 1: "KS / AD", 2: "AH", 7: "9C /", 9: "AC 2C"}
    )
    session = play_notation(session, "AH>F 2C>1")
    assert str(session.game.find_safe_move(session.position)) == "2C>10"
    assert session.find_safe_move(2).cards == (parse_card("AD"),)
    driver = open_window("game: klondike/draw-one\ndeal: 1")
    driver.app.table.session.positions = session.positions[1:2]
    driver.app.table.seek_instantly(0)
    driver.play_move(session.moves[1])
    driver.wait_until_idle()
    assert format_pile(driver.app.table.session, 0) == "3H 2C"
    assert format_pile(driver.app.table.session, 1) == "KS"


def test_stock_card_is_rejected_as_a_partner_and_not_dealt():
    legal_moves = make_legal_moves(parse_session("game: pyramid\ndeal: 1"))
    ten, stock = parse_card("TS"), legal_moves.get_top_target(28)
    assert legal_moves.interpret_click(ten, stock) == GestureResult(
        rejected_move=Move((ten, stock.card))
    )
    assert legal_moves.interpret_click(None, stock) == GestureResult(DEAL)


def test_gap_click_plays_the_only_move_or_explains_what_fits():
    session = make_session_with_piles(
        "paganini", {0: "AS", 2: "KH", 4: "7D", 6: "9C", 21: "6S", 22: "8D"}
    )
    legal_moves = make_legal_moves(session)
    assert str(legal_moves.interpret_click(None, HitTarget(1)).move) == "6S>2"
    assert legal_moves.interpret_click(parse_card("8D"), HitTarget(1)).move is None
    session = make_session_with_piles("paganini", {4: "7D", 6: "9C", 21: "8C", 22: "8D"})
    rejected_moves = (
        make_legal_moves(session).interpret_click(None, HitTarget(gap)).rejected_move
        for gap in (5, 15)
    )
    assert [
        session.game.explain_illegal_move(session.position, move) for move in rejected_moves
    ] == [
        "This gap takes only 8♦ or 8♣",
        "No card fits this gap now",
    ]


@pytest.mark.parametrize("game", ["klondike", "klondike/vegas", "pyramid", "well/full"])
def test_stock_button_label_indicates_a_redeal(game, open_window):
    session = play_random_moves(GAMES[game], 1, 0)
    while not play_notation(session, "deal").position.seen_cards:
        pass
    session.move_cursor(session.cursor - 1)
    assert open_window(session).find_control("stock").label == "Turn waste over"
    assert (
        session.game.get_stock_action_label(session.positions[0]) == session.game.stock_action_label
    )


def test_gallery_frames_its_bases_and_labels_row_ranks():
    session = make_session_with_piles(
        "picture-gallery", {0: "2C.1", 1: "3C.1", 8: "3H.1 6H.1", 9: "4S.1"}
    )
    slots = session.game.get_slots(session.position)
    assert [index for index, slot in enumerate(slots) if slot.is_framed] == [0, 8]
    assert [slot.label.text for slot in slots if slot.label][1] == "3-6-9-Q"


def test_interregnum_foundations_show_their_base_rank():
    session = parse_session("game: interregnum\ndeal: 1")
    game, slots = session.game, session.game.get_slots(session.position)
    assert [slots[index].placeholder for index in game.foundations] == list("46QA66AA")


def test_mahjong_text_never_mentions_cards(open_window):
    driver = open_window(play_random_moves(GAMES["mahjong/mound"], 1, 6), indicator=True)
    legal_moves, texts = driver.app.table.legal_moves, []
    for keys in ("H", "C", "F1"):
        driver.press_keys(keys)
        driver.wait_until_idle()
        texts.append(driver.get_visible_text())
    driver.click_targets("page: keys")
    texts += [
        driver.get_visible_text(),
        *(
            formatting.describe_target(legal_moves, legal_moves.get_top_target(i))
            for i in range(53)
        ),
    ]
    assert "Pick a tile" in texts[3]
    assert not re.findall(r"(?i).*\bcards?\b.*", "\n".join(texts))
