"""Checks, before `--output` writes anything, that no document would be lost."""

from __future__ import annotations

import os
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Hashable
from io import BufferedReader
from pathlib import Path
from typing import cast

from .arguments import WrongUsage
from .inputs import Input, is_special_file


def check_output_file(document: Input, output: str) -> None:
    if document.is_stdin and sys.stdin and not cast(BufferedReader, sys.stdin.buffer).peek(1):
        raise WrongUsage(f"standard input is empty, so {output} is not written: name an input")


def for_output_folder(inputs: list[Input], folder: str) -> list[Input]:
    """Check the destinations, and return the inputs without links that repeat another input."""
    if any(document.is_stdin for document in inputs):
        raise WrongUsage("standard input has no name to take in the --output folder")
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise WrongUsage(f"--output {folder} must be a folder for these inputs, but is a file")
    _check_names([document.relative for document in inputs if not document.problem], folder)
    kept = []
    writers: dict[Hashable, Input] = {}
    for document in inputs:
        path = os.path.join(folder, document.relative)
        if not document.problem and is_special_file(path):
            document = document._replace(problem=f"{path} is not a regular file")
        first = document if document.problem else writers.setdefault(_identity(path), document)
        if first is document:
            kept.append(document)
        elif _identity(first.name) != _identity(document.name):
            raise WrongUsage(f"{first.name} and {document.name} would both be written to {path}")
    for document in kept:
        writer = writers.get(_identity(document.name), document)
        if writer is not document:
            raise WrongUsage(
                f"the output of {writer.name} would replace the input {document.name}: "
                "give --output a folder outside the inputs"
            )
    return kept


def _check_names(names: list[str], folder: str) -> None:
    if len(set(map(_folded, names))) < len(set(names)) and _ignores_case(folder):
        names = list(map(_folded, names))
    for name, count in Counter(names).items():
        if count > 1:
            raise WrongUsage(f"{count} inputs would be written to {name} in the --output folder")


def _ignores_case(folder: str) -> bool:
    path = Path(folder).absolute()
    nearest = next(each for each in (path, *path.parents) if os.path.isdir(each))
    try:
        with tempfile.NamedTemporaryFile(prefix=".streamtrunc-", dir=nearest) as probe:
            return (nearest / Path(probe.name).name.upper()).exists()
    except OSError:
        return False  # Each write reports its own failure.


def _identity(path: str) -> Hashable:
    """A key that all paths to a file share. Hard links differ, as each is replaced separately."""
    path = os.path.realpath(path)  # `new/..` leads somewhere, once `new` has been made.
    try:
        status = os.stat(path)
    except OSError:
        return path
    is_unique = status.st_ino and status.st_nlink == 1
    return status.st_dev, status.st_ino, "" if is_unique else _folded(path)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
