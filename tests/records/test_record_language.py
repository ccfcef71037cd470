"""A record is written and parsed identically in every language. Only its errors are translated."""

import re

import pytest

from montecarlo.engine.notation import RecordError
from montecarlo.games import GAMES
from montecarlo.i18n import ENGLISH, use_language
from montecarlo.records.format import format_record
from montecarlo.records.game_lookup import GameLookup
from tests.support import parse_session
from tools.translations.pseudo import pseudolocalize

pytestmark = pytest.mark.usefixtures("pseudo_language")

MID_GAME_TABLE = "Foundations: QC QS QH QD\nFreecells: KC KS KH KD\n" + ":\n" * 8


def test_english_titles_name_their_games():
    lookup = GameLookup(GAMES)
    with use_language(ENGLISH):
        titles = {game.id: game.title for game in GAMES.values()}
    assert titles["golf"] != GAMES["golf"].title
    assert {game_id: lookup.get_game(title).id for game_id, title in titles.items()} == {
        game_id: game_id for game_id in titles
    }


@pytest.mark.parametrize(
    "text",
    [
        "deal: 1\nmoves: KD-KC 7H-7C",
        "Monte Carlo Thirteens\ndeal: 5",
        "game: Klondike\nvariant: Draw 3\ndeal: 5\nmoves: deal",
        MID_GAME_TABLE,
    ],
)
def test_record_is_the_same_as_in_english(text):
    record = format_record(parse_session(text))
    with use_language(ENGLISH):
        assert format_record(parse_session(text)) == record
    assert format_record(parse_session(record)) == record


@pytest.mark.parametrize(
    ("text", "untranslated_words"),
    [
        ("moves: KD-KC", "deal cards"),
        ("deal: 1, 2", ""),
        ("deal: 1\nmoves: KD-KC 7H-7S", ""),
        ("deal: 1\nmoves: KD>F", ""),
        ("deal: 1\n\nthanks\nKD-KC", "moves cards thanks"),
        ("deal: 1\nsuits: 4", "suits game variant deal cards moves"),
        ("game: quasar\ndeal: 1", "quasar montecarlo games"),
        ("game: Monte Carlo Standard\nvariant: Thirteens\ndeal: 1", ""),
        ("game: golf\ncards: AS AH", ""),
        (MID_GAME_TABLE.replace("KS", "QS"), ""),
        (f"game: freecell\nStock: --\n{MID_GAME_TABLE}", ""),
    ],
)
def test_error_is_translated_except_for_typed_words(text, untranslated_words):
    with pytest.raises(RecordError) as error_info:
        parse_session(text)
    assert re.findall(r"\b[a-z]{2,}\b", str(error_info.value)) == untranslated_words.split()


def test_error_is_translated_when_it_is_shown():
    with use_language(ENGLISH), pytest.raises(RecordError) as error_info:
        parse_session("deal: 1\ndeal: 2")
    cause = pseudolocalize("'{key}' is given twice").format(key="deal")
    expected = pseudolocalize("line {line}: {cause}").format(line=2, cause=cause)
    assert str(error_info.value) == expected
