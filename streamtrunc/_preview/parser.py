"""`preview` and `PreviewParser`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, final

from .._base.limits import DEFAULT_LIMITS, MIB, Limits, check_count, check_url
from .._engine.reader import Consumer, Pass, ResultReader
from .._input.document import HTML, Document
from .._input.source import as_chunk
from .collector import Collector
from .fields import Findings
from .result import FIELDS, Preview

if TYPE_CHECKING:
    from .._input.source import Chunk, Source

DEFAULT_NEED = ("title", "description")
DEFAULT_MAX_BYTES = 4 * MIB


def preview(
    source: Source,
    *,
    url: str | None = None,
    need: Iterable[str] = DEFAULT_NEED,
    max_bytes: int = DEFAULT_MAX_BYTES,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Preview:
    """Return a page's title, description and other fields, reading no more than `need` takes.

    Args:
        source: HTML as `str` or bytes, a path, an open file or an iterable of chunks.
        url: The page's address, against which its URLs are resolved.
        need: The fields worth reading past the head for.
        max_bytes: Where to stop reading, which is no error. For `str` it counts characters.
        encoding: The encoding of bytes. It overrides a `<meta>`, but not a byte order mark.
        limits: Bounds on the input.
    """
    parser = PreviewParser(
        url=url, need=need, max_bytes=max_bytes, encoding=encoding, limits=limits
    )
    return parser.parse(source)


def check_need(need: Iterable[str]) -> tuple[str, ...]:
    fields = (need,) if isinstance(need, str) else tuple(need)
    for field in fields:
        if field not in FIELDS:
            raise ValueError(f"need has {field!r}, but the fields are {', '.join(FIELDS)}")
    return fields


def findings_of(parser: PreviewParser) -> Findings:
    """Return what a parser has found. It is a function because a method would be public."""
    return parser._collector.findings


@final
class PreviewParser(ResultReader[Preview]):
    """Makes a `Preview` from chunks. It takes the options of `preview`."""

    _initial_dialect = HTML

    def __init__(
        self,
        *,
        url: str | None = None,
        need: Iterable[str] = DEFAULT_NEED,
        max_bytes: int = DEFAULT_MAX_BYTES,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        check_url(url)
        check_count("max_bytes", max_bytes, 1)
        self._url = url
        self._need = check_need(need)
        self._room = self._max_bytes = max_bytes
        super().__init__(encoding, limits)

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        self._room = self._max_bytes
        super().reset()

    def _new_consumer(self, document: Document) -> Consumer:
        self._collector = Collector(self._url, self._need, document)
        return Pass(self._collector, document, self._scan_into)

    def _conclude_document(self, document: Document) -> None:
        self._result = self._collector.preview()

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        if self.done:
            return
        chunk = as_chunk(data)
        room, self._room = self._room, self._room - len(chunk)
        super().feed(chunk if self._room >= 0 else chunk[:room])
        if self._room <= 0:
            self._collector.cut_short = True
            self.close()
