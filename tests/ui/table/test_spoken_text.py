"""The screen reader's text for cards, piles and moves is wholly translated."""

import re

import pytest

from montecarlo.engine.card_text import spell_out_cards
from montecarlo.engine.cards import DECK, JOKER, TILES
from montecarlo.games import GAMES
from montecarlo.i18n import ENGLISH, use_language
from montecarlo.ui.table import formatting
from montecarlo.ui.table.examples import get_examples

pytestmark = pytest.mark.usefixtures("pseudo_language")


def find_english_words(texts):
    return re.findall("[A-Za-z]{2,}", " ".join(texts))


def test_card_names_are_translated_and_distinct():
    names = [card.name for card in (*DECK, JOKER, *TILES)]
    assert len(set(names)) == len(names)
    assert not find_english_words([*names, spell_out_cards("6♣ 6♦, 6♣ 7♦")])


def test_pile_names_are_translated_and_distinct():
    for game in {game.base_id: game for game in GAMES.values()}.values():
        names = [formatting.format_pile_name(game, index) for index in range(len(game.slots))]
        assert not find_english_words(names), game.id
        assert game.has_tiles or len(set(names)) == len(names), game.id


@pytest.mark.parametrize("game_id", ["monte-carlo", "klondike", "memory", "mahjong"])
def test_move_results_are_translated(game_id):
    game = GAMES[game_id]
    position = game.deal_cards(game.make_numbered_deal(1).cards)
    texts = [
        formatting.describe_move_result(game, [position, *game.iter_steps(position, move)], move)
        for move in game.get_legal_moves(position)[:5]
    ]
    assert texts
    assert not find_english_words(texts)


def test_cached_captions_follow_the_language():
    with use_language(ENGLISH):
        assert find_english_words(example.caption for example in get_examples(GAMES["golf"]))
    assert not find_english_words(example.caption for example in get_examples(GAMES["golf"]))


def test_sentence_keeps_a_full_width_ending():
    assert formatting.format_sentence("勝ちです。") == "勝ちです。"
