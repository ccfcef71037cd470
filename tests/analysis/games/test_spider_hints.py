"""Spider's hint search, its proof of a dead end, and its compiled build."""

from random import Random

import numpy as np
import pytest

from montecarlo import analysis
from montecarlo.analysis import run_to_completion
from montecarlo.analysis.games.spider import requests
from montecarlo.analysis.games.spider.column_table import list_layout_features
from montecarlo.analysis.games.spider.dead_ends import prove_dead_end
from montecarlo.analysis.games.spider.features import WEIGHT_COUNT, list_block_offsets
from montecarlo.analysis.games.spider.search import PROGRESS, Limits, advance_search, get_layout
from montecarlo.cli.autoplay import find_next_hint_move
from montecarlo.engine.cards import KING, Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Pile
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tests.games.helpers import make_session_with_piles, parse_cards, permute_unseen_cards
from tools.data.compiled_spider import run_compiled_search
from tools.data.train.spider import create_config


def play_hints(game_id, deal_number, move_limit=1_000):
    session = Session(GAMES[game_id], GAMES[game_id].make_numbered_deal(deal_number))
    while session.cursor < move_limit and (move := find_next_hint_move(session)):
        session.play_move(move)
    return session


def make_complete_session(game_id, piles):
    """Return a session with `piles`, and with every other card on a foundation."""
    game, used = GAMES[game_id], " ".join(piles.values()).split()
    remainder = " ".join(card.notation for card in game.deck if card.notation not in used)
    return make_session_with_piles(game_id, piles | {game.foundations[0]: remainder})


def find_best_line(game, position):
    evaluator = analysis.get_evaluator(game)
    return run_to_completion(evaluator.find_best_line(position.mask_unseen_cards()))


def test_cached_sums_equal_the_sum_over_the_features_that_training_updates():
    rng = Random(1)
    weights = [rng.randrange(-64, 64) / 512 for _ in range(WEIGHT_COUNT)]
    tableau = [-2, 9, 24, 23, 0, 13, 12, -1, 10, 0, -3, 5, 8, 7, 0, 25, -1, 6, 0, 29, -5, 1, -1, 2]
    request = requests.Request(2, 20, [3, 4, 19], tableau, PROGRESS, Limits(200, 200))
    search = requests.start_search(weights, request)
    while advance_search(search):
        pass
    assert len(search.nodes) > 200
    for index, node in enumerate(search.nodes):
        features = list_layout_features(search.table, get_layout(search, index))
        offsets = list_block_offsets(2, False)
        assert node.value == sum(weights[offset + i] for offset in offsets for i in features)


def test_hint_prefers_a_parent_of_the_same_suit():
    kings = {index: f"K{'CSHD'[index % 4]}.{index // 7 + 1}" for index in range(3, 10)}
    piles = {0: "2C.1 / 9H.1", 1: "3C.1 / TS.1", 2: "4C.1 / TH.1", 10: "AC.1 AS.1 /"} | kings
    session = make_complete_session("spider/four-suits", piles)
    assert str(find_next_hint_move(session)) == "9H.1>3"


def test_permuting_unseen_cards_changes_no_probability():
    session, rng = play_hints("spider/four-suits", 1, 12), Random(1)
    game, evaluator = session.game, analysis.get_evaluator(session.game)
    for position in session.positions[::4]:
        permuted, _ = permute_unseen_cards(position, rng)
        # Search the real positions, since masking alone would make them equal.
        lines = [run_to_completion(evaluator.search_best_line(p)) for p in (position, permuted)]
        assert lines[0] == lines[1]
        for move in game.get_legal_moves(position):
            values = {
                run_to_completion(evaluator.search_move(p, move)) for p in (position, permuted)
            }
            assert len(values) == 1


def test_best_line_ends_at_the_first_unseen_card():
    session = play_hints("spider/two-suits", 2, 30)
    for start in session.positions[::5]:
        moves, probability = find_best_line(session.game, start)
        position, unseen_counts = start.mask_unseen_cards(), []
        for move in moves:
            unseen_counts.append(len(position.get_unseen_cards()))
            assert move in session.game.get_legal_moves(position)
            position = apply_move(session.game, position, move)
        assert set(unseen_counts) == {len(start.get_unseen_cards())}
        assert len(position.get_unseen_cards()) < unseen_counts[0]
        assert 0 < probability < 1


def test_hints_deal_only_when_no_card_can_be_revealed():
    session = play_hints("spider/four-suits", 3, 40)
    game, dealt_positions = session.game, []
    for position, move in zip(session.positions, session.played_moves, strict=False):
        if move == DEAL:
            dealt_positions.append(position)
    assert dealt_positions
    for position in dealt_positions:
        for move in set(game.get_legal_moves(position)) - {DEAL}:
            result = apply_move(game, position, move)
            assert result.get_unseen_cards() == position.get_unseen_cards()


def test_probability_is_one_for_a_visible_win():
    run = " ".join(f"{rank}S.1" for rank in "KQJT9876543")
    session = make_complete_session("spider/one-suit", {0: run, 1: "2S.1", 2: "AS.1"})
    moves, probability = find_best_line(session.game, session.position)
    assert (len(moves), probability) == (2, 1)


def parse_columns(*columns):
    """Return piles with one face-down card under each of `columns`."""
    return [Pile((Card(KING, "D"), *parse_cards(column)), 1) for column in columns]


@pytest.mark.parametrize(
    ("columns", "is_dead_end"),
    [
        (["TS 9H", "TC", "KC"], True),  # The nine only changes parents.
        (["TS 9H", "JC", "KC"], True),  # The ten could move, but the nine cannot leave it.
        (["TS 9H", "JC", "KC TC"], False),
        (["TS 9S", "JC"], False),
        (["KS 9H", "KC 9S", "KH TC"], True),  # One ten takes only one nine.
        (["4S 9H", "KH TC", "5S"], False),
        (["KS QS JS TS 9S 8S", "KH 7S 6S 5S 4S 3S 2S AS"], False),
    ],
)
def test_dead_end_proof(columns, is_dead_end):
    assert run_to_completion(prove_dead_end(parse_columns(*columns))) is is_dead_end


def can_uncover_base(columns):
    """Return whether any series of legal moves takes every card off one of `columns`."""
    stack, visited = [columns], {columns}
    while stack:
        state = stack.pop()
        for source, cards in enumerate(state):
            for start in reversed(range(len(cards))):
                head = cards[start]
                for target, target_cards in enumerate(state):
                    if target_cards[-1].rank == head.rank + 1:
                        if start == 0:
                            return True
                        successor = list(state)
                        successor[source] = cards[:start]
                        successor[target] += cards[start:]
                        if (key := tuple(successor)) not in visited:
                            visited.add(key)
                            stack.append(key)
                if start and cards[start - 1] != Card(head.rank + 1, head.suit):
                    break
    return False


def test_dead_end_proof_agrees_with_trying_every_move():
    rng, proof_count = Random(1), 0
    for _ in range(1_500):
        columns = tuple(
            tuple(Card(rng.randint(1, 5), rng.choice("SH")) for _ in range(rng.randint(2, 5)))
            for _ in range(4)
        )
        if run_to_completion(prove_dead_end([Pile(column) for column in columns])):
            proof_count += 1
            assert not can_uncover_base(columns), columns
    assert 300 < proof_count < 1_400


@pytest.mark.exhaustive
def test_compiled_search_plays_the_same_game(monkeypatch):
    expected = play_hints("spider/four-suits", 1).played_moves
    monkeypatch.setattr(requests, "run_search", run_compiled_search)
    assert play_hints("spider/four-suits", 1).played_moves == expected


def test_self_play_from_the_initial_weights_wins_one_suit():
    config, rng = create_config(GAMES["spider/one-suit"]), np.random.default_rng(1)
    episodes = [config.play_episode(config.initial_weights, rng, config.rules) for _ in range(2)]
    assert 1 in [result for _, result in episodes]
    assert all(0 <= i < WEIGHT_COUNT for states, _ in episodes for state in states for i in state)
