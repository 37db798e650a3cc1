"""Turns any kind of source into chunks, lazily. The only file reading in the core is here."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from os import PathLike
    from typing import IO, Any, TypeAlias

    Chunk: TypeAlias = str | bytes | bytearray | memoryview
    Source: TypeAlias = Chunk | PathLike[str] | PathLike[bytes] | IO[Any] | Iterable[Chunk]

_READ_SIZE = 1 << 14
# Input that opens with a tag such as `<p>` has no byte order mark, and no head to name an encoding.
starts_in_body = re.compile(rb"[\n\r ]*+<(?:p|h[1-6]|div|[uo]l|blockquote|figure)[ >]").match


def as_chunk(value: Any) -> str | memoryview:
    if isinstance(value, str):
        return value
    try:
        data = memoryview(value)
    except TypeError:
        raise TypeError(f"a chunk must be str or bytes, not {type(value).__name__}") from None
    return data.cast("B") if data.c_contiguous and data.nbytes else memoryview(data.tobytes())


def chunks_of(source: Any) -> Generator[Chunk, None, None]:
    if isinstance(source, (str, bytes, bytearray, memoryview)):
        yield source
    elif hasattr(source, "__fspath__"):
        with open(source, "rb") as file:
            yield from _read(file)
    elif hasattr(source, "read"):
        yield from _read(source)
    elif hasattr(source, "buffer_info"):  # An array is bytes-like, though it iterates as numbers.
        yield memoryview(source)
    elif hasattr(source, "__iter__"):
        # Not `yield from`, which would close the caller's generator when we stop early.
        for chunk in source:  # noqa: UP028
            yield chunk
    else:
        raise TypeError(
            "a source must be str, bytes, a path, a file or an iterable of chunks, "
            f"not {type(source).__name__}"
        )


def _read(file: Any) -> Generator[Chunk, None, None]:
    # On a pipe, read(n) waits for all n, though the answer may have arrived already.
    if hasattr(file, "read1"):
        read = file.read1
    elif hasattr(file, "buffer") and not file.seekable():
        read = file.readline
    else:
        read = file.read
    chunk = read(_READ_SIZE)
    yield chunk  # Even if empty: it tells text from bytes.
    while chunk and (chunk := read(_READ_SIZE)):
        yield chunk
