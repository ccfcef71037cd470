from montecarlo.cli.autoplay import find_next_hint_move
from montecarlo.engine.deals import Deal
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tests.games.helpers import play_notation


def test_memory_remembers_only_what_was_shown():
    session = play_notation(Session(GAMES["memory"], Deal(GAMES["memory"].deck)), "5H 9D")
    assert str(find_next_hint_move(session)) == "AC"
    assert str(find_next_hint_move(play_notation(session, "5C"))) == "5H"
    assert str(find_next_hint_move(play_notation(session, "5H 9S 2C"))) == "9S"
