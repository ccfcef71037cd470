"""`languages`, `--language` and `games --search`, run as subprocesses."""

import json
import os

import pytest

from tests.support import run_cli

RECORD = "game: monte-carlo\ndeal: 3"


def run_json(*arguments, **options):
    process = run_cli(*arguments, "--json", **options)
    assert process.returncode == 0, process.stderr
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_languages_lists_each_code_with_its_own_name():
    rows = run_json("languages")
    assert len(rows) == 13
    assert {"code": "pt_BR", "name": "Português (Brasil)"} in rows


def test_hint_is_in_english_unless_a_language_is_given():
    environment = os.environ | {"LANGUAGE": "ru", "LANG": "ru_RU.UTF-8"}
    english = run_json("hint", "--deals", "1-2", env=environment)
    russian = run_json("hint", "--deals", "1-2", "--jobs", "2", "--language", "RU")
    for english_row, russian_row in zip(english, russian, strict=True):
        assert "Take" in english_row["reason"]
        assert "Take" not in russian_row["reason"]
        assert russian_row | {"reason": ""} == english_row | {"reason": ""}


@pytest.mark.thorough
def test_review_translates_only_its_sentences():
    (game,) = run_json("autoplay", "-", input=RECORD)
    record = f"{RECORD}\nmoves: {' '.join(game['moves'][:12])}"
    (english,) = run_json("review", "-", input=record)
    (japanese,) = run_json("review", "-", "--language", "ja", input=record)
    assert japanese["summary"] != english["summary"]
    for review in (english, japanese):
        for row in (review, *review["moves"]):
            row["summary"] = row["reason"] = None
    assert japanese == english


def test_unknown_language_is_refused_with_the_choices():
    process = run_cli("hint", "--deals", "1", "--language", "sv")
    assert process.returncode == 2
    assert "no language 'sv'" in process.stderr
    assert "zh_CN" in process.stderr


def test_games_search_prints_the_best_match_first():
    rows = run_json("games", "--search", "Carta Blanca")
    assert [(row["game"], row["name"]) for row in rows] == [("freecell", "FreeCell")]
