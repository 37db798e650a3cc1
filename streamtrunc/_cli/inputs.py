"""From the arguments to a list of documents."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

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


def _in_folder(root: str) -> Iterator[Input]:
    errors: list[OSError] = []
    found = [
        Path(folder, name)
        for folder, _, names in os.walk(root, onerror=errors.append)
        for name in names
        if name.lower().endswith(_SUFFIXES) and not name.startswith(".")
    ]
    yield from (Input(str(path), str(path.relative_to(root))) for path in sorted(found))
    yield from (Input(str(error.filename), problem=str(error.strerror)) for error in errors)
