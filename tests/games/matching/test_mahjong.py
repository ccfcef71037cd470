from collections import Counter
from itertools import combinations

import pytest

from montecarlo.engine.deals import MAX_DEAL_NUMBER
from montecarlo.engine.game import Outcome, apply_move
from montecarlo.engine.position import SHUFFLE, Move
from montecarlo.engine.session import Session
from montecarlo.games import GAMES, get_variants
from montecarlo.games.matching.mahjong_layouts import MOUND, TERRACE, TURTLE
from montecarlo.records.format import format_record
from tests.games.helpers import (
    format_pile,
    get_illegal_move_message,
    get_legal_move_texts,
    make_session_with_piles,
    play_notation,
    play_to_end,
)
from tests.support import parse_session, play_random_moves


def make_turtle_session(tiles):
    """Return a Turtle session with only `tiles`, keyed by (x, y, layer)."""
    return make_session_with_piles(
        "mahjong", {TURTLE.index(location): tile for location, tile in tiles.items()}
    )


@pytest.mark.parametrize(
    ("variant", "layer_sizes", "free_count", "hidden_count"),
    [
        ("turtle", [87, 36, 16, 4, 1], 35, 56),
        ("terrace", [60, 32, 12], 24, 44),
        ("mound", [32, 12, 8], 16, 20),
    ],
)
def test_layout_tile_counts(variant, layer_sizes, free_count, hidden_count):
    game = GAMES[f"mahjong/{variant}"]
    position = game.deal_cards(game.make_numbered_deal(1).cards)
    assert [
        sum(location.z == z for location in set(game.locations)) for z in range(len(layer_sizes))
    ] == layer_sizes
    assert (len(game.get_available_cards(position)), len(position.get_unseen_cards())) == (
        free_count,
        hidden_count,
    )
    assert set(Counter(map(game.get_match_key, game.deck)).values()) == {4}


@pytest.mark.parametrize("locations", [TURTLE, TERRACE, MOUND])
def test_a_tile_is_drawn_after_those_whose_edges_it_hides(locations):
    for earlier, later in combinations(locations, 2):
        assert later.z >= earlier.z
        assert not later.is_adjacent(earlier, -1)
        assert later.z > earlier.z or later.y != earlier.y - 2 or abs(later.x - earlier.x) >= 2


def test_any_flowers_or_seasons_match_but_winds_must_be_identical():
    tiles = ["1F", "3F", "1N", "4N", "1W", "2W", "1B", "1O"]
    session = make_turtle_session({(8, 2 * row, 0): tile for row, tile in enumerate(tiles)})
    assert get_legal_move_texts(session) == {"1F-3F", "1N-4N"}
    assert (
        get_illegal_move_message(session, "1F-1N")
        == "These tiles don't match: plum flower and spring season"
    )


def test_a_tile_needs_an_open_side_before_the_move():
    session = make_turtle_session({(2, 0, 0): "1B.1", (4, 0, 0): "1B.2", (6, 0, 0): "2B.1"})
    assert get_illegal_move_message(session, "1B.1-1B.2") == "That tile is shut in on both sides"
    assert session.outcome is Outcome.LOST


def test_turtle_head_blocks_two_rows_and_top_tile_covers_four():
    rows = {(2, 6, 0): "1F", (4, 6, 0): "1W", (2, 8, 0): "2F", (4, 8, 0): "2W"}
    assert get_legal_move_texts(make_turtle_session(rows)) == {"1F-2F"}
    assert not get_legal_move_texts(make_turtle_session(rows | {(0, 7, 0): "3F"}))
    for location in [location for location in TURTLE if location.z == 3]:
        session = make_turtle_session({location: "1F", (13, 7, 4): "2F"})
        assert get_illegal_move_message(session, "1F-2F") == "Another tile lies on that one"


def test_hidden_tile_is_revealed_when_uncovered():
    session = make_turtle_session({(8, 2, 0): "5B.1 /", (8, 2, 1): "1F", (2, 0, 0): "2F"})
    assert format_pile(play_notation(session, "1F-2F"), TURTLE.index((8, 2, 0))) == "5B"


@pytest.mark.parametrize("game", get_variants("mahjong"), ids=lambda game: game.id)
def test_every_numbered_deal_can_be_won(game):
    for number in (*range(1, 20), MAX_DEAL_NUMBER):
        session = Session(game, game.make_numbered_deal(number))
        tiles = [session.deal.cards[index] for index in game.generate_winnable_layout(number)]
        for pair in zip(tiles[::2], tiles[1::2], strict=True):
            session.play_move(Move(pair))
        assert session.outcome is Outcome.WON


def test_a_deal_number_always_gives_the_same_tiles():
    assert (
        " ".join(map(str, GAMES["mahjong"].make_numbered_deal(1).cards[:8]))
        == "7M 7B 2M 3G 6O 7O 5O 4M"
    )


def make_lost_sessions(game, numbers):
    sessions = (play_random_moves(game, number, 100) for number in numbers)
    return [session for session in sessions if session.outcome is Outcome.LOST]


def is_winnable(game, position):
    moves = game.get_legal_moves(position)
    return game.is_won(position) or any(
        is_winnable(game, apply_move(game, position, move)) for move in moves
    )


def test_shuffle_keeps_tiles_and_locations_and_is_winnable():
    game = GAMES["mahjong/mound"]
    lost_sessions = [
        candidate
        for candidate in make_lost_sessions(game, range(1, 150))
        if game.get_reshuffle_move(candidate.position)
    ]
    assert len(lost_sessions) > 5
    for session in lost_sessions:
        before = session.position
        session.play_move(SHUFFLE)
        assert game.get_occupied_indices(session.position) == game.get_occupied_indices(before)
        assert sorted(session.position.cards) == sorted(before.cards)
        assert len(session.position.get_unseen_cards()) == len(before.get_unseen_cards())
        assert is_winnable(game, session.position)


def test_shuffle_is_reproducible_from_a_record():
    session = make_lost_sessions(GAMES["mahjong/turtle"], range(1, 9))[0]
    session.play_move(SHUFFLE)
    assert " ".join(map(str, session.position.cards[:5])) == "4W 3O 3M 2B 4M"
    record = format_record(play_to_end(session))
    assert "shuffle" in record
    assert parse_session(record) == session


def test_no_shuffle_is_offered_while_a_pair_is_free_or_where_it_cannot_help():
    playable_session = make_turtle_session({(2, 0, 0): "1B.1", (8, 0, 0): "1B.2"})
    stacked_session = make_turtle_session({(8, 2, 0): "5B.1 /", (8, 2, 1): "5B.2"})
    for session in (
        playable_session,
        stacked_session,
        play_to_end(make_turtle_session({(2, 0, 0): "1F", (8, 0, 0): "2F"})),
    ):
        assert session.game.get_reshuffle_move(session.position) is None
        assert get_illegal_move_message(session, "shuffle").startswith(
            "A shuffle is only for a dead end"
        )


def test_only_a_free_tile_can_be_picked_up():
    session = make_turtle_session({(2, 0, 0): "1B.1", (4, 0, 0): "1B.2", (6, 0, 0): "2B.1"})
    position = session.position
    assert [session.game.can_pick_up(position, tile) for tile in position.cards] == [
        True,
        False,
        True,
    ]
