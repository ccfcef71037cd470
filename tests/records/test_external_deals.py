"""Microsoft's numbers, fc-solve's boards and bare deal numbers."""

import json

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as Dealer
from pysol_cards.random_base import RandomBase

from montecarlo.cli import parse_launch_arguments
from montecarlo.engine.notation import RecordError
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.format import format_record, parse_deal
from montecarlo.records.lenient_parser import parse_record
from tests.support import parse_session, run_cli

FREECELL = GAMES["freecell"]
COLUMNS = """\
7D TD TH KD 4C 4S JD
AD 7S QC 5H QS TS KS
5C QD 3H 9S 9C 2H KC
3S AC 9D 3C 9H 5D 4H
5S 6D 6S 8S 7C JC
8C 8H 8D 7H 6H 6C
2D AS 3D 4D 2C JH
AH KH TC JS 2S QH
"""


def prefix_columns(prefix):
    return "".join(prefix + line for line in COLUMNS.splitlines(keepends=True))


@pytest.mark.parametrize("number", [1, 31999, 32000, 146692, 2**31, 2**32 + 5, 2**33 - 1])
def test_microsoft_deal_matches_pysol_cards(number):
    board = Dealer("freecell", number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    session = parse_session(f"game: freecell\ndeal: ms{number}")
    assert session.position == parse_session(board).position
    assert format_record(session) == f"game: freecell\ndeal: ms{number}\n"
    assert (session.deal.cards == FREECELL.make_numbered_deal(number).cards) == (number < 32000)


@pytest.mark.parametrize(
    "text",
    [
        "deal: ms146692",
        "deal: MS 146692",
        "FreeCell deal #ms146692",
        "Ann: try this! game: freecell deal: ms146692",
        " ms146692\n",
    ],
)
def test_microsoft_number_defaults_to_freecell(text):
    assert format_record(parse_session(text)) == "game: freecell\ndeal: ms146692\n"


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        COLUMNS.strip().replace("T", "10").lower(),
        prefix_columns(": ").replace("\n", " \r\n"),
        prefix_columns("> : ") + "\nGood luck",
        f"Can you win this?\n```\n{COLUMNS}```",
        "Foundations: H-0 C-0 D-0 S-0\nFreecells:  -  -  -  -\n" + prefix_columns(":"),
        "# Its cards are hard\ngame: freecell\n" + COLUMNS,
        "FreeCell deal 617\n" + COLUMNS,
    ],
)
def test_board_parses_to_its_deal(text):
    session = parse_session(text)
    assert (session.game, session.deal.cards) == (FREECELL, FREECELL.make_numbered_deal(617).cards)


def test_moves_may_follow_a_board():
    assert list(map(str, parse_session(COLUMNS + "moves: JD>C").moves)) == ["JD>9"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS.replace("9H", "7D"), "line 4: 7D is given twice"),
        (COLUMNS.replace("9H", "9X"), "line 4: '9X' is not a card"),
        (COLUMNS.replace(" 9H", ""), "line 4: only 6 cards of 7; missing 9H"),
        (COLUMNS.replace("KS", "KS sorry"), "line 2: 'sorry' is not a card"),
        ("game: golf\n" + COLUMNS, "line 2: .*Golf"),
        ("deal: 618\n" + COLUMNS, "these cards are not deal 618"),
        (COLUMNS + "moves: 7D>C", "line 9, move 1"),
        ("deal: ms8589934592", "deals end at ms8589934591"),
        ("deal: ms0", "a whole number from 1 up"),
        ("game: spider\ndeal: ms1", "for games with the usual 52 cards"),
        ("12 34", "lists several numbers"),
    ],
)
def test_invalid_board_or_number_is_rejected_with_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_session(text)


@pytest.mark.parametrize("text", ["1234", "#1234\n", "1,234"])
def test_bare_number_uses_the_active_game(text):
    golf = GAMES["golf"]
    session = parse_record(text, GAMES, DEFAULT_GAME, active_game=golf)
    assert (session.game, session.deal) == (golf, parse_deal(text, golf))
    assert session.deal.number == 1234
    assert parse_record(f"deal: {text}", GAMES, DEFAULT_GAME, active_game=golf).game == DEFAULT_GAME


def test_cli_accepts_microsoft_numbers():
    assert (
        parse_launch_arguments(["--deal", "ms146692"]).target.position
        == parse_session("ms146692").position
    )
    output = run_cli("solve", "--deals", "ms455888-455889", "--json", "--jobs", "2").stdout
    assert [
        (row["game"], row["deal"], row["verdict"]) for row in map(json.loads, output.splitlines())
    ] == [
        ("freecell", "ms455888", "winnable"),
        ("freecell", "ms455889", "unwinnable"),
    ]


@pytest.mark.parametrize("arguments", [("1-ms5",), ("ms1", "--game", "mahjong")])
def test_cli_rejects_invalid_microsoft_deals(arguments):
    result = run_cli("solve", "--deals", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
