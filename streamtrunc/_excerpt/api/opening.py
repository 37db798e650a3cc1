"""Cuts and writes the opening of a finished draft."""

from __future__ import annotations

from ..cut.ending import opening_span
from ..draft.pieces import NOWHERE
from ..draft.span import BEGINNING, Span
from ..reading import WholeReader
from ..write.source import SourceWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._base.limits import Limits
    from ..._input.source import Source
    from ..plan import Plan
    from ..write.writer import Writer


def write_opening(writer: Writer) -> tuple[str, Span]:
    draft, options = writer.draft, writer.options
    if options.size is None:
        span = opening_span(draft, options)
    else:
        from ..cut.size import fitted_span

        is_truncated = draft.excess is not None or bool(draft.pieces)
        fitted = fitted_span(draft, options, options.size, writer.from_start)
        if fitted is None:
            return "", Span(BEGINNING, NOWHERE, is_truncated)
        span, text = fitted
        if "\ufffd" not in text:  # Only the strict way of writing raises for bad bytes.
            return text, span
    return writer.write_result(span), span


def parsed_excerpt(source: Source, plan: Plan, encoding: str | None, limits: Limits) -> str:
    draft = WholeReader(plan, encoding, limits).read(source).draft
    return write_opening(SourceWriter(draft, plan.options))[0]
