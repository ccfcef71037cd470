"""Maps a function over tasks in worker processes, in input order and with bounded memory."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from time import perf_counter

# Target duration of a batch: long enough to amortize IPC, short enough to balance the workers.
_BATCH_SECONDS = 0.03
_MAX_BATCH_SIZE = 200
# Bounds how far the other workers can run ahead of a slow task.
_PENDING_BATCHES_PER_PROCESS = 32
# Linux's default, forkserver, imports the program again and leaks semaphores on SIGTERM.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def map_in_batches[TaskT, ResultT](
    function: Callable[[TaskT], ResultT], tasks: Iterable[TaskT], process_count: int
) -> Generator[list[ResultT]]:
    """Yield lists of `function(task)` in input order. Closing the generator stops the workers."""
    tasks = iter(tasks)
    first_tasks = list(islice(tasks, process_count))
    process_count, tasks = len(first_tasks), chain(first_tasks, tasks)
    batch_size = 1
    if process_count <= 1:
        while batch := list(islice(tasks, batch_size)):
            results, batch_size = _run_batch(function, batch)
            yield results
        return

    from multiprocessing import get_context
    from multiprocessing.pool import AsyncResult

    with ExitStack() as stack:
        with _defer_sigint():
            pool = stack.enter_context(
                get_context(_START_METHOD).Pool(process_count, _initialize_worker)
            )
        pending: deque[AsyncResult[tuple[list[ResultT], int]]] = deque()
        while True:
            while len(pending) < process_count * _PENDING_BATCHES_PER_PROCESS and (
                batch := list(islice(tasks, batch_size))
            ):
                pending.append(pool.apply_async(_run_batch, (function, batch)))
            if not pending:
                return
            while not pending[0].ready():
                pending[0].wait(0.2)  # On Windows, Ctrl+C cannot interrupt an untimed wait.
            results, batch_size = pending.popleft().get()
            yield results


@contextmanager
def _defer_sigint() -> Iterator[None]:
    """Block SIGINT. Workers inherit the mask, so Ctrl+C cannot interrupt their start-up."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, previous_mask)
        yield


def _initialize_worker() -> None:
    """Make this worker exit silently when its parent does, even after SIGKILL."""
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    # SIGINT reaches every process. The parent terminates the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "SIGPIPE"):  # Exit silently if the parent's pipe has closed.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    Thread(target=exit_with_parent, daemon=True).start()


def _run_batch[TaskT, ResultT](
    function: Callable[[TaskT], ResultT], batch: list[TaskT]
) -> tuple[list[ResultT], int]:
    """Return the results of `batch`, and the size to use for the next batch."""
    start_time = perf_counter()
    results = list(map(function, batch))
    ideal_size = int(len(batch) * _BATCH_SECONDS / max(perf_counter() - start_time, 1e-6))
    return results, max(1, min(ideal_size, 8 * len(batch), _MAX_BATCH_SIZE))
