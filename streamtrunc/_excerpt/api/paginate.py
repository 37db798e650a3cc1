"""`paginate`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._engine.events import Interest
from ..._text.display import collapse
from ..cut.paginator import Paginator
from ..needs import SETTINGS_FOR_CUTS, Needs
from ..options import Options
from ..reading import STEP, StepReader
from ..shortcuts.plan import plan_for
from ..write.source import SourceWriter
from .heading_path import HeadingPath
from .parts import Part

if TYPE_CHECKING:
    from ..._input.source import Source

_PARTS = Needs(
    source=True,
    settings=SETTINGS_FOR_CUTS,
    media=True,
    interest=Interest(watched=[("href", "^#")]),  # A heading's text leaves out its permalink.
    past_marker=True,
    in_parts=True,
)


def paginate(
    source: Source,
    *,
    words: int | None = None,
    chars: int | None = None,
    size: int | None = None,
    unit: str = "utf-8",
    marker: str | None = None,
    before: str | None = None,
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Part]:
    """Cut a whole document into parts that are each within the budgets and safe to embed.

    Each `marker` comment, and each match of the selector `before`, starts a new part. The other
    options are those of `excerpt`. The parts come as soon as they are known.
    """
    plan = plan_for(
        _PARTS, words=words, chars=chars, size=size, unit=unit, marker=marker, before=before,
        within=within, main_content=main_content, drop=drop, base_url=base_url,
    )  # fmt: skip
    if words is chars is size is None and marker is None and not before:
        raise ValueError("paginate needs a budget: give words, chars, size, marker or before")
    return _parts(StepReader(plan, encoding, limits), source, plan.options)


def _parts(reader: StepReader, source: Source, options: Options) -> Iterator[Part]:
    paginator = None
    for recorder, is_last in reader.steps(source):
        draft, document = recorder.draft, recorder.draft.document
        if paginator is None:
            writer, path = SourceWriter(draft, options), HeadingPath(draft)
            paginator = Paginator(draft, options, writer.write)
        for span in paginator.ready_spans(is_last):
            start, end = draft.splice.start_after(span.start.cut.position), span.end.position
            html = writer.write_result(span)
            document.check_held(start, start + min(len(html), end - start))
            text = collapse(draft.text.read(span.start.cut.length, span.end.length))
            yield Part(html, text, document.offset(start), document.offset(end), path.advance(end))
        # The last step may have run past the end of the part that is in hand.
        if not is_last and draft.splice.size > document.limits.max_held + 2 * STEP:
            start = draft.splice.start_after(paginator.start.cut.position)
            raise document.exceeded("max_held", start + document.limits.max_held)
