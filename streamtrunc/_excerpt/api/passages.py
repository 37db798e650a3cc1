"""`passages`: the stretches of a document that best answer a question."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits, check_count
from ..._search.query import Query
from ..._search.ranking import MOST_TERMS, ranked, sentences_of
from ..cut.seam import first_content
from ..cut.selection import Selection
from ..draft.span import Span, start_of
from ..reading import StepReader
from ..write.formats import FORMATS
from ..write.source import SourceWriter
from .choices import plan_in_format
from .parts import part_of
from .results import Part

if TYPE_CHECKING:
    from ..._input.source import Source

_LONGEST_SENTENCE = 400
_USUAL_TOKEN, _LONGEST_TOKEN = 4, 16  # In characters.


def passages(
    source: Source,
    query: str | Iterable[str],
    *,
    size: int,
    unit: str | Callable[[str], int] = "utf-8",
    format: str = "html",
    links: bool | None = None,
    images: bool | None = None,
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> list[Part]:
    """Return the stretches that best answer a query, in their order, within one `size` together.

    A document that fits comes whole. The query is written as for `snippet`, and may be a question.
    The options are those of `paginate`.
    """
    plan, form = plan_in_format(locals(), FORMATS, in_parts=True)
    check_count("size", size, 1)
    options, terms = plan.options, Query(query, is_loose=True)
    if len(terms.terms) > MOST_TERMS:
        raise ValueError(f"the query has over {MOST_TERMS:,} different terms")
    for recorder, _ in StepReader(plan, encoding, limits).steps(source):
        draft = recorder.draft
        if draft.splice.size > limits.max_held:
            raise draft.document.exceeded("max_held", draft.splice.start_after(0) + limits.max_held)
    if first_content(draft, 0) is None:
        return []
    writer, text = form.writer(draft, options), draft.text.read(0, draft.text.end)
    whole, found = Span(start_of(draft), draft.latest()), []
    may_fit = len(text) < _LONGEST_TOKEN * size or len(text.split()) < size
    if may_fit and options.measure(content := writer.write(whole)) <= size:
        found = [(whole, content)] if content else []
    else:
        unit_length = 1 if options.is_unit_built_in else _USUAL_TOKEN
        longest = min(size * unit_length // 2 + 1, _LONGEST_SENTENCE)
        selection = Selection(
            draft, list(sentences_of(text, longest)), writer.write, options.measure
        )
        selection.join_scraps(size, longest)
        ranking = ranked(text, selection.sentences, terms, draft.heading_offsets())
        found = selection.best(ranking, size, unit_length)
    html_writer = SourceWriter(draft, options)
    return [part_of(*each, options.measures_source, html_writer) for each in found]
