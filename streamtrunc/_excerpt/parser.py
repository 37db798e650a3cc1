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

    from .._chain.alongside import Alongside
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
            from .._chain.alongside import readers_only

            self._stage = readers_only(handlers)
        super().__init__(encoding, limits)

    def _new_consumer(self, document: Document) -> Consumer:
        self._cutter = Cutter(self._options, document)
        self._alongside: Alongside | None = None
        if self._stage is not None:
            from .._chain import alongside

            self._alongside = alongside.Alongside(self._cutter, self._stage, document)
        return Pass(self, self._alongside or self._cutter, document)

    def _conclude_document(self) -> None:
        metadata = self._alongside.conclude() if self._alongside else {}
        self._result = Excerpt(*self._cutter.outcome(), metadata)

    def _html(self, source: Source) -> str:
        """The markup alone, which takes no reading past the cut."""
        self._cutter.looks_ahead = False
        return self.parse(source).html
