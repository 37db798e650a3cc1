"""`snippet`: the passage of a document that best matches a query."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._search.query import Query
from ..._search.regions import BODY, CODE, HEADING
from ..._search.search import Search
from ..draft.pieces import Piece
from ..draft.shown import ShownText
from ..needs import SHOWN
from ..plan import plan_for, plan_of_call
from ..reading import StepReader

if TYPE_CHECKING:
    from ..._input.source import Source


def snippet(
    source: Source,
    query: str | Iterable[str],
    *,
    words: int | None = 30,
    chars: int | None = None,
    ellipsis: str = "…",
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the stretch of displayed text that best matches a query, with each match in `<mark>`.

    A query has words, "quoted phrases" and prefixes*, in a string or a list. The result is escaped
    text with no other markup. The options are those of `excerpt`.
    """
    # The budgets bound the passage, not the recording.
    plan = plan_of_call(SHOWN, locals(), words=None, chars=None, ellipsis="")
    checked = plan_for(SHOWN, words=words, chars=chars, ellipsis=ellipsis).options
    if words is chars is None:
        raise ValueError("snippet needs a budget: give words or chars")
    reader, search = StepReader(plan, encoding, limits), Search(Query(query), words, chars)
    shown: ShownText | None = None
    for recorder, is_last in reader.steps(source):
        draft = recorder.draft
        if recorder.awaits_stretch:
            continue
        shown = shown or ShownText(draft, 0)
        count = len(draft.pieces) if is_last else recorder.final_piece_count()
        for kind, pieces in groupby(draft.pieces[:count], _region_of):
            if kind != search.kind:
                search.add(shown.close())
                search.kind = kind
            search.add(shown.of(list(pieces)))
        if is_last:
            search.add(shown.rest())
        draft.forget_pieces(count)
        draft.forget_text(shown.offset)
        if search.is_settled:
            break
        if search.held > limits.max_held:
            raise draft.document.exceeded("max_held", draft.latest_end)
    result = search.finish().render(words, chars, checked.ellipsis)
    draft.refuse_bad_bytes(result)
    return result


def _region_of(piece: Piece) -> int:
    return HEADING if piece.setting.heading else CODE if piece.setting.pre else BODY
