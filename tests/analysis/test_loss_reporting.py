"""A loss is announced only with a proof, and an inconclusive search is reported as such."""

import json
from functools import cache
from pathlib import Path

import pytest

from montecarlo import analysis
from montecarlo.analysis import Hint, SearchStatus, Solvability, run_to_completion
from montecarlo.analysis.masking import PositionMasker
from montecarlo.analysis.search.generic import GenericAnalyzer, hint_text
from montecarlo.cli.autoplay import play_hinted_moves
from montecarlo.cli.hint import get_hint
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tests.games.helpers import make_session_with_piles, play_notation
from tests.support import parse_session, run_cli
from tools.stress import verify_losses

INCONCLUSIVE_PATH = Path(__file__).with_name("spider-inconclusive.patience")


def make_session(game_id, deal_number):
    return Session(GAMES[game_id], GAMES[game_id].make_numbered_deal(deal_number))


@cache
def play_inconclusive_spider_game():
    session, hints = parse_session(INCONCLUSIVE_PATH.read_text()), []
    while not hints or hints[-1].move is not None:
        hints.append(get_hint(session))
        if hints[-1].move is not None:
            session.play_move(hints[-1].move)
    return session, hints


def test_an_inconclusive_spider_search_offers_a_move_and_announces_no_loss():
    session = parse_session(INCONCLUSIVE_PATH.read_text())
    hint = get_hint(session)
    assert (hint.status, hint.reason) == (SearchStatus.INCONCLUSIVE, str(hint_text.BEST_GUESS))
    assert hint.move in session.get_legal_moves()
    assert not run_to_completion(analysis.is_stuck(session.game, session.position))


@pytest.mark.thorough
def test_fallback_moves_terminate_without_repeating_a_position():
    session, hints = play_inconclusive_spider_game()
    assert hints[-1] == Hint(None, str(hint_text.SEARCH_GAVE_UP), SearchStatus.INCONCLUSIVE)
    assert len(set(session.positions)) == len(session.positions)


@pytest.mark.thorough
def test_the_commands_report_giving_up_and_no_loss():
    session, _ = play_inconclusive_spider_game()
    record = f"game: spider/four-suits\ndeal: 64\nmoves: {' '.join(map(str, session.played_moves))}"
    hint = json.loads(run_cli("hint", "-", "--json", input=record).stdout)
    assert (hint["move"], hint["reason"], hint["lost"]) == (
        None,
        str(hint_text.SEARCH_GAVE_UP),
        False,
    )
    assert json.loads(run_cli("autoplay", "-", "--json", input=record).stdout)["gave_up"]


def test_a_lost_mahjong_game_is_hinted_until_the_shuffle_is_offered():
    session = make_session("mahjong/mound", 14)
    play_hinted_moves(session)
    assert session.game.get_reshuffle_move(session.position)


@pytest.mark.parametrize("keeps_plan", [True, False])
def test_the_shared_search_at_its_node_limit_announces_no_loss(keeps_plan):
    session = make_session("freecell", 1)
    parameters = {"plan_node_limit": 1}
    analyzer, masker, statuses = GenericAnalyzer(session.game, parameters), PositionMasker(), []
    for _ in range(1_000):
        analyzer = analyzer if keeps_plan else GenericAnalyzer(session.game, parameters)
        hint = run_to_completion(
            masker.find_hint(analyzer.find_hint, session.position, session.positions[:-1])
        )
        statuses.append(hint.status)
        if hint.is_proved_loss or run_to_completion(
            analyzer.is_stuck(session.position.mask_unseen_cards())
        ):
            solvability = run_to_completion(
                analysis.solve_position(session.game, session.position)
            ).solvability
            assert solvability is Solvability.UNWINNABLE
        if hint.move is None:
            break
        session.play_move(hint.move)
    assert hint.move is None
    assert statuses[0] is SearchStatus.INCONCLUSIVE
    assert session.cursor > 0


@pytest.mark.parametrize(
    ("game_id", "piles", "move"),
    [
        (
            "spider/four-suits",
            {0: "2C.1 / TS.1 9H.1", 1: "3C.1 / TC.1"}
            | {index: f"K{'CSHD'[index % 4]}.{index // 6 + 1}" for index in range(2, 10)},
            "9H.1>2",
        ),
        (
            "fours",
            dict(enumerate(["2C TS 9H", "3C TC", "KC", "KS", "KH", "KD", "4C 6D"])),
            "9H>2",
        ),
    ],
)
def test_earlier_positions_do_not_prevent_a_proof(game_id, piles, move):
    game, used = GAMES[game_id], " ".join(piles.values()).split()
    if game_id.startswith("spider"):  # Masking renumbers copies, so every card must be present.
        remainder = " ".join(card.notation for card in game.deck if card.notation not in used)
        piles = piles | {game.foundations[0]: remainder}
    session = play_notation(make_session_with_piles(game_id, piles), move)
    assert run_to_completion(analysis.is_stuck(session.game, session.position))
    assert get_hint(session) == Hint(None, str(hint_text.NO_USEFUL_MOVE), SearchStatus.PROVED_LOSS)


@pytest.mark.parametrize(
    ("game_id", "game_count"),
    [("klondike/draw-three", 4), ("golf", 4), ("carlton/short", 10), ("couples", 10)],
)
def test_solve_wins_no_position_announced_as_lost(game_id, game_count):
    counts = verify_losses.verify_deals(GAMES[game_id], 1, game_count, seconds=0)
    assert counts["games"] == game_count
    assert counts["unwinnable"] > 0
    assert counts["winnable"] == 0


def test_the_verifier_fails_on_a_false_loss(monkeypatch, capsys):
    false_loss = Hint(None, "", SearchStatus.PROVED_LOSS)
    monkeypatch.setattr(verify_losses, "get_hint", lambda _: false_loss)
    monkeypatch.setattr("sys.argv", ["verify_losses", "freecell", "--deals=1", "--seconds=0"])
    with pytest.raises(SystemExit, match="1"):
        verify_losses.main()
    assert "freecell, deal 1: solve wins" in capsys.readouterr().out
