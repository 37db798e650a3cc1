"""`ExcerptParser`."""

from __future__ import annotations

from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.record import final
from .._engine.reader import Consumer, Pass, ResultReader
from .cutter import Cutter
from .options import Options
from .result import Excerpt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._chain.stages import HandlerSpec
    from .._input.document import Document
    from .._input.source import Source


@final
class ExcerptParser(ResultReader[Excerpt]):
    """Makes an `Excerpt` from chunks. It takes the options of `excerpt`.

    `handlers` are read-only handlers, which run in the same pass and fill `Excerpt.metadata`.
    """

    def __init__(
        self,
        *,
        blocks: int | None = 1,
        skip: str | None = ".message",
        within: str | None = None,
        prose: bool = False,
        words: int | None = None,
        chars: int | None = None,
        boundary: str | None = None,
        marker: str | None = None,
        ellipsis: str = "…",
        drop: str | None = None,
        drop_ids: bool = False,
        base_url: str | None = None,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        handlers: Iterable[HandlerSpec] = (),
    ) -> None:
        self._options = Options(
            blocks, skip, within, prose, words, chars, boundary, marker, ellipsis, drop, drop_ids,
            base_url,
        )  # fmt: skip
        self._stage = None
        if handlers:
            from .._chain.stages import readers_stage

            self._stage = readers_stage(handlers)
        super().__init__(encoding, limits)

    def _new_consumer(self, document: Document) -> Consumer:
        self._cutter = Cutter(self._options, document)
        self._cutter.looks_ahead = self._looks_ahead
        if self._stage is None:
            return Pass(self._cutter, document, self._scan_into)
        from .._chain.pipeline import Beside

        self._beside = Beside(self._cutter, self._stage, document, self._scan_into)
        return self._beside

    def _conclude_document(self) -> None:
        metadata = self._beside.conclude() if self._stage else {}
        self._result = Excerpt(*self._cutter.outcome(), metadata)

    _looks_ahead = True

    def _html(self, source: Source) -> str:
        """The markup alone, which takes no reading past the cut."""
        self._looks_ahead = False
        return self.parse(source).html
