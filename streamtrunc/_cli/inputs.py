"""From the arguments to a list of documents."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_SUFFIXES = (".html", ".htm", ".xhtml")
# These files are not one page, and would be misread as one. Each kind has its suffixes, and advice.
_OTHER_KINDS = {
    "a WARC file": ("warc", "see docs/crawl.md in the manual"),
    "a JSON Lines file": ("jsonl ndjson", "see docs/crawl.md in the manual"),
    "an e-book": ("epub mobi azw azw3", "docs/recipes.md in the manual reads an EPUB"),
    "an e-mail file": ("eml mbox msg mht mhtml", "docs/recipes.md in the manual reads an e-mail"),
    "a feed": ("rss atom", "give the HTML of each of its items"),
    "a PDF file": ("pdf", "convert it to HTML first"),
    "an office document": ("doc docx odt rtf ppt pptx odp xls xlsx ods", "save it as HTML first"),
    "an archive": ("zip tar tgz 7z rar chm wacz zim webarchive", "unpack it first"),
    "a picture": ("png jpg jpeg gif webp", "give the page that shows it"),
}
_SUFFIX = r"\.(\w+?)(?:\.(?:wat|wet|gz|bz2|xz|zst))*\Z"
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

    def is_replaced_by(self, path: Path) -> bool:
        """Return whether a write to the path, which follows links, would take this one's place."""
        try:
            own = os.fstat(sys.stdin.fileno()) if self.is_stdin else os.stat(self.name)
            is_same = os.path.isfile(path) and os.path.samestat(own, os.stat(path))
        except (OSError, AttributeError):
            return False
        names = (os.path.realpath(each).casefold() for each in (self.name, path))
        return is_same and (own.st_nlink == 1 or self.is_stdin or len(set(names)) == 1)

    def with_suffix(self, suffix: str) -> Input:
        """Return it with another suffix on the name that it gets in an output folder."""
        stem = re.sub(r"(?i)(?:\.x?html?)?(?:\.gz)?\Z", "", self.relative)
        return self._replace(relative=stem + suffix)

    @property
    def source(self) -> Path | BinaryIO | Iterator[bytes]:
        if self.is_url:
            raise ValueError("only preview fetches URLs: pipe the page in instead")
        if not self.is_stdin:
            return _unpacked(self.name) if is_gzip(self.name) else Path(self.name)
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        return sys.stdin.buffer


def is_gzip(path: str | Path) -> bool:
    """Judge by its name or, for a link, also by the name of the file that it leads to."""
    return any(name.lower().endswith(".gz") for name in (str(path), os.path.realpath(path)))


def is_special_file(path: str | Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def find_inputs(names: list[str]) -> list[Input]:
    inputs = []
    for name in names or ["-"]:
        if name != "-" and os.path.isdir(name):
            problem = f"this folder has no {', '.join(_SUFFIXES)} file, gzipped or not"
            inputs += list(_in_folder(name)) or [Input(name, problem=problem)]
        else:
            inputs.append(_named(name))
    return inputs


def _named(name: str) -> Input:
    document = Input(name, os.path.basename(name))
    found = None if document.is_url else re.search(_SUFFIX, name.lower())
    for kind, (suffixes, advice) in _OTHER_KINDS.items():
        if found and found[1] in suffixes.split():
            return document._replace(problem=f"it is {kind}, not a page: {advice}")
    return document


def _is_page(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_SUFFIXES)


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
        found += [Path(folder, n) for n in _unhidden(names) if _is_page(n)]
    for path in sorted(found):
        # Opening a pipe would wait for a writer.
        problem = "it is not a regular file" if is_special_file(path) else ""
        yield Input(str(path), str(path.relative_to(root)), problem)
    yield from (Input(str(error.filename), problem=str(error.strerror)) for error in errors)


def _unhidden(names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith(".")]
