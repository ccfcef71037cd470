"""Aces and court cards have the language's letters wherever they are drawn."""

import pygame
import pytest

from montecarlo.engine.cards import DECK, Card
from montecarlo.i18n import LANGUAGES, use_language
from montecarlo.resources import ASSETS
from montecarlo.storage.settings import LOCAL_COURT_LETTERS, Settings
from montecarlo.ui.toolkit import court_letters, rendering
from montecarlo.ui.toolkit.canvas import clear_caches
from montecarlo.ui.toolkit.card_art import CardArt
from montecarlo.ui.toolkit.card_cache import CardCache
from montecarlo.ui.toolkit.controls import Message
from tools.art.deck.fronts import draw_front, draw_large_front

RUSSIAN_LETTERS = "\u0422 \u0412 \u0414 \u041a"


@pytest.mark.parametrize("language", LANGUAGES)
def test_deck_has_a_glyph_for_each_letter_of_each_language(language):
    with use_language(language):
        letters = str(LOCAL_COURT_LETTERS)
    assert court_letters.can_draw_letters(letters), "add the letters to COURT_GLYPHS"


@pytest.mark.parametrize("letters", ["A J Q Ω", "A J Q", "A K Q K", "AJQK", "A J Q KK", "T J Q K"])
def test_letters_that_cannot_be_drawn_fall_back_to_english(use_translations, letters):
    use_translations({"A J Q K": letters})
    with use_language("ru"):
        assert court_letters.get_court_letters(Settings()) == "A J Q K"


@pytest.mark.parametrize("directory", ["cards", "cards/large"])
def test_only_the_rank_of_aces_and_court_cards_is_replaced(directory):
    for card in DECK:
        source = (ASSETS / directory / f"{card}.svg").read_text("utf-8")
        result = court_letters.replace_svg_letter(source, str(card), "\u0422 V D R")
        assert (result != source) == (str(card)[0] in "AJQK")


def test_replaced_letter_is_where_the_generator_would_draw_it():
    result = court_letters.replace_svg_letter(draw_large_front("Q", "H"), "QH", "A V K R")
    assert result == draw_large_front("K", "H")
    result = court_letters.replace_svg_letter(draw_front("Q", "D"), "QD", "A V D R")
    assert "M20 38H31L53 65H41Z" not in result  # The tail of the Q, in either corner.


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", ["monte-carlo", "pyramid", "clock-fan/with-kings"])
def test_window_draws_no_english_letter(open_window, use_translations, monkeypatch, game_id):
    use_translations({"A J Q K": RUSSIAN_LETTERS})
    driver = open_window(f"game: {game_id}\ndeal: 1", language="ru", speed="none")
    drawn_texts, render_text = set(), rendering.render_text
    clear_caches()
    monkeypatch.setattr(
        rendering,
        "render_text",
        lambda text, *style: drawn_texts.add(text) or render_text(text, *style),
    )
    driver.app.services.messages.show_notice(Message(body="Q♠"))
    driver.resize_window(driver.screen.size)
    assert "Д" in drawn_texts
    assert not drawn_texts & set("AJQK")
    assert "Q♠" in driver.get_visible_text()


def test_setting_is_offered_only_where_the_letters_differ(open_window, use_translations):
    use_translations({"A J Q K": RUSSIAN_LETTERS})
    driver = open_window(speed="none")

    def render_queen():
        driver.wait_until_idle()
        surface = driver.window.scene._card_art.get_surface(Card(12, "H"), face_up=True)
        return pygame.image.tobytes(surface, "RGBA")

    english_queen = render_queen()
    driver.press_keys("Ctrl+,")
    assert "Letters on cards" not in driver.get_visible_text()
    driver.click_targets("page: language", "Русский", "page: cards")
    assert render_queen() != english_queen
    driver.click_targets("Letters on cards: A J Q K")
    assert render_queen() == english_queen


def test_disk_cache_does_not_serve_another_languages_letters(tmp_path, use_translations):

    use_translations({"A J Q K": RUSSIAN_LETTERS})
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    images = set()
    for language in ("en", "ru"):
        with use_language(language):
            art = CardArt(CardCache(tmp_path / "cards"))
            art.set_style_and_size(Settings(), (50, 70))
            images.add(pygame.image.tobytes(art.get_surface(Card(12, "H"), face_up=True), "RGBA"))
            art.save_to_cache([Card(12, "H")])
    assert len(images) == 2
