"""Parsing of typed moves and decks, in games whose moves need more than a pair of cards."""

import pytest

from montecarlo.engine.cards import Card
from montecarlo.engine.notation import RecordError, parse_move, resolve_move
from montecarlo.engine.position import Move
from montecarlo.games import GAMES
from tests.games.helpers import get_illegal_move_message, make_session_with_piles
from tests.support import parse_session


def resolve_move_text(session, text):
    return str(resolve_move(text, session.game, session.position))


def find_pile_index(game_id, role, occurrence=0):
    return [index for index, slot in enumerate(GAMES[game_id].slots) if slot.role == role][
        occurrence
    ]


@pytest.mark.parametrize(
    "text", ["deal", "KH", "KD-KC", "7H>12", "7H.2>1", ">16", "1B.4-1B.2", "JK.1"]
)
def test_move_text_round_trips(text):
    assert str(parse_move(text)) == text


def test_piles_count_from_one():
    assert parse_move("7h.2>1") == Move((Card(7, "H", copy=2),), to_pile=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7H>", "the pile is missing"),
        ("7H>0", "'0' is not a pile"),
        ("7H>-1", "'-1' is not a card"),
        ("7H>²", "is not a pile"),
        ("7H>1>2", "is not a card"),
        ("7H>53", "there are only 52 piles"),
        ("7H>KD", "KD is not on top of a pile"),
        ("7H>F", "this game has no foundation"),
        ("7H>C", "this game has no free cell"),
        (">F", "'F' is not a pile"),
        ("7H.0", "is not a card"),
        ("7H.", "is not a card"),
        ("7H.2", r"7H\.2 is not in this game's deck"),
        ("5G", "'5G' is not a card"),
        ("7H", "this could be 7H>2 or 7H>1"),
    ],
)
def test_invalid_move_text_is_rejected_with_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        resolve_move_text(
            make_session_with_piles("accordion", {0: "7C", 1: "8H", 2: "7H", 3: "KD 2S"}), text
        )


def test_a_pile_may_be_named_by_its_top_card_or_left_out_if_it_is_the_only_one():
    session = make_session_with_piles("klondike", {0: "7H", 1: "8S", 2: "8C", 3: "9D"})
    assert [resolve_move_text(session, text) for text in ("7H>8S", "7h>8c", "8S")] == [
        "7H>2",
        "7H>3",
        "8S>4",
    ]


def test_f_and_c_are_the_first_foundation_and_free_cell_that_fit():
    session = make_session_with_piles(
        "freecell", {0: "AH", find_pile_index("freecell", "free cell"): "5C"}
    )
    assert (
        resolve_move_text(session, "AH>c")
        == f"AH>{find_pile_index('freecell', 'free cell', 1) + 1}"
    )
    move = parse_move(resolve_move_text(session, "AH>F"))
    assert move in session.get_legal_moves()
    assert session.game.slots[move.to_pile].role == "foundation"
    bases = make_session_with_piles("four-bases", {0: "KC", 1: "6C", 2: "8C", 3: "9C", -1: "7H"})
    assert resolve_move_text(bases, "7H>F") == "7H>2"


def test_illegal_move_keeps_its_destination_for_the_explanation():
    session = make_session_with_piles("golf", {0: "7H", 1: "8S", -1: "6C"})
    assert get_illegal_move_message(session, "7H>8S") == get_illegal_move_message(session, "7H>2")
    assert "not one rank" in get_illegal_move_message(session, "8S>F")


def test_copy_number_is_required_only_when_ambiguous():
    piles = {0: "1B.3", 12: "1B.1", 30: "2B.1"}
    assert resolve_move_text(make_session_with_piles("mahjong", piles), "1b-1b") == "1B.3-1B.1"
    three_copy_session = make_session_with_piles("mahjong", piles | {20: "1B.2"})
    assert resolve_move_text(three_copy_session, "1B.2-1B.3") == "1B.2-1B.3"
    with pytest.raises(RecordError, match="write the one that you mean"):
        resolve_move_text(three_copy_session, "1B-1B.3")


def test_card_without_copy_number_resolves_to_the_movable_copy():
    session = make_session_with_piles("spider/four-suits", {0: "7H.1 2C.1", 1: "7H.2", 2: "8S.1"})
    assert resolve_move_text(session, "7H>8S") == "7H.2>3"


def format_sample_deck(game_id):
    return " ".join(map(str, GAMES[game_id].make_numbered_deal(5).cards))


@pytest.mark.parametrize("game", ["couples", "joker", "clock-fan", "spider", "mahjong"])
def test_any_deck_parses_without_copy_numbers(game):
    session = parse_session(f"game: {game}\ncards: {format_sample_deck(game).lower()}")
    assert session.position == parse_session(f"game: {game}\ndeal: 5").position


@pytest.mark.parametrize(
    ("game", "extra", "cause"),
    [
        ("couples", "2H", "2H is not in this game's deck"),
        ("couples", "JK", "JK is not in this game's deck"),
        ("clock-fan", "2H", "2H is given too often"),
        ("mahjong", "1F", "1F is given twice"),
        ("mahjong", "9M", "9M is given too often"),
        ("mahjong/mound", "9M", "9M is not in this game's deck"),
    ],
)
def test_error_names_an_extra_card(game, extra, cause):
    with pytest.raises(RecordError, match=f"line 3: {cause}"):
        parse_session(f"game: {game}\ncards: {format_sample_deck(game)}\n{extra}")


def test_error_names_a_missing_copy():
    first, remaining = format_sample_deck("clock-fan").split(" ", 1)
    with pytest.raises(RecordError, match=f"only 103 cards of 104; missing {first}$"):
        parse_session(f"game: clock-fan\ncards: {remaining}")
