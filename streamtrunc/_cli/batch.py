"""Runs a task over many documents, in one process or several, and keeps their order."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from .._base.errors import StreamtruncError
from .inputs import Input
from .tasks import Task, json_line, make_task


class Outcome(NamedTuple):
    text: str | None = None
    problem: str = ""


def outcomes(
    task: Task, flags: Mapping[str, Any], inputs: list[Input], jobs: int
) -> Generator[Iterable[Outcome], None, None]:
    """Yield each document's outcomes, which come as they are made. A problem ends them."""
    if jobs == 1 or len(inputs) == 1 or any(document.is_stdin for document in inputs):
        return (_attempt(task, document) for document in inputs)
    from .workers import in_parallel

    return in_parallel(partial(_prepare_worker, flags), inputs, jobs, _worker_died)


def _attempt(task: Task, document: Input) -> Iterator[Outcome]:
    if document.problem:
        yield Outcome(problem=document.problem)
        return
    try:
        results = task(document)
        for result in results if isinstance(results, Iterator) else [results]:
            yield Outcome(json_line(document, result) if isinstance(result, dict) else result)
    except BrokenPipeError:
        raise
    except OSError as error:
        other_file = error.filename not in (None, os.path.normpath(document.name), document.name)
        yield Outcome(problem=f"{error.filename}: " * other_file + str(error.strerror))
    except (StreamtruncError, TypeError, ValueError) as error:
        problem = str(error).replace("with encoding=", "with --encoding")
        yield Outcome(problem=problem.replace("see allow_private", "see --allow-private"))


def _prepare_worker(flags: Mapping[str, Any]) -> Callable[[Input], Iterable[Outcome]]:
    task = make_task(flags)
    return lambda document: list(_attempt(task, document))


def _worker_died(document: Input) -> Iterable[Outcome]:
    return [Outcome(problem="a worker process died")]
