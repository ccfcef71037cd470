"""Tables written as they look, at the deal and in mid-game."""

import io
import random
import re
from contextlib import suppress

import pytest

from montecarlo import analysis
from montecarlo.cli.inputs import load_record_file
from montecarlo.engine.game import Outcome
from montecarlo.engine.notation import RecordError
from montecarlo.engine.slots import Role
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.format import format_record, parse_canonical_record
from montecarlo.records.lenient_parser import load_record, parse_record
from tests.conftest import ROOT
from tests.records.layout_writer import GAME_IDS, write_deal, write_position
from tests.support import parse_session, play_random_moves

MAIN_IDS = ["monte-carlo", "pyramid/classic", "tripeaks", "golf", "klondike/draw-one", "freecell"]
WINS = ROOT / "tests" / "games" / "wins"
CARD = r"\b([2-9TJQKA])([CSHD])\b"


def make_layout(game_id, number=617):
    game = GAMES[game_id]
    return write_deal(game, game.make_numbered_deal(number).cards)


def parse_on_table(text, game_id):
    return parse_record(text, GAMES, DEFAULT_GAME, active_game=GAMES[game_id])


def get_table(game, position):
    """Return what matters to play: no copy numbers, and no order among the played cards."""
    return position.pass_count, [
        (len(pile.cards), pile.top if slot.role is Role.FOUNDATION else None)
        if slot.role in (Role.DISCARDS, Role.FOUNDATION)
        else ([card.face for card in pile.cards], pile.hidden_count)
        for slot, pile in zip(game.slots, position.piles, strict=True)
    ]


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("count", [2, pytest.param(200, marks=pytest.mark.thorough)])
def test_layout_opens_as_its_deal(game_id, count):
    game, rng = GAMES[game_id], random.Random(game_id)
    for index in range(count if game_id in MAIN_IDS else max(2, count // 40)):
        number = rng.randrange(1, 32000) if index % 2 else rng.randrange(32000, 10**9)
        session = parse_session(f"game: {game_id}\n{make_layout(game_id, number)}")
        assert session.deal == (
            game.make_numbered_deal(number).cards,
            number if index % 2 else None,
            None,
        )


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("count", [1, pytest.param(12, marks=pytest.mark.thorough)])
def test_game_in_progress_opens_and_round_trips(game_id, count):
    game = GAMES[game_id]
    for number in range(1, count + 1):
        original = play_random_moves(game, number, 10 + number * 17 % 110, seed=number)
        if original.outcome is Outcome.WON:
            original.undo_move()
        session = parse_on_table(write_position(game, original.position), game_id)
        assert session.game == game
        assert get_table(game, session.position) == get_table(game, original.position)
        for _ in range(3):
            with suppress(IndexError):
                session.play_move(session.get_legal_moves()[0])
        record = format_record(session)
        assert parse_canonical_record(record, GAMES) == parse_session(record) == session


@pytest.mark.parametrize("game_id", MAIN_IDS)
def test_record_of_a_game_in_progress_survives_chats(game_id):
    game = GAMES[game_id]
    session = parse_on_table(write_position(game, play_random_moves(game, 1, 5).position), game_id)
    session.play_move(session.get_legal_moves()[0])
    record = format_record(session)
    for prefix in ("> ", "[10:42] Ann: ", "<ann> ", "- "):
        assert parse_session(re.sub(r"(?m)^(?=.)", prefix, record)) == session
    assert parse_session("Try this! " + " ".join(record.split()) + "\nGood luck") == session


SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: re.sub(r"(?<=\w) +", "\t", text),
    "commas": lambda text: re.sub(r"(?<=\w) +(?=\w)", ",", text),
    "ten": lambda text: re.sub(r"\bT(?=[CSHD]\b)", "10", text),
    "symbols": lambda text: re.sub(CARD, lambda m: m[1] + "♣♠♥♦"["CSHD".index(m[2])], text),
    "lower case": str.lower,
    "suit first": lambda text: re.sub(CARD, r"\2\1", text),
    "spaced suits": lambda text: re.sub(CARD, r"\1 \2", text),
    "brackets": lambda text: re.sub(CARD, r"[\1\2]", text),
    "indentation": lambda text: re.sub(r"(?m)^", "\t   ", text),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "bullets": lambda text: re.sub(r"(?m)^ *(?=\w)", "- ", text),
    "senders": lambda text: re.sub(r"(?m)^(?=.)", "[10:42] Ann: ", text),
    "talk": lambda text: (
        f"I am stuck, with no moves left. Here are the cards:\n```\n{text}```\nThanks,\nAnn"
    ),
    "stock label": lambda text: re.sub(r"(?m)^(?=(\w\w ){20})", "Stock: ", text),
    "stock heading": lambda text: re.sub(r"(?m)^(?=(\w\w ){20})", "Draw pile\n", text),
    "wrapped stock": lambda text: re.sub(r"((?:\w\w ){12})", "\\1\n", text),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spelling_changes_nothing(spelling):
    for game_id in MAIN_IDS:
        session = parse_session(f"game: {game_id}\n{SPELLINGS[spelling](make_layout(game_id))}")
        assert session.deal == GAMES[game_id].make_numbered_deal(617), game_id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_changes_nothing(encoding):
    data = SPELLINGS["symbols"](make_layout("tripeaks")).encode(encoding)
    assert load_record(io.BytesIO(data), GAMES, DEFAULT_GAME).deal.number == 617


@pytest.mark.parametrize("game_id", ["klondike/draw-one", "freecell"])
def test_columns_may_follow_the_cards_key(game_id):
    assert parse_session(f"game: {game_id}\ncards:\n{make_layout(game_id)}").deal.number == 617


def test_new_deal_may_have_its_columns_side_by_side():
    names = [str(card) for card in GAMES["freecell"].make_numbered_deal(617).cards]
    session = parse_session("\n".join(" ".join(names[i : i + 8]) for i in range(0, 52, 8)))
    assert (session.game.id, session.deal.number) == ("freecell", 617)


@pytest.mark.parametrize("game_id", [*GAME_IDS[:4], "tripeaks", "golf", "freecell"])
def test_unique_shape_names_the_game(game_id):
    assert parse_on_table(make_layout(game_id), "spider").game.id == game_id


def test_shared_shape_needs_a_name_or_the_game_on_the_table(tmp_path):
    text = make_layout("pyramid")
    with pytest.raises(RecordError, match="could be Klondike or Pyramid"):
        parse_on_table(text, "golf")
    for game_id in ("pyramid/relaxed", "klondike/vegas"):
        assert parse_on_table(text, game_id).game.id == game_id
    assert parse_on_table(f"Pyramid\n{text}", "klondike").game.id == "pyramid/classic"
    (path := tmp_path / "table.txt").write_text(text)
    assert load_record_file(str(path), GAMES["pyramid/relaxed"]).deal.number == 617
    with pytest.raises(RecordError, match="'Yukon' is not one of the games"):
        parse_on_table(f"Yukon\n{text}", "klondike")


@pytest.mark.parametrize("game_id", MAIN_IDS)
@pytest.mark.parametrize("step", [26, pytest.param(3, marks=pytest.mark.thorough)])
def test_mistyped_card_is_named_with_its_line(game_id, step):
    text = make_layout(game_id)
    matches = list(re.finditer(CARD, text))
    for index in range(2, 52, step):
        match, other = matches[index], matches[index - 1][0]
        line = text.count("\n", 0, match.start()) + 1
        for replacement, message in [
            (other, f"line {line}: {other} is given twice.*; missing {match[0]}$"),
            ("7Z", f"line {line}: '7Z' is not a card"),
            ("", f"missing {match[0]}$"),
        ]:
            with pytest.raises(RecordError, match=message):
                parse_on_table(text[: match.start()] + replacement + text[match.end() :], game_id)


PEAKS = "JD QS 5H\n3C 6H 6S 8S 6D QC\nJS QH KC KH 9S 3H 2S TH {}\n-- 3D 7D AH 9H 5C TD AC 2H 7C\n"
KINGS = "Foundations: H-Q C-Q D-Q S-Q\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PEAKS.format("--") + "8H\nAS", "line 3: there cannot be a gap under 2H"),
        (PEAKS.format("") + "8H\nAS", "line 3: this row of TriPeaks needs 9 .* but has 8"),
        (PEAKS.format("8C") + "8H", "the stock is missing"),
        (PEAKS.format("8C") + "Stock: AS 9D", "the foundation has no card"),
        (PEAKS.format("8C") + "Foundation: 8H\nStok: AS", "line 6: unknown label 'Stok'"),
        (PEAKS.format("8C") + "8H\nStock: ?? ??", "line 6: a card is unknown"),
        ("game: klondike\n3C\n## 2H\n## ## TS", "line 3: a card is unknown"),
        ("game: spider\n3C 4C\n5C", "line 2: Spider cannot be read as it looks"),
        ("game: monte-carlo\n7H 7S 3C 3D 4D", "do not pair up; look at 4C 4S 4H"),
        (f"FreeCell\n{KINGS}KH\nKC\nKD\nKS", "line 6: FreeCell has 8 columns"),
        (f"{KINGS}Freecells: QH\nKH\nKC KD KS", "line 2: QH is given twice, first on line 1"),
        (
            f"game: klondike\n{KINGS}-\nKH KC\n(KD) KS\n-\n-\n-\n-",
            "line 4: KC cannot lie on a face-up KH",
        ),
        (f"game: klondike\n{KINGS}(KH) KC\nKD\nKS\n-\n-\n-\n-", "line 3: too many .* face down"),
        ("game: pyramid\nRow 1: KH\nRow 3: 7S 6S", "line 3: 'Row 3' is out of order"),
        ("game: pyramid\nKH\n7S 6S\nPass: 4", "line 4: the pass is from 1 to 3"),
        ("game: pyramid\nKH\n7S 6S\nFreecells: KS", "line 4: Pyramid has no free cell"),
        ("game: pyramid\nKH\nPass: 2\n7S 6S\n2S\nStock: KS", "line 5: this row of Pyramid needs 3"),
        (re.sub("7D|KH", "", make_layout("golf")), "only 50 cards of 52; missing KH 7D"),
        (f"{KINGS}(KH) KC\nKD\nKS" + "\n-" * 5 + "\nFreecells:", "FreeCell has no face-down"),
        (f"game: klondike\n{KINGS}KH KC\nKD\nKS\n-\n-\n-\n-", "line 3: .* in brackets"),
        (
            "game: klondike\n" + make_layout("klondike").replace("8H", ""),
            "line 4: only 2 cards of 3",
        ),
        ("7H 8S\n" * 100_000, "must end within the first 10,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_impossible_table_is_rejected_with_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_session(text)


def test_blank_lines_are_empty_columns_below_a_header():
    piles = parse_session(f"{KINGS}KH\n\nKC KD KS\n").position.piles
    assert [len(pile.cards) for pile in piles[:8]] == [1, 0, 3, 0, 0, 0, 0, 0]


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", MAIN_IDS)
def test_typed_game_in_progress_is_solved(game_id):
    game = GAMES[game_id]
    original = parse_session((WINS / f"{game_id.replace('/', '.')}.patience").read_text())
    text = write_position(game, original.positions[len(original.moves) * 2 // 3])
    session = parse_on_table(text, game_id)
    assert analysis.run_to_completion(analysis.find_hint(game, session.position)).move is not None
    for move in analysis.run_to_completion(analysis.solve_position(game, session.position)).moves:
        session.play_move(move)
    assert session.outcome is Outcome.WON


def test_tables_in_the_manual_open():
    section = (ROOT / "docs/manual/records.md").read_text("utf-8").partition("## Tables")[2]
    peaks, endgame = map(parse_session, section.split("```")[1:4:2])
    assert (peaks.game.id, peaks.deal.number) == ("tripeaks", 1)
    assert (endgame.game.id, endgame.score) == ("freecell", 47)
