"""From the arguments to a list of documents."""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .arguments import WrongUsage

_SUFFIXES = (".html", ".htm", ".xhtml")


class Input(NamedTuple):
    name: str
    relative: str = ""  # Its path below the folder that it was found in.
    problem: str = ""

    @property
    def is_stdin(self) -> bool:
        return self.name == "-"

    @property
    def is_url(self) -> bool:
        return re.match("[a-zA-Z]{2,}://", self.name) is not None

    @property
    def source(self) -> Path | BinaryIO:
        if self.is_url:
            raise ValueError("only preview fetches URLs: pipe the page in instead")
        if self.is_stdin and sys.stdin is None:
            raise ValueError("standard input is closed")
        return sys.stdin.buffer if self.is_stdin else Path(self.name)


def find_inputs(names: list[str]) -> list[Input]:
    inputs = []
    for name in names or ["-"]:
        if name != "-" and os.path.isdir(name):
            nothing = Input(name, problem=f"this folder has no {', '.join(_SUFFIXES)} file")
            inputs += list(_in_folder(name)) or [nothing]
        else:
            inputs.append(Input(name, os.path.basename(name)))
    return inputs


def for_output_folder(inputs: list[Input], folder: str) -> list[Input]:
    """Leaves out what an earlier run wrote there, and checks that no two names collide."""
    if any(document.is_stdin for document in inputs):
        raise WrongUsage("standard input has no name to take in the --output folder")
    target = Path(folder).resolve()

    def is_earlier_output(document: Input) -> bool:
        below_its_root = len(Path(document.relative).parts) - 1
        return target in Path(document.name).resolve().parents[: max(below_its_root, 0)]

    inputs = [document for document in inputs if not is_earlier_output(document)]
    for name, count in Counter(each.relative for each in inputs if not each.problem).items():
        if count > 1:
            raise WrongUsage(f"{count} inputs would be written to {name} in the --output folder")
    return inputs


def _in_folder(root: str) -> Iterator[Input]:
    errors: list[OSError] = []
    found: list[Path] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = _unhidden(subfolders)
        found += [Path(folder, n) for n in _unhidden(names) if n.lower().endswith(_SUFFIXES)]
    yield from (Input(str(path), str(path.relative_to(root))) for path in sorted(found))
    yield from (Input(str(error.filename), problem=str(error.strerror)) for error in errors)


def _unhidden(names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith(".")]
