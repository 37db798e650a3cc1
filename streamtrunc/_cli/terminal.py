"""Writes results, messages and progress. A document's control characters never reach a terminal."""

from __future__ import annotations

import errno
import os
import re
import sys
import time
from functools import cache
from typing import Any, TextIO

# These include the marks that reorder text, and the surrogates for a file name's bad bytes.
_CONTROLS = "\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_PAUSE = 0.1  # Seconds between two updates of the progress line.


def _escaped(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def harmless(text: str) -> str:
    """Escape control characters, in JSON's way so that a JSON line stays valid."""
    return re.sub(f"[{_CONTROLS}]", _escaped, text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return harmless(re.sub("[\n\u2028\u2029]", _escaped, text))


def write(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # The pipe is closed.
            raise BrokenPipeError from error
        raise


def discard(stream: TextIO) -> None:
    """Python flushes a failed stream again as it exits, which must not fail a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Unfinished(str):
    """The start of a result, which the next text goes on with. It gets no line end."""


def show(text: str) -> None:
    """Output is UTF-8 on every platform, and verbatim unless it goes to a terminal."""
    end = b"" if isinstance(text, Unfinished) else b"\n"
    write((harmless(text) if sys.stdout.isatty() else text).encode(errors="replace") + end)


def complain(message: str) -> None:
    try:
        print(f"streamtrunc: {one_line(message)}", file=sys.stderr, flush=True)
    except OSError:  # The work goes on, and the exit status still tells.
        discard(sys.stderr)


def show_log(document: str) -> None:
    """From now on, each failure that a chain passes over is a line that names this document."""
    import logging  # It is too slow to import for every command.

    handler = _log_handler()
    handler.document = document
    logging.getLogger("streamtrunc").handlers = [handler]


@cache
def _log_handler() -> Any:
    """There is only one, since freeing one runs a callback in which a signal's exit is lost."""
    import logging

    class Log(logging.Handler):
        document = ""

        def emit(self, record: logging.LogRecord) -> None:
            complain(f"{self.document}: {record.getMessage()}")

    return Log()


class Progress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._is_on = total > 1 and sys.stderr.isatty()
        self._shown = ""
        self._due = 0.0

    def update(self, done: int, failed: int) -> None:
        if self._is_on and (not self._shown or time.monotonic() >= self._due):
            self._due = time.monotonic() + _PAUSE
            self._shown = f"{done}/{self._total} documents" + (f", {failed} failed" * bool(failed))
            print(f"\r{self._shown}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""
