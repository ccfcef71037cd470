"""Finding a game by its name in any language."""

import pytest

from montecarlo.games import GAMES
from montecarlo.games.search import find_games, get_latest_variants
from montecarlo.i18n import LANGUAGES, use_language


def find_ids(query):
    return [game.base_id for game in find_games(query).matches]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Косынка", "klondike"),
        ("косынк", "klondike"),
        ("Касынка", "klondike"),
        ("Pasjans", "klondike"),
        ("Carta Blanca", "freecell"),
        ("Pyramide", "pyramid"),
        ("Pirámide", "pyramid"),
        ("piramide", "pyramid"),
        ("pajak", "spider"),
        ("ORUMCEK", "spider"),
        ("ふりーせる", "freecell"),
        ("ﾌﾘｰｾﾙ", "freecell"),
        ("空当接龙", "freecell"),
    ],
)
def test_name_in_another_language_finds_its_game_first(query, expected):
    assert find_ids(query)[0] == expected


@pytest.mark.thorough
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_displayed_name_finds_its_own_game_first(language):
    with use_language(language):
        for base_id in get_latest_variants([]):
            assert find_ids(str(GAMES[base_id].name))[0] == base_id


def test_part_of_a_name_prefers_the_current_language():
    assert "spider" not in find_ids("pa")
    with use_language("pl"):
        assert "spider" in find_ids("pa")
