"""`summary`: a post's opening, ready for an index page or a feed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._engine.reader import Consumer, Pass
from ..._input.document import Document
from ..cut.ending import before_last_colon, past_lines_of_code
from ..needs import Needs
from ..options import Options
from ..plan import Plan, plan_of_call
from ..reading import WholeReader, listener_for
from ..record.recorder import Recorder
from ..record.summary_blocks import AnyBlocks, SummaryParagraphs
from ..write.source import SourceWriter
from .fallback import WithFallback
from .opening import write_opening

if TYPE_CHECKING:
    from ..._article.main_content import MainContent
    from ..._input.source import Source

_SUMMARY = Needs(source=True, pieces=True, stands_alone=True)
_FOOTNOTE_MARKS = (
    'sup[id^=fnref], .footnote-ref, .footnote-reference, [role=doc-noteref], sup > a[href^="#"]'
)
_MOST_CODE_LINES = 8


def summary(
    source: Source,
    *,
    blocks: int | None = 1,
    skip: str | None = ".message",
    within: str | None = None,
    prose: bool = True,
    words: int | None = 120,
    chars: int | None = None,
    boundary: str | None = "sentence",
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = _FOOTNOTE_MARKS,
    drop_ids: bool = True,
    base_url: str | None = None,
    min_words: int | None = 15,
    read_more: str | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return a post's opening, past any byline, greeting or note, so that it can stand alone.

    Like an excerpt, it is the source's own markup, balanced and not sanitized. The options are
    those of `excerpt`, with other defaults.
    """
    reader = _SummaryReader(plan_of_call(_SUMMARY, locals()), encoding, limits)
    recorder = reader.read(source)
    if reader.any_blocks and not _has_text(recorder):
        recorder = reader.any_blocks
    draft, options = recorder.draft, reader.options
    if options.min_words is not None and not recorder.has_met_marker:
        excess = past_lines_of_code(draft, _MOST_CODE_LINES) or before_last_colon(draft)
        if excess:
            draft.excess, options = excess, options.but(boundary="sentence")
    return write_opening(SourceWriter(draft, options))[0]


def _has_text(recorder: Recorder) -> bool:
    return not all(map(recorder.draft.is_blank, recorder.draft.pieces))


class _SummaryReader(WholeReader):
    """Until the opening is found, a second recorder keeps the first block of any kind."""

    any_blocks: Recorder | None = None

    def __init__(self, plan: Plan, encoding: str | None, limits: Limits) -> None:
        super().__init__(plan, encoding, limits)
        self.options = plan.options

    def _recording_pass(
        self, options: Options, document: Document, main: MainContent | None = None
    ) -> Consumer:
        if not options.prose:
            return super()._recording_pass(options, document, main)
        looks_ahead = bool(options.read_more)

        def any_blocks_pass() -> Consumer:
            self.any_blocks = Recorder(options, document, looks_ahead, main, AnyBlocks)
            return Pass(listener_for(self.any_blocks, options), document)

        self._recorder = first = Recorder(options, document, looks_ahead, main, SummaryParagraphs)
        first_pass = Pass(listener_for(first, options), document)
        return WithFallback(first_pass, any_blocks_pass, lambda: first.has_kept_a_block)
