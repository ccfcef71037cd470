import pytest

from montecarlo.engine.deals import Deal, parse_deal_number
from montecarlo.engine.notation import parse_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import IllegalMoveError, SessionStats
from montecarlo.games.monte_carlo import STANDARD
from tests.support import make_grid_position, parse_session


def test_a_new_move_replaces_those_that_could_be_redone():
    session = parse_session("deal: 1\nmoves: KD-KC QC-QD")
    session.undo_move()
    session.play_move(parse_move("7C-7H"))
    assert list(map(str, session.moves)) == ["KD-KC", "7C-7H"]
    assert not session.can_redo


def test_an_illegal_move_changes_nothing():
    session = parse_session("deal: 1")
    with pytest.raises(IllegalMoveError, match="no gaps"):
        session.play_move(DEAL)
    assert session == parse_session("deal: 1")


def test_redo_does_not_erase_an_undo():
    session = parse_session("deal: 1\nmoves: KD-KC")
    assert session.stats.is_unaided
    session.undo_move()
    session.undo_move()
    session.redo_move()
    assert session.stats.undos == 1


def test_stats_change_only_through_session_methods():
    session = parse_session("deal: 1")
    session.add_time(1.5)
    session.record_hint()
    session.record_solve()
    session.record_solve()
    with pytest.raises(AttributeError):
        session.stats.hints = 0
    with pytest.raises(AttributeError):
        session.stats = SessionStats()
    assert session.stats == SessionStats(seconds=1.5, hints=1, solves=2)


def test_restoring_an_earlier_cursor_counts_no_undo():
    session = parse_session("deal: 1\nmoves: KD-KC QC-QD")
    session.restore_state(1, SessionStats(seconds=7))
    assert (session.cursor, session.stats) == (1, SessionStats(seconds=7))


def test_restart_gives_the_same_cards():
    assert parse_session("deal: 99999\nmoves:").make_fresh_copy() == parse_session("deal: 99999")
    assert parse_session("deal: 1\nmoves: KD-KC deal").make_fresh_copy() == parse_session("deal: 1")


@pytest.mark.parametrize(
    ("number", "start"),
    [(1, "JD 2D 9H JC 5D"), (617, "7D AD 5C 3S 5S"), (13772194404679712594, "QC 8D AS 6S AD")],
)
def test_deal_number_gives_the_same_cards_on_every_python(number, start):
    assert " ".join(map(str, Deal.from_number(number).cards[:5])) == start


@pytest.mark.parametrize("text", ["0", "-1", "", "1.5", "1e3", "²", "1" + "0" * 20])
def test_invalid_deal_number_is_rejected(text):
    with pytest.raises(ValueError, match="whole number"):
        parse_deal_number(text)


def test_masking_keeps_the_grid_and_hides_the_stock_order():
    first, second = (
        make_grid_position(STANDARD, "7H 7C", stock) for stock in ("2H 3H 4H", "4H 2H 3H")
    )
    assert first != second
    assert first.mask_unseen_cards() == second.mask_unseen_cards()
    assert STANDARD.get_grid(first.mask_unseen_cards()) == STANDARD.get_grid(first)
