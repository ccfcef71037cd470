import io
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo.engine.deals import Deal
from montecarlo.engine.notation import RecordError
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.format import MAX_MOVES, format_record, parse_canonical_record
from montecarlo.records.lenient_parser import MAX_BYTES, load_record, parse_record
from montecarlo.records.normalization import decode_bytes
from tests.support import parse_session

CANONICAL = "game: monte-carlo\ndeal: 1\nmoves: KD-KC QC-QD 7H-7C deal\n"
CARDS = " ".join(map(str, Deal.from_number(1).cards))


def load_bytes(data):
    return load_record(io.BytesIO(data), GAMES, DEFAULT_GAME)


def test_format_record_round_trips():
    assert format_record(parse_session(CANONICAL)) == CANONICAL


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL.upper(),
        CANONICAL.lower(),
        CANONICAL.replace("\n", "\r\n"),
        CANONICAL.replace("\n", "\r"),
        CANONICAL.replace("\n", "  # a note: deal 2\n\n"),
        CANONICAL.replace("7C deal", "7C\ndeal #4 was forced"),
        CANONICAL.replace("7C deal", "7C deal #4"),
        CANONICAL.replace(" ", " \t\u00a0"),
        CANONICAL.replace(":", " :"),
        CANONICAL.replace("KD-KC QC-QD", "KD – KC,QC -QD;"),
        CANONICAL.replace("KD-KC QC-QD 7H", "K♦\ufe0f-K♣\nQ♧-Q♢\n  7♥"),
        CANONICAL.replace("monte-carlo", "Monte Carlo"),
        CANONICAL.replace("deal: 1", "deal: #001"),
        CANONICAL.replace("game: monte-carlo\n", ""),
        "\ufeff" + CANONICAL,
        "My best game\n\n" + CANONICAL,
        "Tuesday: a close one\n" + CANONICAL,
        "Name: Grandma's deal\n" + CANONICAL,
        "Deal 1, second try\n" + CANONICAL,
        "Game of the day: hard\n" + CANONICAL,
        "moves: KD-KC QC-QD 7H-7C\ndeal\ndeal: 1",
        CANONICAL + f"cards: {CARDS}",
    ],
)
def test_typing_variations_are_ignored(text):
    assert load_bytes(text.encode()) == parse_session(CANONICAL)


def test_cards_may_span_lines():
    names = CARDS.replace("T", "10").split()
    rows = "\n".join(", ".join(names[start : start + 5]) for start in range(0, 52, 5))
    session = parse_session(f"cards:\n{rows}\nmoves: KC-KD")
    assert session.deal.number is None
    assert session.positions[0] == parse_session("deal: 1").position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'deal:' line"),
        ("game: poker\ndeal: 1", "line 1: unknown game 'poker'"),
        ("gmae: monte-carlo/6x6\ndeal: 1", "line 1: unknown key 'gmae'"),
        ("Gmae: chess\ndeal: 1", "line 1: unknown key 'Gmae'"),
        ("deal: 1\nmovs: KD-KC", "line 2: unknown key 'movs'"),
        ("deal: 1\n\ndeal: 2", "line 3: 'deal' is given twice"),
        ("\ndeal: seven", "line 2: 'seven' is no deal"),
        ("deal: 1\nKD-KC", r"line 2 \(KD-KC\): these have no 'moves:'"),
        ("deal: 1\nmoves: KD-KC\n 7H-7S", r"line 3, move 2 \(7H-7S\): 7♠ is"),
        ("deal: 1\nmoves: JD-JC", r"move 1 \(JD-JC\): These cards don't touch"),
        ("deal: 1\nmoves: KD-KX", r"move 1 \(KD-KX\): 'KX' is not a card"),
        ("deal: 1\nmoves: KD-", "a card is missing"),
        ("deal: 1\nmoves: \x1b[2J", r"'\?\[2J' is not a card"),
        (f"cards: {CARDS}\nJD", "line 2: JD is given twice"),
        (f"cards: {CARDS[3:]}", "line 1: only 51 cards of 52; missing JD"),
        (f"cards: 1H {CARDS}", "line 1: '1H' is not a card"),
        (f"deal: 2\ncards: {CARDS}", "line 2: these cards are not deal 2"),
    ],
)
def test_error_names_line_and_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_session(text)


REMARKS = [
    *("", "é", "Très bien!", "Grüße, Jörg", "¡Olé!", "“Café” – €5…", "it’s ½ won", "£", "Ærø"),
    *("coding: cp1252 é", "Привет", "好", "🎉🎉🎉", "♦♣♥♠", "\u200e", "naïve " * 900),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.thorough
def test_short_files_are_decoded_exactly(encoding, newline):
    records = [CANONICAL, CANONICAL.replace("-K", "\u00a0–\u00a0K"), CANONICAL.replace("KD", "K♦")]
    for remark, record, form in product(REMARKS, records, ["{0}\n{1}", "{1}\n# {0}"]):
        text = "\ufeff" * ("16" in encoding) + form.format(remark, record).replace("\n", newline)
        data = text.encode(encoding, "ignore")
        if data.decode(encoding) == text:
            assert decode_bytes(data) == text.removeprefix("\ufeff")
            assert load_bytes(data) == parse_session(record)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0", b"\x81\x8d", CANONICAL.encode("utf-16-le")]
)
def test_binary_data_is_rejected(data):
    with pytest.raises(RecordError, match="this is not text in UTF-8"):
        load_bytes(data)


def test_canonical_parser_rejects_corrupt_keys():
    text = format_record(parse_session(CANONICAL))
    for key in ("game", "deal", "moves"):
        for index in range(text.index(key), text.index(key) + len(key)):
            with pytest.raises(RecordError, match="damaged"):
                parse_canonical_record(f"{text[:index]}x{text[index + 1 :]}", GAMES)


@pytest.fixture(scope="module")
def long_game():
    text = "game: klondike\ndeal: 1\nmoves:" + " deal" * (MAX_MOVES + 1)
    return parse_canonical_record(text, GAMES)


def test_checksum_lifts_the_move_limit(long_game):
    text = format_record(long_game)
    assert (
        load_bytes(text.replace("\n", "\r\n> ").encode())
        == parse_canonical_record(text, GAMES)
        == long_game
    )


def test_checksum_lifts_the_size_limit(long_game, monkeypatch):
    monkeypatch.setattr("montecarlo.records.lenient_parser.MAX_BYTES", 1000)
    assert load_bytes(format_record(long_game).encode()) == long_game


def test_modified_long_record_is_rejected(long_game):
    text = format_record(long_game)
    for changed in (text + "KH", text.replace("deal: 1", "deal: 2")):
        with pytest.raises(RecordError, match="20,000 moves, and this long one has been changed"):
            parse_session(changed)
    with pytest.raises(RecordError, match=r"at most 20,000 moves$"):
        parse_session(text.partition("\n")[2])


def wrap_cards(cards, lengths):
    names = iter(map(str, cards))
    return "\n".join([*(" ".join(islice(names, length)) for length in lengths), " ".join(names)])


@pytest.mark.parametrize("name", ["spider", "street"])
def test_column_shaped_cards_are_rejected(name):
    game = GAMES[name]
    piles = game.deal_cards(game.make_numbered_deal(617).cards).piles
    columns = wrap_cards([card for pile in piles for card in pile.cards], game.initial_heights)
    with pytest.raises(RecordError, match="line 2: these cards seem to be a column to a line"):
        parse_session(f"game: {name}\ncards:\n{columns}")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_cards_in_deal_order_may_wrap_at_any_width(game):
    cards = game.make_numbered_deal(617).cards
    heights = getattr(game, "initial_heights", ())
    rows = [sum(height > row for height in heights) for row in range(max(heights, default=0))]
    for lengths in (rows, *([width] * len(cards) for width in range(1, 14))):
        assert (
            parse_session(f"game: {game.id}\ncards:\n{wrap_cards(cards, lengths)}").deal.cards
            == cards
        )


def test_oversized_file_is_rejected_unread():
    file = io.BytesIO(b"#" * (3 * MAX_BYTES))
    with pytest.raises(RecordError, match="over 1 MB"):
        load_record(file, GAMES, DEFAULT_GAME)
    assert file.tell() == MAX_BYTES + 1
    with pytest.raises(RecordError, match="over 1 MB"):
        parse_session("é" * MAX_BYTES)


fragments = st.sampled_from(
    [*CANONICAL.encode().split(), b"cards:", b"\n", b" ", b"#", b"-", b">", b"variant:", b"Ann:"]
)


@settings(max_examples=400)
@given(st.lists(fragments | st.binary(max_size=4) | st.text(max_size=4).map(str.encode)))
@pytest.mark.thorough
def test_arbitrary_bytes_parse_or_raise_a_printable_error(chunks):
    try:
        session = load_bytes(b"".join(chunks))
    except RecordError as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        assert parse_session(format_record(session)) == session


def test_a_record_without_remarks_looks_up_no_other_game():
    class DefaultOnly(dict):
        def values(self):
            pytest.fail("every game was imported")

    games = DefaultOnly({DEFAULT_GAME.id: DEFAULT_GAME})
    assert parse_record("deal: 1\nmoves: KD-KC\n", games, DEFAULT_GAME).cursor == 1
