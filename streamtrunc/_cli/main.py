"""The `streamtrunc` command."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from . import terminal
from .arguments import WrongUsage, build_parser
from .batch import outcomes
from .inputs import Input, find_inputs
from .signals import unwinding_on_signals
from .tasks import json_line, make_task

_INTERRUPTED = 128 + signal.SIGINT
_OUTPUT_SUFFIXES = {"markdown": ".md", "text": ".txt", "clean": ".html"}


def main(arguments: Sequence[str] | None = None) -> int:
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115  It was closed by the shell.
    try:
        flags = _parse(arguments)
        if flags["command"] == "test":
            from .testing import run_pairs

            return run_pairs(flags["modules"], flags.get("config"))
        with unwinding_on_signals():
            return _run_documents(flags)
    except WrongUsage as error:
        terminal.complain(str(error))
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        terminal.discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return 0  # The reader has all that it wants.
        terminal.complain(f"cannot write the output: {error.strerror}")
        return 1


def _parse(arguments: Sequence[str] | None) -> dict[str, Any]:
    parser = build_parser()
    namespace, rest = parser.parse_known_args(arguments)
    # argparse takes only one run of inputs, but they may stand on both sides of a flag.
    if rest and ("inputs" not in namespace or any(r.startswith("-") and r != "-" for r in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        namespace.inputs += rest
    return vars(namespace)


def _run_documents(flags: dict[str, Any]) -> int:
    names, jobs = flags.pop("inputs"), flags.pop("jobs")
    inputs = find_inputs(names)
    is_many = len(names) > 1 or any(map(os.path.isdir, names))
    if flags["command"] in ("run", *_OUTPUT_SUFFIXES):
        if flags.get("output") == "-":
            del flags["output"]
        output = flags.get("output", "")
        flags["output_is_folder"] = (
            is_many or os.path.isdir(output) or output.endswith(("/", os.sep))
        )
    task = make_task(flags)
    if "output" in flags:
        if suffix := _OUTPUT_SUFFIXES.get(flags["command"]):
            inputs = [document.with_suffix(suffix) for document in inputs]
        inputs = _safe_to_write(inputs, flags["output"], flags["output_is_folder"])
    progress = terminal.Progress(len(inputs))
    failed = 0
    try:
        with closing(outcomes(task, flags, inputs, jobs)) as results:
            progress.update(0, 0)
            for done, (document, its_results) in enumerate(zip(inputs, results, strict=True), 1):
                is_mid_line = False
                for number, (text, problem) in enumerate(its_results):
                    if problem or sys.stdout.isatty():
                        progress.clear()
                    if problem and is_mid_line:
                        terminal.show('"}' if flags["json"] else "")
                    is_mid_line = isinstance(text, terminal.Unfinished)
                    if problem:
                        failed += 1
                        is_named = document.is_url and document.name in problem
                        terminal.complain(problem if is_named else f"{document.name}: {problem}")
                        text = json_line(document, {"error": problem}) if flags["json"] else None
                    elif is_many and number == 0 and text is not None and not flags["json"]:
                        terminal.show(terminal.one_line(f"==> {document.name} <=="))
                    if text:
                        _show(text, is_only_output="output" not in flags)
                progress.update(done, failed)
    finally:
        progress.clear()
    return 1 if failed else 0


def _safe_to_write(inputs: list[Input], output: str, is_folder: bool) -> list[Input]:
    from .destinations import check_output_file, for_output_folder

    if not output:
        raise WrongUsage("--output needs a path")
    if is_folder:
        return for_output_folder(inputs, output)
    check_output_file(inputs[0], output)
    return inputs


def _show(text: str, is_only_output: bool) -> None:
    """Print a result. A closed pipe ends the command, unless it also has files to write."""
    try:
        terminal.show(text)
    except BrokenPipeError:
        if is_only_output:
            raise
        terminal.discard(sys.stdout)
