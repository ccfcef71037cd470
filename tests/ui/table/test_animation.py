"""Card animation and window layout."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import STANDARD, VARIANTS
from montecarlo.ui.table.table import Table
from montecarlo.ui.table.window_layout import WindowLayout
from tests.support import parse_session, play_random_moves

SIZE = (1280, 900)
SIZES = [(600, 600), (800, 600), (768, 1200), (1280, 900), (1920, 1080), (3840, 2160), (3440, 700)]
TIMES = [step / 100 for step in range(71)]


def make_consolidating_table(deal_number, duration_scale=1):
    """Return a table with all pairs removed, on which any legal `DEAL` was played at time 0."""
    session = play_random_moves(STANDARD, deal_number, 0)
    while len(moves := session.get_legal_moves()) > (DEAL in moves):
        session.play_move(moves[0])
    table = Table(session, SIZE, duration_scale)
    if moves:
        table.play_move(DEAL, 0)
    return table


@given(st.integers(1, 10_000))
def test_consolidation_keeps_rows_and_spacing_and_ends_in_700_ms(number):
    table = make_consolidating_table(number)
    rows = {pile_box.y for pile_box in table.card_layout.pile_boxes[:25]}
    assert table.animator.end_time <= 0.7
    for time in TIMES:
        sliding = [
            transform
            for transform in table.animator.get_transforms(time).values()
            if transform.track_offset is not None
        ]
        assert {transform.y for transform in sliding} <= rows
        assert all(
            b - a > 0.999
            for a, b in pairwise(sorted(transform.track_offset for transform in sliding))
        )


def test_a_card_that_changes_row_leaves_on_the_left_and_enters_above_on_the_right():
    card_layout = WindowLayout(STANDARD.slots, SIZE).card_layout
    entering, leaving = card_layout.get_track_points(4.9)
    assert leaving[0] < card_layout.pile_boxes[5].x
    assert leaving[1] == card_layout.pile_boxes[5].y
    assert entering[0] > card_layout.pile_boxes[4].x
    assert entering[1] == card_layout.pile_boxes[4].y


def test_undo_runs_the_consolidation_backwards():
    table = make_consolidating_table(1)
    duration = table.animator.end_time
    forward_frames = {
        time: table.animator.get_transforms(time) for time in TIMES if time < duration
    }
    table.seek_to(table.session.cursor - 1, 10)
    for time, transforms in forward_frames.items():
        for card, transform in table.animator.get_transforms(10 + duration - time).items():
            if transform.track_offset is None or abs(transform.track_offset % 1 - 0.5) > 0.01:
                assert transform[:3] == pytest.approx(transforms[card][:3], abs=1e-3)


def test_speed_setting_shortens_or_disables_animation():
    normal, fast, none = (
        make_consolidating_table(1, duration_scale).animator.end_time
        for duration_scale in (1, 0.5, 0)
    )
    assert (fast, none) == (pytest.approx(normal / 2), 0)


def test_a_miss_in_memory_is_shown_even_with_no_animation():
    table = Table(parse_session("game: memory\ndeal: 1"), SIZE, 0)
    first, second = (pile.top for pile in table.position.piles[:2])
    for card in (first, second):
        table.play_move(next(iter(table.legal_moves.get_card_moves(card))), 0)
    assert [table.animator.get_transform(second, time).face for time in (1, 3)] == [1, 0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_opening_deal_takes_under_700_ms(game):
    table = Table(play_random_moves(game, 1, 0), SIZE, 1)
    table.animate_deal(0)
    assert table.animator.end_time < 0.7


def test_cards_are_at_least_155_pixels_tall_at_1280_by_900():
    assert WindowLayout(STANDARD.slots, SIZE).card_layout.card_pixels[1] >= 155


@pytest.mark.parametrize("size", SIZES)
def test_cards_and_controls_share_the_window_without_overlapping(size):
    for game in GAMES.values():
        layout = WindowLayout(game.slots, size)
        parts = (layout.header, layout.toolbar, layout.frame)
        for box in (*parts, *layout.card_layout.pile_boxes):
            assert layout.window.get_overlap_area(box) == pytest.approx(box.w * box.h), game.id
        assert not any(a.get_overlap_area(b) for a, b in combinations(parts, 2)), game.id
        if game in VARIANTS:
            assert not any(
                a.get_overlap_area(b) for a, b in combinations(layout.card_layout.pile_boxes, 2)
            )
