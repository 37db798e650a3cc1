"""`snippet`: the passage of a document that best matches a query."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._search.query import Query
from ..._search.regions import BODY, CODE, HEADING
from ..._search.search import Search
from ..._syntax.elements import HEADINGS
from ..needs import Needs
from ..plan import plan_for, plan_of_call
from ..reading import StepReader

if TYPE_CHECKING:
    from ..._input.source import Source

_TEXT_ALONE = Needs(settings=HEADINGS | {"pre"}, idioms=True, afresh=True, regions=True)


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
    plan = plan_of_call(_TEXT_ALONE, locals(), words=None, chars=None, ellipsis="")
    checked = plan_for(_TEXT_ALONE, words=words, chars=chars, ellipsis=ellipsis).options
    if words is chars is None:
        raise ValueError("snippet needs a budget: give words or chars")
    reader, search = StepReader(plan, encoding, limits), Search(Query(query), words, chars)
    taken = 0
    for recorder, is_last in reader.steps(source):
        draft = recorder.draft
        hold = draft.holds[0] if draft.holds and not is_last else None
        for offset, setting in draft.take_setting_changes(hold.offset if hold else draft.text.end):
            text, taken = draft.take_shown(taken, offset, hold)
            search.add(text)
            search.kind = HEADING if setting.heading else CODE if setting.pre else BODY
        text, taken = draft.take_shown(taken, hold.offset if hold else draft.text.end, hold)
        search.add(text)
        if search.is_settled:
            break
        if search.held > limits.max_held:
            raise draft.document.exceeded("max_held", draft.latest_end)
    result = search.finish().render(words, chars, checked.ellipsis)
    draft.refuse_bad_bytes(result)
    return result
