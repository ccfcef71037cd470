"""The language changes the text of hints and reviews, and nothing else."""

import re
from random import Random

import pytest

from montecarlo import analysis
from montecarlo.analysis import run_to_completion
from montecarlo.engine.card_text import parse_cards
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.i18n import ENGLISH, use_language
from tools.translations import pseudo

pytestmark = pytest.mark.usefixtures("pseudo_language")


@pytest.fixture(autouse=True)
def reverse_word_order(monkeypatch):
    """Also reverse each message, so that its fields are not in their English order."""
    pseudolocalize = pseudo.pseudolocalize
    monkeypatch.setattr(
        pseudo, "pseudolocalize", lambda text: " ".join(pseudolocalize(text).split(" ")[::-1])
    )


def parametrize_games(default_ids, thorough_ids):
    thorough = [pytest.param(game_id, marks=pytest.mark.thorough) for game_id in thorough_ids]
    return pytest.mark.parametrize("game_id", [*default_ids, *thorough])


def start_session(game_id):
    game = GAMES[game_id]
    return Session(game, game.make_numbered_deal(1))


def find_hint(session):
    task = analysis.find_hint(session.game, session.position, session.positions[:-1])
    return run_to_completion(task)


def run_review(session):
    review = analysis.review_game(session.game, session.positions, session.moves)
    run_to_completion(review.evaluate_turns())
    return review


def assert_translated(text, english_text):
    assert text
    assert not re.search("[a-z]", text), text
    assert sorted(parse_cards(text)) == sorted(parse_cards(english_text))


@parametrize_games(
    ["golf", "carlton/short", "memory"],
    [
        "monte-carlo",
        "monte-carlo/no-consolidation",
        "monte-carlo/simple",
        "klondike/draw-three",
        "freecell",
        "spider/one-suit",
        "pyramid/relaxed",
        "accordion",
        "mahjong/mound",
        "joker",
    ],
)
def test_hints_differ_only_in_text(game_id):
    session, english_session = start_session(game_id), start_session(game_id)
    english_hints = []
    with use_language(ENGLISH):
        while len(english_hints) < 12 and (hint := find_hint(english_session)).move:
            english_hints.append(hint)
            english_session.play_move(hint.move)
    assert english_hints
    for english_hint in english_hints:
        hint = find_hint(session)
        assert hint._replace(reason="") == english_hint._replace(reason="")
        assert_translated(hint.reason, english_hint.reason)
        session.play_move(hint.move)


@parametrize_games(["klondike/draw-three"], ["freecell"])
def test_a_cached_plan_is_explained_in_the_current_language(game_id):
    session = start_session(game_id)
    with use_language(ENGLISH):
        english_hint = find_hint(session)
    assert_translated(find_hint(session).reason, english_hint.reason)


@parametrize_games(["klondike/draw-three"], ["monte-carlo", "pyramid/relaxed", "tripeaks"])
def test_reviews_differ_only_in_text(game_id):
    session, rng = start_session(game_id), Random(1)
    while session.cursor < 25 and (moves := session.game.get_legal_moves(session.position)):
        session.play_move(rng.choice(moves))
    with use_language(ENGLISH):
        english_review = run_review(session)
        english_narrative = english_review.get_summary().narrative
    assert_translated(english_review.get_summary().narrative, english_narrative)

    turns = run_review(session).turns
    assert any(turn.reason for turn in turns)
    for turn, english_turn in zip(turns, english_review.turns, strict=True):
        assert turn._replace(reason=None) == english_turn._replace(reason=None)
        if english_reason := english_turn.reason:
            assert (turn.reason.cause, turn.reason.cards) == (
                english_reason.cause,
                english_reason.cards,
            )
            assert_translated(turn.reason.text, english_reason.text)


def test_descriptions_of_grades_follow_the_language():
    for game in GAMES.values():
        with use_language(ENGLISH):
            english_descriptions = analysis.describe_difficulties(game)
        for difficulty, text in analysis.describe_difficulties(game).items():
            assert_translated(text, english_descriptions[difficulty])
