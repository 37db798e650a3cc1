"""Runs a task over many documents, in one process or several, and keeps their order."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any, NamedTuple

from .._base.errors import StreamtruncError
from .inputs import Input
from .tasks import Task, json_line, make_task


class Outcome(NamedTuple):
    document: Input
    text: str | None = None
    problem: str = ""


def outcomes(
    task: Task, flags: Mapping[str, Any], inputs: list[Input], jobs: int
) -> Generator[Outcome, None, None]:
    if jobs == 1 or len(inputs) == 1 or any(document.is_stdin for document in inputs):
        return (_attempt(task, document) for document in inputs)
    from .workers import in_parallel

    return in_parallel(partial(_attempter, flags), inputs, jobs, _lost)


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


def _attempter(flags: Mapping[str, Any]) -> Callable[[Input], Outcome]:
    return partial(_attempt, make_task(flags))


def _lost(document: Input) -> Outcome:
    return Outcome(document, problem="a worker process died")
