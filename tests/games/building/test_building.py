"""The rules specific to each building game."""

import pytest

from montecarlo.engine.cards import ACE
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tests.games.helpers import (
    format_pile,
    format_top_cards,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    make_stacked_session,
    parse_cards,
    play_notation,
)


def make_numbered_session(game_id, number=1):
    return Session(GAMES[game_id], GAMES[game_id].make_numbered_deal(number))


def split_names(text):
    return text.split()


def format_foundation(top_rank, suit):
    """Return the cards of `suit` from the ace up to `top_rank`, as text."""
    return " ".join(letter + suit for letter in "A23456789TJQK"[:top_rank])


def make_two_deck_session(game_id, piles):
    """Like `make_session_with_piles`, but a card without a copy number is copy 1."""
    numbered_piles = {
        index: " ".join(token + ".1" * (len(token) == 2) for token in text.split())
        for index, text in piles.items()
    }
    return make_session_with_piles(game_id, numbered_piles)


@pytest.mark.parametrize(
    ("game_id", "heights", "unseen_count"),
    [
        ("klondike", [1, 2, 3, 4, 5, 6, 7, 24, 0, 0, 0, 0, 0], 45),
        ("freecell", [7] * 4 + [6] * 4 + [0] * 8, 0),
        ("spider", [6] * 4 + [5] * 6 + [50] + [0] * 8, 94),
        ("streets", [4] * 8 + [72] + [0] * 9, 72),
        ("fours", [4] * 7 + [24] + [0] * 5, 24),
        ("six-by-six", [6] * 6 + [16] + [0] * 4, 16),
        ("carlton/short", [4, 3, 2, 1, 26, 0, 0, 0, 0], 26),
        ("carlton/full", [4, 3, 2, 1, 42, 0, 0, 0, 0], 42),
        ("well/short", [1] * 5 + [31, 0], 31),
        ("well/full", [1] * 5 + [47, 0], 47),
        ("street", [7] * 4 + [6] * 4 + [0] * 4, 0),
        ("kings", [12] * 8 + [1] * 8, 0),
        ("auld-lang-syne", [1] * 4 + [44] + [1] * 4, 44),
        ("interregnum", [1] * 16 + [0] * 8 + [88], 88),
        ("secret", [1] * 7 + [45] + [0] * 5, 45),
        ("picture-gallery", [1] * 32 + [64], 64),
    ],
)
def test_initial_pile_heights(game_id, heights, unseen_count):
    position = make_numbered_session(game_id).position
    assert [len(actual_pile.cards) for actual_pile in position.piles] == heights
    assert len(position.get_unseen_cards()) == unseen_count


class TestKlondike:
    STOCK, WASTE, FOUNDATION = 7, 8, 9

    def test_a_run_moves_in_part_or_whole_and_turns_up_what_it_hid(self):
        session = make_session_with_piles(
            "klondike", {0: "2C / 9H 8S 7D", 1: "TS", 2: "9D", 3: "TH"}
        )
        assert {"9H>2", "8S>3"} <= get_legal_move_texts(session)
        assert get_illegal_move_message(session, "9H>4") == "10♥ takes only 9♣ or 9♠"
        assert format_pile(play_notation(session, "9H>2"), 1) == "TS 9H 8S 7D"
        assert format_pile(session, 0) == "2C"

    def test_only_a_king_fills_any_empty_column(self):
        session = make_session_with_piles("klondike", {0: "2C / KH QS", 1: "5D"})
        assert get_legal_move_texts(session) == {f"KH>{column}" for column in range(3, 8)}
        assert get_illegal_move_message(session, "QS>3") == "This empty column takes only a king"

    def test_a_card_comes_back_from_a_foundation_but_not_to_another(self):
        session = make_session_with_piles(
            "klondike", {0: "3S", self.FOUNDATION: "AH 2H", self.FOUNDATION + 1: "AC"}
        )
        assert get_legal_move_texts(session) == {"2H>1"}
        assert get_illegal_move_message(session, "AC>12") == "That card is on a foundation already"

    def test_draw_three_recycles_in_order_without_limit(self):
        session = make_session_with_piles(
            "klondike/draw-three", {0: "5S", self.STOCK: "9C 8C 4H AC /"}
        )
        assert format_pile(play_notation(session, "deal"), self.WASTE) == "AC 4H 8C"
        assert get_illegal_move_message(session, "4H>1") == "4♥ is covered"
        play_notation(session, "deal deal")
        assert format_pile(session, self.STOCK) == "9C 8C 4H AC /"
        assert not session.position.get_unseen_cards()
        start = session.position
        assert play_notation(session, "deal " * 30).position == start

    def test_explanation_is_the_same_for_every_hidden_card(self):
        session = make_session_with_piles("klondike", {0: "4H / 9C", 1: "5S", self.STOCK: "4D /"})
        assert (
            get_illegal_move_message(session, "4H>2")
            == get_illegal_move_message(session, "4D>2")
            == "That card is not in view"
        )

    @pytest.mark.parametrize(("variant", "safe"), [("draw-one", "AC>10"), ("draw-three", "None")])
    def test_taking_from_the_waste_is_safe_only_if_it_regroups_nothing(self, variant, safe):
        session = make_session_with_piles(f"klondike/{variant}", {self.WASTE: "9C AC"})
        assert str(session.game.find_safe_move(session.position)) == safe

    def test_finishing_moves_require_a_seen_stock(self):
        foundations = {
            self.FOUNDATION + i: format_foundation(13 - 3 * (s == "D"), s)
            for i, s in enumerate("CSHD")
        }
        session = make_session_with_piles(
            "klondike/draw-one", foundations | {self.STOCK: "JD QD KD /"}
        )
        assert session.game.find_finishing_move(session.position) is None
        play_notation(session, "deal deal deal deal")
        while move := session.game.find_finishing_move(session.position):
            session.play_move(move)
        assert session.outcome is Outcome.WON


class TestFreeCell:
    CELL, FOUNDATION = 8, 12

    def test_deal_numbers_match_microsoft(self):
        columns = make_numbered_session("freecell", 617).position.piles[:8]
        assert tuple(column.cards[0] for column in columns) == parse_cards(
            "7D AD 5C 3S 5S 8C 2D AH"
        )

    @pytest.mark.parametrize(
        ("cell_count", "column_count", "capacity"),
        [(0, 0, 1), (3, 0, 4), (0, 1, 2), (1, 2, 8), (2, 1, 6)],
    )
    def test_run_length_is_limited_by_capacity(self, cell_count, column_count, capacity):
        run = split_names("JS TH 9S 8H 7S 6H 5S 4H 3S")
        fillers = iter(split_names("KC KS KH KD AC AS AH AD 2C 2S"))
        piles = {index: next(fillers) for index in range(2 + column_count, 12 - cell_count)}
        for length in (capacity, capacity + 1):
            base = "23456789TJQ"[length + 1] + "DC"[length % 2 == 0]
            session = make_session_with_piles(
                "freecell", piles | {0: " ".join(run[-length:]), 1: base}
            )
            assert (f"{run[-length]}>2" in get_legal_move_texts(session)) == (length == capacity)
        assert get_illegal_move_message(session, f"{run[-length]}>2").startswith(
            f"There is room to move only {capacity}"
        )

    def test_destination_column_adds_no_capacity(self):
        fillers = dict(enumerate(split_names("KC KS KH KD AC AS AH AD 2C 2S"), start=2))
        session = make_session_with_piles("freecell", fillers | {0: "9S 8H"})
        assert get_illegal_move_message(session, "9S>2") == "There is room to move only 1 card"

    def test_cells_hold_one_card_and_foundations_keep_theirs(self):
        session = make_session_with_piles(
            "freecell", {0: "9S 8H", 1: "2S", self.CELL: "KC", self.FOUNDATION: "AH"}
        )
        assert get_illegal_move_message(session, "8H>9") == "A free cell holds only one card"
        assert get_illegal_move_message(session, "9S>10") == "A free cell takes one card at a time"
        assert get_illegal_move_message(session, "AH>2") == "Cards never leave a foundation"

    @pytest.mark.parametrize(
        ("clubs", "spades", "diamonds", "safe"),
        [(3, 3, 2, True), (2, 4, 4, False), (4, 0, 4, False), (3, 3, 1, False)],
    )
    def test_a_five_is_safe_once_nothing_can_need_it(self, clubs, spades, diamonds, safe):
        foundations = map(format_foundation, (4, clubs, spades, diamonds), "HCSD", strict=False)
        session = make_session_with_piles(
            "freecell", dict(enumerate(foundations, self.FOUNDATION)) | {0: "5H"}
        )
        assert bool(session.game.find_safe_move(session.position)) == safe

    @pytest.mark.parametrize(("column", "first"), [("KD QD", "QD>16"), ("QD KD", "None")])
    def test_finishing_move_requires_a_forced_win(self, column, first):
        foundations = dict(
            enumerate(
                map(format_foundation, (12, 13, 13, 11), "CSHD", strict=False), self.FOUNDATION
            )
        )
        session = make_session_with_piles("freecell", foundations | {0: column, 1: "KC"})
        assert str(session.game.find_finishing_move(session.position)) == first


class TestSpider:
    STOCK = 10
    KING_TO_TWO = " ".join(reversed(format_foundation(13, "S").split()[1:]))

    @pytest.mark.parametrize(
        ("variant", "suits"), [("one-suit", "S"), ("two-suits", "SH"), ("four-suits", "CSHD")]
    )
    def test_deck_suits(self, variant, suits):
        aces = [card.suit for card in GAMES[f"spider/{variant}"].deck if card.rank == ACE]
        assert sorted(aces) == sorted(suits * (8 // len(suits)))

    def test_any_suit_builds_but_only_one_suit_moves(self):
        session = make_two_deck_session("spider/two-suits", {0: "9S 8H", 1: "TH", 2: "9H"})
        assert (
            get_illegal_move_message(session, "9S>2")
            == "Only a descending run of one suit moves together"
        )
        assert get_illegal_move_message(session, "8H>2") == "10♥ takes only a card one rank lower"
        assert format_pile(play_notation(session, "8H>3 9H>2"), 1) == "TH 9H 8H"

    @pytest.mark.parametrize(("ace", "score"), [("AS", 13), ("AH", 0)])
    def test_complete_run_is_removed_and_reveals_the_next_card(self, ace, score):
        session = make_two_deck_session("spider/two-suits", {0: f"5H / {self.KING_TO_TWO}", 1: ace})
        assert play_notation(session, f"{ace}>1").score == score
        assert (format_pile(session, 0) == "5H") == bool(score)

    def test_a_deal_waits_for_full_columns_and_may_complete_a_run(self):
        piles = {index: f"{index + 1}H" for index in range(1, 9)}
        piles |= {0: self.KING_TO_TWO, 1: "KH QH", self.STOCK: "AS /"}
        session = make_two_deck_session("spider/two-suits", piles)
        assert get_illegal_move_message(session, "deal") == "Fill every column before you deal"
        assert play_notation(session, "QH>10 deal").score == 13

    def test_too_few_cards_to_fill_the_columns_do_not_stop_a_deal(self):
        assert (
            DEAL
            in make_two_deck_session("spider", {0: "KS QS", self.STOCK: "AS /"}).get_legal_moves()
        )


def test_streets_moves_alternating_runs_and_has_one_pass():
    session = make_two_deck_session("streets", {0: "2C 9H 8S", 1: "TC", 8: "4D /"})
    assert {"9H.1>2", "9H.1>3"} <= get_legal_move_texts(session)
    assert get_illegal_move_message(play_notation(session, "deal"), "deal") == "The stock is empty"


def test_duplicate_card_is_safe_only_when_both_copies_have_a_foundation():
    foundations = {10: "AH", 11: "AD", 12: "AD.2", 0: "2H"}
    one_foundation, two_foundations = (
        make_two_deck_session("streets", foundations | extra_piles)
        for extra_piles in ({}, {13: "AH.2"})
    )
    assert not one_foundation.game.find_safe_move(one_foundation.position)
    assert two_foundations.game.find_safe_move(two_foundations.position)


@pytest.mark.parametrize("game_id", ["fours", "six-by-six"])
def test_building_in_any_suit_moves_runs_of_one_suit(game_id):
    session = make_session_with_piles(game_id, {0: "9H 8H", 1: "TD", 2: "9S 8D"})
    assert "9H>2" in get_legal_move_texts(session)
    assert (
        get_illegal_move_message(session, "9S>2")
        == "Only a descending run of one suit moves together"
    )


def test_six_by_six_turns_its_stock_onto_the_first_column():
    session = play_notation(
        make_session_with_piles("six-by-six", {0: "2C", 1: "5H", 6: "QD KH /"}), "deal"
    )
    assert (format_pile(session, 0), format_pile(session, 1)) == ("2C KH", "5H")


def test_carlton_deals_to_empty_columns_and_ends_on_a_short_row():
    session = play_notation(
        make_session_with_piles("carlton/short", {1: "KC", 4: "QD 7H /"}), "deal"
    )
    assert format_top_cards(session, 5) == "7H QD -- -- --"


@pytest.mark.parametrize(("variant", "follows"), [("short", True), ("full", False)])
def test_the_six_follows_the_ace_in_a_short_deck(variant, follows):
    session = make_session_with_piles(f"carlton/{variant}", {0: "6H", 1: "AS", 5: "AH"})
    assert (
        ("6H>6" in get_legal_move_texts(session))
        == ("AS>1" in get_legal_move_texts(session))
        == follows
    )


class TestWell:
    def test_ranks_wrap_in_the_well_and_on_the_sides(self):
        session = make_session_with_piles(
            "well/short", {0: "AS", 1: "KD", 2: "6H", 3: "AD", 4: "KH"}
        )
        assert get_legal_move_texts(session) == {"AS>5", "KD>1", "AS>3"}

    def test_only_the_waste_fills_a_side_and_cards_move_singly(self):
        session = make_session_with_piles("well/full", {0: "9S 8H", 1: "TH", 4: "2C", 6: "5D"})
        assert get_legal_move_texts(session) == {"5D>3", "5D>4", "deal"}
        assert (
            get_illegal_move_message(session, "8H>3")
            == "Only the waste's top card may fill an empty pile"
        )

    @pytest.mark.parametrize(("variant", "deals"), [("short", 31), ("full", 3 * 47 + 2)])
    def test_pass_limit(self, variant, deals):
        assert (
            DEAL
            not in play_notation(
                make_numbered_session(f"well/{variant}"), "deal " * deals
            ).get_legal_moves()
        )


def test_street_builds_both_ways_without_wrapping():
    piles = dict(enumerate(split_names("5H 6C 4H KS AD 9C JC JD")))
    moves = get_legal_move_texts(make_session_with_piles("street", piles))
    assert {move for move in moves if move[:2] != "AD"} == {"5H>2", "5H>3", "6C>1", "4H>1"}
    assert (
        get_illegal_move_message(make_session_with_piles("street", piles), "AD>4")
        == "K♠ takes only a card one rank lower"
    )


@pytest.mark.parametrize(("variant", "down"), [("up-or-down", True), ("up-only", False)])
def test_kings_builds_in_any_suit(variant, down):
    moves = get_legal_move_texts(
        make_two_deck_session(f"kings/{variant}", {0: "2H", 1: "3S", 8: "AC"})
    )
    assert {"2H.1>9", "3S.1>1", "3S.1>3"} <= moves
    assert ("2H.1>2" in moves) == down


class TestTroika:
    def test_the_aces_leave_their_piles_short(self):
        session = make_stacked_session("troika", "AC AS 2C")
        assert [len(actual_pile.cards) for actual_pile in session.position.piles[:3]] == [2, 2, 3]
        assert session.score == 4

    def test_equal_ranks_stack_three_high_and_empty_piles_stay_empty(self):
        session = make_session_with_piles("troika", {0: "2C 3C 9H", 1: "9S", 2: "TD"})
        assert get_legal_move_texts(session) == {"9H>2"}
        assert get_illegal_move_message(session, "9S>1") == "A pile holds at most three cards"
        assert get_illegal_move_message(session, "9S>4") == "Nothing can go on this empty pile"


class TestJoker:
    RESERVE = 6

    @pytest.mark.parametrize(
        ("reserve", "fitting"), [("", "QS"), ("JK.1", "QS JD"), ("JK.1 JK.2", "QS JD TC")]
    )
    def test_each_joker_stands_for_one_card(self, reserve, fitting):
        piles = dict(enumerate(split_names("KH QS JD TC JS TH"))) | {self.RESERVE: reserve}
        moves = get_legal_move_texts(make_session_with_piles("joker", piles))
        assert {move[:2] for move in moves if move.endswith(">1")} == set(fitting.split())

    def test_a_joker_is_laid_beneath_and_comes_back(self):
        session = play_notation(
            make_session_with_piles("joker", {0: "KH", 1: "JD", self.RESERVE: "JK.1"}), "JD>1"
        )
        assert (format_pile(session, 0), format_pile(session, self.RESERVE)) == ("KH JK JD", "")
        play_notation(session, "JD>3")
        assert (format_pile(session, 0), format_pile(session, self.RESERVE)) == ("KH", "JK")

    def test_a_move_cannot_use_the_joker_that_it_frees(self):
        session = make_session_with_piles("joker", {0: "KH", 1: "JK.1 JD"})
        assert get_illegal_move_message(session, "JD>1") == "That needs a joker in the reserve"

    def test_jokers_dealt_on_top_start_in_the_reserve(self):
        game = GAMES["joker"]
        assert len(game.deal_cards(game.deck).piles[self.RESERVE].cards) == 2


def test_auld_lang_syne_builds_only_foundations_in_any_suit():
    session = make_session_with_piles("auld-lang-syne", {0: "2H", 1: "3S", 5: "AC"})
    assert get_legal_move_texts(session) == {"2H>6"}
    assert get_illegal_move_message(session, "2H>2") == "Cards move only to the foundations"


class TestInterregnum:
    def test_the_first_row_is_the_index_and_ranks_wrap(self):
        session = make_stacked_session(
            "interregnum", "KH.1 5C.1 5C.2 5S.1 5S.2 5H.1 5H.2 5D.1 AS.1"
        )
        assert "AS.1>17" in get_legal_move_texts(session)
        assert get_illegal_move_message(session, "KH.1>18") == "An index card never moves"

    def test_a_foundation_ends_below_its_index(self):
        indexes = {8 + i: card for i, card in enumerate(split_names("KH 5H 6H 7H 8H 9H TH JH"))}
        session = make_two_deck_session(
            "interregnum", indexes | {0: "KS", 16: format_foundation(12, "C")}
        )
        assert not get_legal_move_texts(session)


def test_secret_turned_card_moves_once_to_any_column():
    session = play_notation(
        make_session_with_piles("secret", {0: "2H", 1: "AS", 7: "3C KD /"}), "deal"
    )
    assert {f"KD>{column}" for column in range(1, 8)} | {"AS>10"} <= get_legal_move_texts(session)
    assert get_illegal_move_message(session, "deal") == "Place the turned card first"
    assert (
        get_illegal_move_message(play_notation(session, "KD>1"), "KD>3")
        == "Only the card just turned may go on a column"
    )
