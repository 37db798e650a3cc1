"""From the arguments to a list of documents."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_SUFFIXES = (".html", ".htm", ".xhtml")
_READ_SIZE = 1 << 14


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
    def source(self) -> Path | BinaryIO | Iterator[bytes]:
        if self.is_url:
            raise ValueError("only preview fetches URLs: pipe the page in instead")
        if self.is_stdin and sys.stdin is None:
            raise ValueError("standard input is closed")
        if is_gzip(self.name):
            return _unpacked(self.name)
        return sys.stdin.buffer if self.is_stdin else Path(self.name)


def is_gzip(name: str) -> bool:
    return name.lower().endswith(".gz")


def is_special_file(path: str | Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def find_inputs(names: list[str]) -> list[Input]:
    inputs = []
    for name in names or ["-"]:
        if name != "-" and os.path.isdir(name):
            nothing = Input(name, problem=f"this folder has no {', '.join(_SUFFIXES)} file")
            inputs += list(_in_folder(name)) or [nothing]
        else:
            inputs.append(Input(name, os.path.basename(name)))
    return inputs


def _unpacked(name: str) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        with gzip.open(name) as file:
            yield b""  # Even an empty document is one of bytes.
            while chunk := file.read1(_READ_SIZE):
                yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"it is named .gz, but cannot be unpacked: {error}") from error


def _in_folder(root: str) -> Iterator[Input]:
    errors: list[OSError] = []
    found: list[Path] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = _unhidden(subfolders)
        found += [Path(folder, n) for n in _unhidden(names) if n.lower().endswith(_SUFFIXES)]
    for path in sorted(found):
        # Opening a pipe would wait for a writer.
        problem = "it is not a regular file" if is_special_file(path) else ""
        yield Input(str(path), str(path.relative_to(root)), problem)
    yield from (Input(str(error.filename), problem=str(error.strerror)) for error in errors)


def _unhidden(names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith(".")]
