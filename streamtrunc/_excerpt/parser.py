"""`ExcerptParser`, and its result."""

from __future__ import annotations

from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.record import Record, final
from .._engine.reader import Consumer, ResultReader
from .._text.display import collapse
from .options import EXCERPT, checked_options
from .passes import CutReader, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._chain.pipeline import Beside
    from .._chain.stages import HandlerSpec, Stage
    from .._engine.events import Listener
    from .._input.document import Document


class Excerpt(Record):
    """An excerpt's markup and displayed text, and the span of the source that it came from.

    `truncated` says whether displayed text or media follows the cut. `metadata` is what the
    handlers added.
    """

    __module__ = "streamtrunc"

    html: str
    text: str
    start: int
    end: int
    truncated: bool
    metadata: dict[str, list[str]]

    def __init__(
        self,
        html: str,
        text: str,
        start: int,
        end: int,
        truncated: bool,
        metadata: dict[str, list[str]],
    ) -> None:
        vars(self).update(
            html=html, text=text, start=start, end=end, truncated=truncated, metadata=metadata
        )


@final
class ExcerptParser(ResultReader[Excerpt], CutReader):
    """Makes an `Excerpt` from chunks. It takes the options of `excerpt`.

    `handlers` are read-only handlers, which run in the same pass and fill `Excerpt.metadata`.
    """

    _stage: Stage | None = None
    _beside: Beside
    _looks_ahead = True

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
        min_words: int | None = None,
        read_more: str | None = None,
        size: int | None = None,
        unit: str = "utf-8",
        main_content: bool = False,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        handlers: Iterable[HandlerSpec] = (),
    ) -> None:
        options = checked_options(
            EXCERPT, blocks, skip, within, prose, words, chars, boundary, marker, ellipsis, drop,
            drop_ids, base_url, min_words, read_more, size, unit, main_content,
        )  # fmt: skip
        if handlers:
            from .._chain.stages import readers_stage

            self._stage = readers_stage(handlers)
            self._is_alone = self._stage is None
        CutReader.__init__(self, options, encoding, limits)

    def _first_pass(self, listener: Listener, document: Document) -> Consumer:
        if self._stage is None:
            return super()._first_pass(listener, document)
        from .._chain.pipeline import Beside

        self._beside = Beside(listener, self._stage, document, self._scan_into)
        return self._beside

    def _conclude_document(self, document: Document) -> None:
        metadata = self._beside.conclude() if self._stage else {}
        if self._cutter is None:
            assert self._opening is not None
            (html, text, start, end), truncated = self._opening, True
        else:
            html, ending = finish(self._cutter, self._options)
            draft, truncated = self._cutter.draft, ending.truncated
            start, end = draft.splice.start_after(0), ending.cut.position
            draft.splice.forget(end)
            text = draft.text.read(0, ending.cut.length) + ending.ellipsis
            draft.text.forget(draft.text.end)
        span = (document.offset(start), document.offset(end)) if start < end else (0, 0)
        self._result = Excerpt(
            html, collapse(text) if start < end else "", *span, truncated, metadata
        )
