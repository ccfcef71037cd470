"""How actions in the window are counted in the statistics."""

from datetime import date
from random import Random

import pygame
import pytest

from montecarlo import analysis
from montecarlo.games import DEFAULT_GAME
from montecarlo.records.format import format_record
from montecarlo.storage import statistics
from tests.storage.helpers import query_history, query_summary
from tests.support import parse_session
from tests.ui.helpers import lose_game, win_game
from tools.harness.window_driver import WindowDriver


def play_winning_move(driver):
    """Play the first move of a solution, or the first legal move if there is no solution."""
    table = driver.app.table
    line = analysis.run_to_completion(analysis.solve_position(table.game, table.position)).moves
    driver.play_move((line or table.legal_moves.moves)[0])


def click_and_wait(driver, *names):
    for name in names:
        driver.click_targets(name)
        driver.wait_until_idle()


def paste_record(driver, record):
    pygame.scrap.put_text(record)
    driver.press_keys("Ctrl+V")


def get_results(driver):
    """Return (ending, unaided, counted) for each stored result."""
    return [
        (result.ending, result.unaided, result.counted)
        for result in query_history(driver.app.store)
    ]


@pytest.fixture
def driver(open_window):
    return open_window(speed="none")


@pytest.mark.thorough
def test_autoplayed_daily_win_is_uncounted_and_aids_the_next_attempt(driver):
    driver.app.games.open_daily_game(DEFAULT_GAME, day := date(2027, 1, 1))
    driver.wait_until_idle()
    driver.press_keys("W")
    while driver.app.table.outcome == "playing":
        driver.run_tasks()
        driver.send_events(delay=1)
    driver.wait_until_idle()
    assert "The coach won" in driver.get_visible_text()
    assert query_summary(driver.app.store) == statistics.Summary()
    assert not driver.app.store.read(
        lambda db: statistics.read_daily_outcomes(db, DEFAULT_GAME.id, day)
    )
    line = driver.app.table.session.moves
    click_and_wait(driver, "Statistics", "History")
    assert "Coach won" in driver.get_visible_text()
    click_and_wait(driver, "Play again")
    for move in line:
        driver.play_move(move)
    assert get_results(driver) == [("won", False, False), ("won", False, True)]


def test_win_after_reviewing_an_earlier_attempt_is_aided(driver):
    play_winning_move(driver)
    click_and_wait(driver, "Restart")
    play_winning_move(driver)
    click_and_wait(driver, "Restart", "Statistics", "History", "Review")
    driver.press_keys("Esc")
    win_game(driver)
    assert get_results(driver)[-1] == ("won", False, True)


def test_review_counts_as_help(driver):
    play_winning_move(driver)
    driver.app.mode.open_review()
    driver.wait_until_idle()
    driver.press_keys("Esc")
    win_game(driver)
    assert get_results(driver) == [("won", False, True)]


def test_help_with_a_copy_of_the_deal_is_help_with_the_game_in_progress(driver):
    play_winning_move(driver)
    paste_record(driver, "deal: 1")
    click_and_wait(driver, "Can I still win?", "Undo")
    assert driver.app.table.session.cursor == 1
    win_game(driver)
    assert get_results(driver) == [("won", False, True)]


def test_retry_from_a_review_is_a_new_attempt_and_keeps_the_loss(driver):
    lose_game(driver)
    click_and_wait(driver, "Review", "Try again from here")
    play_winning_move(driver)
    driver.press_keys("F2")
    driver.wait_until_idle()
    play_winning_move(driver)
    assert [ending for ending, *_ in get_results(driver)] == ["lost", "abandoned"]


@pytest.mark.parametrize(
    "open_other_game",
    [
        lambda driver: click_and_wait(driver, "New game", "Today's deal"),
        lambda driver: paste_record(driver, "deal: 2"),
    ],
    ids=["daily", "record"],
)
def test_daily_deal_and_record_do_not_abandon_the_game_in_progress(driver, open_other_game):
    play_winning_move(driver)
    original_record = format_record(driver.app.table.session)
    open_other_game(driver)
    assert "Your game in progress is kept." in driver.get_visible_text()
    play_winning_move(driver)
    click_and_wait(driver, "New game", "Resume your game")
    assert (format_record(driver.app.table.session), get_results(driver)) == (original_record, [])
    open_other_game(driver)
    win_game(driver)
    click_and_wait(driver, "Your game")
    win_game(driver)
    assert get_results(driver)[-1] == ("won", True, True)


def test_only_a_player_move_in_the_next_game_abandons_the_previous_one(driver):
    play_winning_move(driver)
    driver.press_keys("F2")
    driver.wait_until_idle()
    driver.press_keys("W")
    driver.advance_clock(2)
    assert (driver.app.table.session.cursor > 0, get_results(driver)) == (True, [])
    driver.press_keys("Esc")
    play_winning_move(driver)
    assert get_results(driver) == [("abandoned", True, True)]


def test_canceled_solve_request_shows_nothing_and_is_not_help(driver):
    driver.press_keys("C", "Esc")
    driver.wait_until_idle()
    assert "you can win" not in driver.get_visible_text()
    win_game(driver)
    assert get_results(driver) == [("won", True, True)]


def test_statistics_reset_needs_confirmation_and_is_reversible(driver):
    win_game(driver)
    click_and_wait(driver, "Statistics", "Reset the figures", "Keep them")
    assert query_summary(driver.app.store).won == 1
    click_and_wait(driver, "Reset the figures", "Reset")
    assert (query_summary(driver.app.store).won, len(get_results(driver))) == (0, 1)
    driver.press_keys("Esc")
    click_and_wait(driver, "Statistics", "Count them again")
    assert query_summary(driver.app.store).won == 1


class ModelAttempt:
    def __init__(self, deal, slot, *, is_copy=False):
        self.deal, self.slot, self.is_copy = deal, slot, is_copy
        self.has_moved = self.is_aided = self.is_coached = self.is_over = False

    @property
    def is_in_progress(self):
        return self.has_moved and not self.is_over


class CountingModel:
    """A reference model of the documented counting rules, fed only events that a player can see."""

    def __init__(self):
        self.events, self.results, self.replaced_attempts, self.slots = [], {}, [], {}
        self.current = None

    def start_attempt(self, deal, slot, *, is_copy=False):
        previous = self.slots.get(slot)
        if previous and previous.is_in_progress:
            self.replaced_attempts.append(previous)
        self.current = self.slots[slot] = ModelAttempt(deal, slot, is_copy=is_copy)
        if is_copy:
            self.record_help()

    def get_unfinished_attempt(self, slot):
        attempt = self.slots.get(slot)
        if (
            slot == "daily"
            and attempt is not self.current
            and attempt
            and not attempt.is_in_progress
        ):
            attempt = next(
                (candidate for candidate in self.replaced_attempts[::-1] if candidate.slot == slot),
                None,
            )
        return attempt if attempt and attempt.is_in_progress else None

    def resume_attempt(self, attempt):
        self.replaced_attempts = [other for other in self.replaced_attempts if other is not attempt]
        self.current = self.slots[attempt.slot] = attempt

    def record_help(self):
        self.current.is_aided = True
        self.events.append(self.current)

    def record_move(self, outcome, *, by_coach=False):
        current = self.current
        current.has_moved, current.is_coached = True, current.is_coached or by_coach
        self.events.append(current)
        if not by_coach:
            for other in [
                attempt for attempt in self.replaced_attempts if attempt.slot == current.slot
            ]:
                self.replaced_attempts.remove(other)
                self.results.setdefault(other, ("abandoned", False, not other.is_coached))
        current.is_over = outcome != "playing"
        if current.is_over:
            is_only_attempt = all(
                attempt is current for attempt in self.events if attempt.deal == current.deal
            )
            unaided = (
                outcome == "won"
                and is_only_attempt
                and not (current.is_aided or current.is_coached)
            )
            self.results.setdefault(current, (outcome, unaided, not current.is_coached))

    def record_undo(self):
        self.record_help()
        self.current.is_over = False
        if self.results.get(self.current, "?")[0] == "lost":
            del self.results[self.current]

    def compute_summary(self):
        """Return (played, won, unaided wins, current streak, best streak)."""
        counted = [
            (ending, unaided) for ending, unaided, is_counted in self.results.values() if is_counted
        ]
        streaks = "".join("w" if ending == "won" else " " for ending, _ in counted).split(" ")
        wins, unaided = sum(map(len, streaks)), sum(unaided for _, unaided in counted)
        return len(counted), wins, unaided, len(streaks[-1]), max(map(len, streaks))


class RandomPlayer:
    """Performs random actions in the window, and mirrors them in a `CountingModel`."""

    def __init__(self, data_directory, seed):
        self.data_directory, self.random, self.model = data_directory, Random(seed), CountingModel()
        self.driver = WindowDriver(
            data_directory, parse_session("deal: 1"), (600, 600), speed="none", tips=3, sound=False
        )
        self.driver.app.games.random.seed(seed)
        self.record_start("usual")

    @property
    def session(self):
        return self.driver.app.table.session

    def run_random_action(self):
        actions = [
            self.play_first_move,
            self.play_first_move,
            self.finish_game,
            self.finish_game,
            self.undo_move,
            self.restart_game,
            self.start_new_game,
        ]
        actions += [
            self.retry_from_review,
            self.run_autoplay_move,
            self.request_solvability,
            self.open_daily_deal,
            self.paste_random_record,
            self.launch_second_instance,
        ]
        self.random.choice([*actions, self.restart_application, self.restore_previous_attempt])()
        self.driver.window.handle_state_change()
        self.driver.run_tasks()

    def record_start(self, slot):
        self.driver.run_tasks()
        self.model.start_attempt(self.session.deal, slot, is_copy=bool(self.session.moves))

    def play_moves(self, moves):
        for move in moves:
            self.driver.app.mode.play_move(move)
            self.model.record_move(self.session.outcome)

    def play_first_move(self):
        self.play_moves(self.session.get_legal_moves()[:1])

    def finish_game(self):
        if self.random.random() < 0.6:
            self.play_moves(
                analysis.run_to_completion(
                    analysis.solve_position(DEFAULT_GAME, self.session.position)
                ).moves
            )
        while self.session.get_legal_moves():
            self.play_first_move()

    def undo_move(self):
        if self.session.cursor:
            self.driver.press_keys("Ctrl+Z")
            self.model.record_undo()

    def restart_game(self):
        self.driver.press_keys("Ctrl+R")
        self.record_start(self.model.current.slot)

    def start_new_game(self):
        self.driver.press_keys("F2")
        self.record_start("usual")

    def retry_from_review(self):
        if self.session.outcome == "lost":
            self.driver.press_keys("Esc")
            click_and_wait(self.driver, "Review")
            self.model.record_help()
            if self.driver.find_control("Try again from here").action:
                self.driver.click_targets("Try again from here")
                self.record_start(self.model.current.slot)
            else:
                self.driver.press_keys("Esc")

    def run_autoplay_move(self):
        if self.session.outcome == "playing":
            before = self.session.cursor
            self.driver.press_keys("W")
            while self.session.cursor == before:
                self.driver.run_tasks()
                self.driver.send_events(delay=0.3)
            self.driver.press_keys("Esc")
            self.model.record_help()
            self.model.record_move(self.session.outcome, by_coach=True)

    def request_solvability(self):
        if self.session.outcome == "playing":
            self.driver.press_keys("C")
            self.model.record_help()

    def open_daily_deal(self):
        unfinished = self.model.get_unfinished_attempt("daily")
        click_and_wait(self.driver, "New game", "Today's deal")
        if unfinished:
            self.model.resume_attempt(unfinished)
        else:
            self.record_start("daily")

    def paste_random_record(self):
        paste_record(self.driver, self.random.choice(["deal: 2", format_record(self.session)]))
        self.record_start("opened")

    def launch_second_instance(self):
        self.driver.simulate_second_launch(parse_session(f"deal: {self.random.randint(1, 5)}"))
        self.record_start("opened" if self.model.get_unfinished_attempt("usual") else "usual")

    def restart_application(self):
        self.driver.window.close()
        self.driver = WindowDriver(self.data_directory, size=(600, 600))
        self.driver.app.games.random.seed(self.random.random())

    def restore_previous_attempt(self):
        replaced_attempts = [
            attempt
            for attempt in self.model.replaced_attempts
            if attempt.slot == self.model.current.slot
        ]
        if "Take it back" in self.driver.get_visible_text():
            self.driver.click_targets("Take it back")
            self.model.resume_attempt(replaced_attempts[-1])


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(2, 6))]
)
@pytest.mark.thorough
def test_random_histories_match_the_counting_model(data_directory, seed):
    player = RandomPlayer(data_directory, seed)
    try:
        for _ in range(60):
            player.run_random_action()
            actual = [
                (ending, unaided and ending == "won", is_counted)
                for ending, unaided, is_counted in get_results(player.driver)
            ]
            assert actual == list(player.model.results.values())
            assert query_summary(player.driver.app.store)[:5] == player.model.compute_summary()
    finally:
        player.driver.window.close()
    assert len(player.model.results) >= 4
