"""One window for each data directory."""

import errno
import threading
from contextlib import closing

import pytest

from montecarlo.storage import instance_lock
from montecarlo.storage.instance_lock import InstanceLock, InstanceTimeoutError
from tools.harness.xvfb import wait_until


def test_only_one_window_holds_the_lock_at_a_time(data_directory):
    with (
        closing(InstanceLock(data_directory)) as first,
        closing(InstanceLock(data_directory)) as second,
    ):
        assert (first.try_acquire(), second.try_acquire()) == (True, False)
        assert first.try_acquire()
        first.close()
        assert second.try_acquire()


@pytest.mark.parametrize("answers", [True, False])
def test_a_second_launch_is_answered_or_takes_over_from_a_window_that_closes(
    data_directory, answers
):
    received_requests = []
    with (
        closing(InstanceLock(data_directory)) as first,
        closing(InstanceLock(data_directory)) as second,
    ):
        first.try_acquire()
        listen = lambda: received_requests.extend(wait_until(lambda: [*first.take_requests()]))  # noqa: E731
        window = threading.Timer(0.05, listen if answers else first.close)
        window.start()
        assert second.forward_request("game é 好") == answers
        window.join()
        assert (received_requests, second.try_acquire()) == (["game é 好"] * answers, not answers)
        assert not list(second.take_requests())


def test_a_second_launch_gives_up_on_a_window_that_does_not_answer(data_directory, monkeypatch):
    monkeypatch.setattr(instance_lock, "_PICKUP_TIMEOUT_SECONDS", 0.05)
    with (
        closing(InstanceLock(data_directory)) as first,
        closing(InstanceLock(data_directory)) as second,
    ):
        first.try_acquire()
        with pytest.raises(InstanceTimeoutError):
            second.forward_request("show")
        assert not list(first.take_requests())


def test_a_file_system_without_locks_does_not_stop_a_launch(data_directory, monkeypatch):
    def refuse_lock(descriptor, blocking):
        raise OSError(errno.ENOLCK, "not supported")

    monkeypatch.setattr(instance_lock, "lock_descriptor", refuse_lock)
    with closing(InstanceLock(data_directory)) as lock:
        assert lock.try_acquire()
