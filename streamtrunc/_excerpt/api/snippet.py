"""`snippet`: the passage of a document that best matches a query."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._syntax.elements import HEADINGS
from ..._text.query import Query
from ..._text.regions import BODY, CODE, HEADING
from ..._text.search import Search
from ..needs import Needs
from ..reading import STEP, StepReader
from ..shortcuts.plan import plan_for

if TYPE_CHECKING:
    from ..._input.source import Source

_TEXT_ALONE = Needs(settings=HEADINGS | {"pre"})


def snippet(
    source: Source,
    query: str | Iterable[str],
    *,
    words: int | None = 30,
    chars: int | None = None,
    ellipsis: str = "…",
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the stretch of displayed text that best matches a query, with each match in `<mark>`.

    A query has words, "quoted phrases" and prefixes*, in a string or a list. The result is escaped
    text with no other markup. The options are those of `excerpt`.
    """
    checked = plan_for(_TEXT_ALONE, words=words, chars=chars, ellipsis=ellipsis).options
    if words is chars is None:
        raise ValueError("snippet needs a budget: give words or chars")
    # The budgets bound the passage, not the recording.
    plan = plan_for(_TEXT_ALONE, within=within, drop=drop, main_content=main_content)
    reader, search = StepReader(plan, encoding, limits), Search(Query(query), words, chars)
    taken = 0
    for recorder, _ in reader.steps(source):
        draft = recorder.draft
        for index, setting in draft.setting_changes:
            search.mark(index, HEADING if setting.heading else CODE if setting.pre else BODY)
        draft.setting_changes.clear()
        while taken < draft.text.end and not search.is_settled:
            start, taken = taken, min(taken + STEP, draft.text.end)
            search.add(draft.text.read(start, taken))
        draft.text.forget(taken)
        if search.is_settled:
            break
        if search.held > limits.max_held:
            raise draft.document.exceeded("max_held", draft.latest_end)
    result = search.finish().render(words, chars, checked.ellipsis)
    draft.refuse_bad_bytes(result)
    return result
