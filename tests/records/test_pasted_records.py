"""Records as they arrive through chats and e-mail."""

import textwrap

import pytest

from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.records.format import format_record
from montecarlo.records.lenient_parser import parse_record
from tests.support import parse_session, play_random_moves

CANONICAL = "game: monte-carlo\ndeal: 1\nmoves: KD-KC QC-QD 7H-7C\n"
PREFIXES = [
    "[10:42, 02/01/2027] Ann Lee: ",
    "\u200e[02/01/2027, 10:42:07\u202fAM] ~ Ann: ",
    "02/01/2027, 10:42 - Ann: ",
    "[10:42, 2/1/27] +44 7700 900123: ",
    "[10:42] <ann> ",
    "10:42\t@ann\t",
    "[#cards] <jd> ",
    "Ann#1234: ",
    "Аня: ",
    "Gabe: ",
    *("> ", ">", "> > ", ">>> ", "| ", "- ", "* ", "• ", "1. ", "    ", "&gt; ", "👉 "),
    *("\u200e", "\u2060", "\u202a", "\u00ad"),
]
SIGN_OFFS = [
    *(
        "Thanks",
        "Good luck!",
        "Cheers,\nJD",
        "Jo",
        "Al",
        "Dean",
        "Dale",
        "Adel",
        "- Ann",
        "Jo-Ann",
        "gg",
        "xx",
    ),
    *(
        "As ever, Ann",
        "Ah well",
        "Deal with it!",
        "2 more to go",
        "Sent from my iPhone",
        "🎉",
        ":)",
    ),
    *("Bob: nice one", "PS: your turn", "What a deal: so close", "Better than FreeCell", "Love ❤️"),
    "-- \nAnn Lee\nFlat 2C, 15 High Street\nTel: 555-1234\nhttps://example.org/a#b",
    "-- \nJD",
    "[10:43] Bob: good game: loved it",
]
MAIL = """\
From: Ann <ann@example.org>
Date: Sat, 2 Jan 2027 10:42:07 +0000
Subject: Re: a good deal: try it

I lost this one.

On Fri, 1 Jan 2027 at 09:15, Bob wrote:
> Here are my moves:
>
{}
> >
> > Best wishes,
> > Carl

--
Ann
"""


def generate_pasted_forms(record):
    lines = record.splitlines()
    for prefix in PREFIXES:
        yield prefix + record
        yield textwrap.indent(record, prefix)
        yield prefix + " ".join(lines)
    for markup in ("\x1b[1;32m", "\x0304", "**", "*", "_", "`", "||", '"'):
        yield "\n".join(f"{markup}{line.strip()}{markup}" for line in lines)
        yield record.replace("game:", f"{markup}game:{markup}").replace(
            "deal:", f"{markup}deal{markup}:"
        )
    for sign_off in SIGN_OFFS:
        yield record + sign_off
        yield f"{record}\n{sign_off}\n"
    yield "\n".join(f"[9:{n:02} {'AP'[n % 2]}M] Ann: {line}" for n, line in enumerate(lines))
    yield "Ann  10:42 AM\n" + "\n10:43\n".join(lines)
    yield "\n".join(f"{number}. {line}" for number, line in enumerate(lines, start=1))
    yield f"Try this! {record}"
    yield f"Try this {record}"
    yield f"Look:\n```\n{record}```\nWhat do you think?"
    yield f"```text\n{record}```"
    yield f"```{record.strip()}```"
    yield ", ".join(lines) + "."
    yield textwrap.fill(" ".join(lines), 30, break_on_hyphens=False)
    yield record.replace("game:", "game").replace("deal: ", "deal #").replace("moves:", "moves")
    yield record.replace(">", "\\>").replace("deal", "de\u200dal")
    yield MAIL.format(textwrap.indent(record.strip(), "> > "))


@pytest.mark.parametrize(
    "name", ["monte-carlo", "freecell", "klondike/draw-one", "memory", "clock-face/chosen-suit"]
)
@pytest.mark.parametrize("length", [0, 14, 30])
@pytest.mark.thorough
def test_pasted_forms_parse_like_the_canonical_record(name, length):
    session = play_random_moves(GAMES[name], 617, length)
    assert [
        text for text in generate_pasted_forms(format_record(session)) if try_parse(text) != session
    ] == []


def test_pasted_card_lists_parse_like_the_canonical_record():
    game = GAMES["freecell"]
    session = Session(game, game.make_numbered_deal(617)._replace(number=None))
    assert [
        text for text in generate_pasted_forms(format_record(session)) if try_parse(text) != session
    ] == []


def try_parse(text):
    try:
        return parse_session(text)
    except RecordError as error:
        return error


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_game_field_accepts_title(game):
    assert parse_session(f"game: {game.title}\ndeal: 617").game is game


@pytest.mark.parametrize("game", list(GAMES.values())[1:], ids=list(GAMES)[1:])
@pytest.mark.parametrize(
    "form", ["{}", "# {}", "Try this {} deal!", "Spiel: {}", "I played {} today", "gmae {}"]
)
@pytest.mark.thorough
def test_mentioned_game_never_resolves_to_another(game, form):
    for name in (game.id, game.title, game.title.upper()):
        result = try_parse(form.format(name) + "\ndeal: 617")
        assert isinstance(result, RecordError) or result.game.id == game.id, name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("game: freecell\ndeal #617", "freecell"),
        ("game: freecell deal 617 good luck!", "freecell"),
        ("FreeCell deal 617", "freecell"),
        ("## FreeCell\ndeal: 617", "freecell"),
        ("game: Clock\nFace deal: 617", "clock-face"),
        ("game:\nFree Cell\ndeal:\n617", "freecell"),
        ("Subject: game: freecell, deal: 617\n\ngame: freecell\ndeal: 617", "freecell"),
        ("Klondike, Draw One\ndeal: 617", "klondike/draw-one"),
        ("game: Klondike (draw 1)\ndeal: 617", "klondike/draw-one"),
        ("game: Klondike\nDraw One\ndeal: 617", "klondike/draw-one"),
        ("game: klondike\nvariant: Draw One\ndeal: 617", "klondike/draw-one"),
        ("Klondike\nvariant: draw-one\ndeal: 617", "klondike/draw-one"),
        ("game: klondike\ndeal: 617 # easier with draw one", "klondike/draw-three"),
        ("game: Two Suits Spider\ndeal: 617", "spider/two-suits"),
        ("game: Spider, 4 suit\ndeal: 617", "spider/four-suits"),
        ("variant: thirteens\ndeal: 617", "monte-carlo/thirteens"),
        ("game: monte-carlo\ndeal: 617\nvariant: 6×6", "monte-carlo/6x6"),
        ("game: monte-carlo\ndeal: 617\n\nHarder than Thirteens", "monte-carlo"),
        ("Harder than FreeCell\ngame: golf\ndeal: 617", "golf"),
    ],
)
def test_game_name_forms(text, name):
    assert parse_session(text) == parse_session(f"game: {name}\ndeal: 617")


@pytest.mark.parametrize(
    "title",
    [
        *("Well played, Grandma", "Monte Carlo Solitaire", "A test of patience", "Game over"),
        *("My best game: a close one", "Try this game:", "Here are the cards:", "Deal 2 was hard"),
        *("What a deal: won in 3 minutes", "# take the kings first", "Coco: look", "KD-KC first!"),
        *("Lunch break", "Ann:", "Sunday Morning", "Grandma", "# Round Robin", "Try deal 1"),
        *("My solitaire", "One more for good measure", "It is cruel", "Привет"),
        *("Daily deal 8 Jan", "Denver, Colorado", "My simple win"),
        *("Best moves: none", "Won! Moves: 42", "Game two", "game over"),
    ],
)
def test_title_without_game_name_is_ignored(title):
    assert parse_session(f"{title}\ndeal: 1\nmoves: KD-KC") == parse_session(
        "deal: 1\nmoves: KD-KC"
    )


def test_moves_end_at_a_mid_line_key():
    assert parse_session("moves: KD-KC\nQC-QD 7H-7C deal: 1") == parse_session(CANONICAL)


def test_title_may_mention_the_default_game():
    game = GAMES["klondike/draw-one"]
    assert parse_record("A hard Klondike\ndeal: 1", GAMES, game).game is game


@pytest.mark.parametrize(
    "last_move",
    [
        *(
            "dael",
            "Dael",
            "Deak",
            "shufle",
            "dea",
            "deall",
            "KX",
            "kx",
            "1H",
            "7",
            "7H7C",
            "KDKC",
            "7H-7X",
            "XX-YY",
        ),
        *("7H-", "7H>", "7H/7C", "7H to 7C", "deal thanks", "then 9S-9H", "Bob: 9S-9H", "🂡"),
        *("undo", "QQC-QQD", "nine of spades", "kign\nQS"),
        *("oops\n9S-9H", "Thanks\ndeal", "move: 9S-9H", "9S-9H!?x", "~~9S-9H~~", "K\ufffd"),
    ],
)
@pytest.mark.parametrize("separator", [" ", "\n", "\n\n", "\n> "])
def test_mistyped_last_move_is_rejected(separator, last_move):
    with pytest.raises(RecordError, match=r"^line [3-6]"):
        parse_session(CANONICAL.strip() + separator + last_move)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Can you win this freecell one?\ndeal: 617", "mentions 'freecell' but has no 'game:'"),
        ("deal: 617\nIt is Golf by the way", "such as 'game: golf'"),
        ("deal: 617 thirteens", "mentions 'thirteens'"),
        ("Coco\ndeal: 617", "mentions 'coco'"),
        ("# game: freecell\ndeal: 617", "mentions 'freecell'"),
        ("Try this! game: poker\ndeal: 617", "unknown game 'poker'"),
        ("Try this game: yukon\ndeal: 617", "'yukon' is not one of the games here"),
        ("game yukon\ndeal: 617", "'yukon' is not one of the games here"),
        ("deal: 5 or 6", "'5 or 6' is no deal"),
        ("game: memory\ndeal: 1\nKH", "these have no 'moves:'"),
        ("> gmae: yukon\n> deal: 617", "line 1: unknown key 'gmae'"),
        ("game: klondike deal: 617 draw one", "write 'game: klondike/draw-one'"),
        ("game: monte-carlo deal: 617 thirteens", "write 'game: monte-carlo/thirteens'"),
        ("game: spider\nsuits: 4\ndeal: 617", "line 2: unknown key 'suits'"),
        ("game: golf\nvariant: thirteens\ndeal: 1", "line 2: Golf has no variant 'thirteens'"),
        ("game: spider/one-suit\nvariant: two suits\ndeal: 1", "but the game is Spider, One Suit"),
        ("Ann: deal: 1\nBob: deal: 2", "line 2: 'deal' is given twice"),
        (CANONICAL + "\n> " + CANONICAL.replace("\n", "\n> "), "'moves' is given twice"),
        ("[10:42] Ann: deal: seven", "line 1: 'seven' is no deal"),
        ("deal: 1 KD-KC", "'1 KD-KC' is no deal"),
        ("deal: 12 34", "'12 34' is no deal"),
        ("deal 1.5", "'1.5' is no deal"),
        ("deal: 1 moves: banana", "'banana' is not a card"),
        ("deal: 1\nplayed: KD-KC", "line 2: unknown key 'played'"),
        ("deal: 1\n" + "hello\n" * 30_000, "at most 25,000 lines"),
        ("deal: 1\n" + "hello " * 20_000, "too much other text; add a 'game:' line"),
        ("deal: 1\n" * 3000, "not one record"),
    ],
    ids=lambda text: text[:40],
)
def test_ambiguous_record_is_rejected_with_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_session(text)
