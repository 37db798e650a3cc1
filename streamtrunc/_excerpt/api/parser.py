"""`ExcerptParser`, and its result."""

from __future__ import annotations

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._base.record import PACKAGE, Record, final
from ..._engine.reader import ResultReader
from ..._text.display import collapse
from ..needs import SOURCE
from ..plan import Plan, plan_of_call, planned
from ..reading import DraftReader
from ..shortcuts.opening import find_opening
from ..write.source import SourceWriter
from .opening import write_opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..._chain.stages import HandlerSpec
    from ..._input.document import Document
    from ..._input.source import Chunk


class Excerpt(Record):
    """An excerpt's markup and displayed text, and the span of the source that it came from.

    `truncated` says whether displayed text or media follows the cut. `metadata` is what the
    handlers added.
    """

    __module__ = PACKAGE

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
class ExcerptParser(ResultReader[Excerpt], DraftReader):
    """Makes an `Excerpt` from chunks. It takes the options of `excerpt`.

    `handlers` are read-only handlers, which run in the same pass and fill `Excerpt.metadata`.
    """

    _looks_ahead = True
    _allows_shortcuts = True
    _is_first_chunk = True

    def _use_plan(self, plan: Plan, encoding: str | None, limits: Limits) -> None:
        self._plan = plan
        if encoding is not None or limits is not DEFAULT_LIMITS:
            DraftReader.__init__(self, plan, encoding, limits)
            self._allows_shortcuts = encoding in (None, "utf-8") and limits is DEFAULT_LIMITS

    @planned(_use_plan)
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
        unit: str | Callable[[str], int] = "utf-8",
        main_content: bool = False,
        section: str | None = None,
        start: int = 0,
        end: int | None = None,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        handlers: Iterable[HandlerSpec] = (),
    ) -> None:
        plan = plan_of_call(SOURCE, locals())
        self._share_pass_with(handlers)
        self._use_plan(plan, encoding, limits)
        if self._stage is not None:
            self._allows_shortcuts = False

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        super().reset()
        self._is_first_chunk = True

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        if self._is_first_chunk and self._allows_shortcuts and not self.done:
            self._is_first_chunk = False
            if opening := find_opening(data, self._plan, True, False):
                html, text, start, end = opening
                self._result = Excerpt(html, collapse(text), start, end, True, {})
                self.done = True
                return
        super().feed(data)

    def _conclude_document(self, document: Document) -> None:
        metadata = self._metadata()
        draft = self._finish_recording().draft
        html, span = write_opening(SourceWriter(draft, self._plan.options))
        start, end = draft.splice.start_after(span.start.cut.position), span.end.position
        # Freeing each of the two copies as soon as it is read lowers the peak of memory.
        draft.splice.forget(end)
        text = draft.text.read(0, span.end.length) + span.ellipsis
        draft.forget_text(draft.text.end)
        nowhere = (self._plan.options.start,) * 2
        offsets = (document.offset(start), document.offset(end)) if start < end else nowhere
        self._result = Excerpt(
            html, collapse(text) if start < end else "", *offsets, span.is_truncated, metadata
        )
