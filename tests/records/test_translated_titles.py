"""Records whose title names their game in another language."""

from contextlib import suppress

import pytest

from montecarlo.engine.notation import RecordError
from montecarlo.games import GAMES
from montecarlo.i18n import LANGUAGES, use_language
from tests.support import parse_session


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Косынка\ndeal: 617", "klondike"),
        ("Косынка deal 5", "klondike"),
        ("Carta Blanca\ndeal: 617", "freecell"),
        ("フリーセル\ndeal: 617", "freecell"),
        ("Dame la carta blanca, por favor\ndeal: 617", "monte-carlo"),
        ("Solitaire\ndeal: 617", "monte-carlo"),
    ],
)
def test_translated_title_names_the_game(text, expected):
    assert parse_session(text).game.base_id == expected


@pytest.mark.thorough
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_displayed_title_opens_its_own_variant_or_is_refused(language):
    opened_count = 0
    for game in GAMES.values():
        with use_language(language):
            title = game.title
        with suppress(RecordError):
            assert parse_session(f"{title}\ndeal: 617").game == game, title
            opened_count += 1
    assert opened_count > len(GAMES) / 2
