"""`plain_text`, which writes the selected content in another form than source markup."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING, Any

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._engine.events import OPEN
from ..cut.ending import opening_span
from ..draft.draft import Draft
from ..draft.pieces import by_end
from ..reading import StepReader
from ..shortcuts.plan import plan_for
from ..write.formats import FORMATS
from ..write.writer import PieceWriter
from .opening import write_opening

if TYPE_CHECKING:
    from ..._input.source import Source


def plain_text(
    source: Source,
    *,
    links: bool = False,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    base_url: str | None = None,
    min_words: int | None = None,
    size: int | None = None,
    unit: str = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the displayed text, with its paragraphs, lines, lists, tables and code laid out.

    With `links`, a link's URL follows its text. The other options are those of `truncate`, but no
    budget is needed, and `size` measures the returned text.
    """
    return _converted("text", **locals())


def _converted(
    form: str, source: Source, encoding: str | None, limits: Limits, **options: Any
) -> str:
    format = FORMATS[form]
    assert issubclass(format.writer, PieceWriter)
    plan, writer = plan_for(format.needs, **options), None
    for recorder, _ in StepReader(plan, encoding, limits).steps(source):
        draft = recorder.draft
        if writer is None:
            writer = format.writer(draft, plan.options)
            writer.begin()
        _check_held(draft)
        if plan.options.size is None:  # A search for what fits would need all the pieces.
            count = bisect_left(draft.pieces, recorder.settled_length(), key=by_end)
            writer.add(draft.pieces[:count], OPEN, OPEN)
            del draft.pieces[:count]
    assert writer is not None
    if plan.options.size is not None:
        return write_opening(writer)[0]
    span = opening_span(draft, plan.options)
    writer.add(draft.pieces, span.end.position, span.end.length)
    result = writer.finish(span.ellipsis)
    draft.refuse_bad_bytes(result)
    return result


def _check_held(draft: Draft) -> None:
    """Raise if the text is over `max_held`, with an offset that no chunking changes."""
    most, pieces = draft.document.limits.max_held, draft.pieces
    if draft.text.end > most:
        cut = draft.latest()
        if pieces and pieces[0].offset <= most < pieces[-1].end:
            piece = pieces[draft.split_phrase_at(most + 1)]
            cut = piece.cut_at(max(most, piece.offset), draft.document)
        raise draft.document.exceeded("max_held", cut.position)
