"""Runs a task over many documents, in one process or several, and keeps their order."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

from .._errors import StreamtruncError
from .inputs import Input
from .tasks import Task, json_line, make_task

_LARGEST_BATCH = 16


class Outcome(NamedTuple):
    document: Input
    text: str | None = None
    problem: str = ""


def outcomes(
    task: Task, flags: Mapping[str, Any], inputs: list[Input], jobs: int
) -> Generator[Outcome, None, None]:
    if jobs == 1 or len(inputs) == 1 or any(document.is_stdin for document in inputs):
        return (_attempt(task, document) for document in inputs)
    return _in_parallel(flags, inputs, min(jobs, len(inputs)))


def _attempt(task: Task, document: Input) -> Outcome:
    if document.problem:
        return Outcome(document, problem=document.problem)
    try:
        result = task(document)
        text = json_line(document, result) if isinstance(result, dict) else result
    except BrokenPipeError:
        raise
    except OSError as error:
        other_file = error.filename not in (None, os.path.normpath(document.name), document.name)
        return Outcome(document, problem=f"{error.filename}: " * other_file + str(error.strerror))
    except (StreamtruncError, TypeError, ValueError) as error:
        problem = str(error).replace("with encoding=", "with --encoding")
        return Outcome(
            document, problem=problem.replace("see allow_private", "see --allow-private")
        )
    return Outcome(document, text)


def _in_parallel(
    flags: Mapping[str, Any], inputs: list[Input], jobs: int
) -> Generator[Outcome, None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children

    size = max(1, min(_LARGEST_BATCH, len(inputs) // (8 * jobs)))
    waiting = deque(inputs[start : start + size] for start in range(0, len(inputs), size))
    while waiting:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(flags,))
        running: deque[Future[list[Outcome]]] = deque()
        try:
            while waiting:
                # Few batches are under way, so that a slow reader bounds the memory.
                while len(running) < min(4 * jobs, len(waiting)):
                    running.append(pool.submit(_work, waiting[len(running)]))
                yield from running.popleft().result()
                waiting.popleft()
        except BrokenExecutor:
            # Any batch may be to blame, and may have written files, so none is run again.
            for _ in range(min(len(running) + 1, len(waiting))):
                for document in waiting.popleft():
                    yield Outcome(document, problem="a worker process died")
        except BaseException:
            for worker in active_children():
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


_worker_task: Task


def _start_worker(flags: Mapping[str, Any]) -> None:
    global _worker_task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Unwinding removes a half-written file.
    _worker_task = make_task(flags)


def _work(batch: list[Input]) -> list[Outcome]:
    try:
        return [_attempt(_worker_task, document) for document in batch]
    except SystemExit:
        os._exit(1)  # The pool would catch it, and hand this worker more.
