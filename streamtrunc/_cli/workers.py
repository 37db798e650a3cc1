"""An ordered map over worker processes that can be stopped at any moment.

The standard pools share locked queues between their workers, so ending one early can hang the rest,
and they cannot tell which item a dead worker had. Here each worker has a pipe of its own.
"""

from __future__ import annotations

import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from typing import Any, TypeVar

from .signals import unwinding_on_signals

Item = TypeVar("Item")
Result = TypeVar("Result")

_QUEUED = 4  # Each worker has this many items in hand, so that it never waits for the parent.
_AHEAD = 32  # This many results for each worker may wait behind a slow item.
_GRACE = 2.0  # A worker has this many seconds to tidy up before it is killed.


class _Worker:
    def __init__(self, prepare: Callable[[], Callable[[Any], Any]]) -> None:
        self.pipe, theirs = Pipe()
        self.indexes: deque[int] = deque()
        self.process = Process(target=_serve, args=(theirs, prepare))
        self.process.start()
        theirs.close()

    def end(self) -> None:
        self.process.terminate()
        self.process.join(_GRACE)
        self.process.kill()
        self.process.join()
        self.pipe.close()


def in_parallel(
    prepare: Callable[[], Callable[[Item], Result]],
    items: Sequence[Item],
    jobs: int,
    lost: Callable[[Item], Result],
) -> Generator[Result, None, None]:
    """Each worker calls `prepare` once, for its function. `lost` stands in where a worker dies."""
    unsent = deque(range(len(items)))
    results: dict[int, Result] = {}
    workers: list[_Worker] = []
    try:
        for due in range(len(items)):
            while due not in results:
                while len(workers) < min(jobs, len(items)):
                    workers.append(_Worker(prepare))
                while unsent and unsent[0] < due + _AHEAD * jobs:
                    idlest = min(workers, key=lambda worker: len(worker.indexes))
                    if len(idlest.indexes) >= _QUEUED:
                        break
                    idlest.indexes.append(unsent.popleft())
                    with suppress(OSError):  # If it has died, receiving will tell.
                        idlest.pipe.send(items[idlest.indexes[-1]])
                ready = wait([worker.pipe for worker in workers if worker.indexes])
                for worker in [worker for worker in workers if worker.pipe in ready]:
                    index = worker.indexes.popleft()
                    try:
                        results[index] = worker.pipe.recv()
                    except (EOFError, OSError):
                        results[index] = lost(items[index])
                        unsent = deque(sorted([*worker.indexes, *unsent]))
                        workers.remove(worker)
                        worker.end()
            yield results.pop(due)
    finally:
        for worker in workers:  # None may go on working while we wait for another.
            worker.process.terminate()
        for worker in workers:
            worker.end()


def _serve(pipe: Any, prepare: Callable[[], Callable[[Any], Any]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    function, parent = prepare(), parent_process()
    assert parent is not None
    with suppress(EOFError, OSError):
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            item = pipe.recv()
            # Unwinding removes a half-written file. At other times there is nothing to tidy.
            with unwinding_on_signals():
                result = function(item)
            pipe.send(result)
