"""A record that lists several deals, or names an unknown game, is rejected with the cause."""

import pytest

from montecarlo.engine.notation import RecordError
from montecarlo.records.names import UNSUPPORTED_NAMES
from tests.support import parse_session, run_cli
from tools.harness.window_driver import WindowDriver

DEAL_LISTS = [
    *("617, 618, 619", "617,618,619", "617,618", "99,100,101", "50,100", "617; 618", "617;618"),
    *("617 618", "1, 234", "5,6", "617-619", "617 – 619", "617..619", "617 to 619", "617/618"),
    *("617 + 618", "ms617, ms618", "617 and 618", "617 & 618", "617, and also 618", "5, #6"),
    *("617 (or 618)", "617\n618", "617,\n618", "617\nand 618", "617\n- 618\n- 619"),
    "617\n\n618 (harder)",
]


@pytest.mark.parametrize("deals", DEAL_LISTS)
@pytest.mark.parametrize("template", ["deal: {}", "game: golf\ndeal:\n{}", "FreeCell deal {}"])
def test_deal_list_is_rejected(template, deals):
    with pytest.raises(RecordError, match="lists several numbers"):
        parse_session(template.format(deals))


@pytest.mark.parametrize(
    "text", ["617, 618", "617,618", "617\n618", "1-5", "ms1 and ms2", "#5, #6", "#5 #6"]
)
def test_bare_deal_list_is_rejected(text):
    with pytest.raises(RecordError, match="lists several numbers"):
        parse_session(text)


@pytest.mark.parametrize(
    "text",
    [
        *("deal: 5\ndeal: 6", "deal 5\ndeal 6", "deal: 5\ndeal 6", "deal 5\ndeal: 6"),
        *(
            "deal 5 and deal 6",
            "deal: 5, deal: 6",
            "deal: 5 or deal #6",
            "Golf deal 5\nGolf deal 6",
        ),
        "deal: 1\nmoves: KD-KC\n\ndeal 2",
        "deal: 1\nmoves: KD-KC\n\ndeal #2\nmoves: KD-KC",
    ],
)
def test_repeated_deal_is_rejected(text):
    with pytest.raises(RecordError, match="is given twice"):
        parse_session(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("11,982", 11982), ("1,234,567", 1234567), ("100,000", 100000), ("1\u202f234", 1234)],
)
def test_unambiguous_thousands_separators_are_accepted(text, expected):
    assert parse_session(f"deal: {text}").deal.number == expected


@pytest.mark.parametrize("name", ["Yukon", "Forty Thieves", "Baker's Dozen", "CANFIELD"])
@pytest.mark.parametrize(
    "template",
    [
        *(
            "{}\ndeal: 5",
            "{} deal 5",
            "{}, deal #5",
            "{}: deal 5",
            "{} - deal: 5",
            "{}:\n\ndeal: 5",
        ),
        *("deal: 5 ({})", "Deal 5, {}", "deal 5 of {}", "deal: 5 # {}", "# {}\ndeal: 5"),
        *("{} Solitaire\ndeal: 5", "**{}**\n> deal: 5", "Subject: {}\n\ndeal: 5", "{} #5\ndeal: 5"),
        *("[10:42] Ann: {}\n[10:43] Ann: deal: 5", "[10:42] Ann: {} deal 5", "{}\ndeal: ms5"),
        *("I played {} today\ndeal: 5", "Try this {} deal: 5", "deal: 5\nIt is {}, by the way"),
        *("game {}\ndeal 5", "{}\nvariant: thirteens\ndeal: 5", "deal: 5\n{}\nmoves: deal"),
    ],
)
def test_unknown_game_is_rejected(template, name):
    with pytest.raises(RecordError, match=f"{name}' is not one of the games here"):
        parse_session(template.format(name))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Good Measure\ndeal: 5", "Good Measure"),
        ("A hard Scorpion\ndeal: 5", "Scorpion"),
        ("# yukon\ndeal: 5", "yukon"),
        ("deal: 5\nmoves: deal\nYukon", "Yukon"),
        ("Double Klondike\ndeal: 5", "Double Klondike"),
        ("Quasar solitaire\ndeal: 5", "Quasar"),
        ("deal: 5 # Quasar Patience", "Quasar"),
        ("Квазар deal 5", "Квазар"),
    ],
)
def test_listed_or_marked_name_is_rejected(text, name):
    with pytest.raises(RecordError, match=f"'{name}' is not one of the games here"):
        parse_session(text)


def test_every_unsupported_name_is_rejected_as_a_title():
    for name in UNSUPPORTED_NAMES:
        with pytest.raises(RecordError, match="is not one of the games here"):
            parse_session(f"{name}\ndeal: 5")


@pytest.mark.parametrize("text", ["forty thieves deal 5", "yukon\ndeal: 5", "Aces up\ndeal: 5"])
def test_unknown_game_in_lower_case_is_rejected(text):
    with pytest.raises(RecordError, match="is not one of the games here"):
        parse_session(text)


@pytest.mark.parametrize(
    "title", ["Yukon (hard)", "Yukon, 2 Jan 2027", "Yukon - try it!", "My Yukon game", "Yukon:"]
)
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_unknown_game_in_a_longer_title_is_rejected(title, separator):
    with pytest.raises(RecordError, match="'Yukon' is not one of the games here"):
        parse_session(f"{title}{separator}deal: 5")


@pytest.mark.parametrize(
    "template",
    [
        *("{}\nTough deal!", "{}\nWell played Bob", "{}\nWhat a deal", "{}\n02/01/2027"),
        *("Bob,\n{}", "[10:42] Ann: {}", "<ann> {}", "Ann 10:42 AM\n{}", "From: Ann Lee\n\n{}"),
    ],
)
@pytest.mark.parametrize("record", ["deal: 1", "deal: 1\nmoves: KD-KC"])
def test_prose_is_not_taken_for_an_unknown_game(template, record):
    assert parse_session(template.format(record)) == parse_session(record)


def test_game_field_overrides_an_unknown_title():
    assert parse_session("Yukon\ngame: golf\ndeal: 5") == parse_session("game: golf\ndeal: 5")


@pytest.mark.parametrize("moves", ["5a 5b 57 1c", "\n5a 5b 57 1c 4h b8\nv2 a1"])
def test_moves_in_another_notation_are_not_ignored(moves):
    with pytest.raises(RecordError, match="'5a' is not a card"):
        parse_session(f"game: klondike\ndeal: 1\nmoves: {moves}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("deal: 617; 618", "lists several numbers"), ("Yukon\ndeal: 5", "'Yukon' is not one of the")],
)
def test_cli_and_window_show_the_cause(tmp_path, text, cause):
    path = tmp_path / "record.patience"
    path.write_text(text, "utf-8")
    result = run_cli("replay", path)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    with WindowDriver(tmp_path / "data", parse_session("deal: 1")) as driver:
        driver.app.sharing.open_file(str(path))
        driver.resize_window(driver.screen.size)
        assert cause in driver.get_visible_text()
        assert driver.app.table.session.deal.number == 1
