"""`split`: an excerpt, and the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._engine.events import Listener, Together
from ..._input.document import Document
from ..._text.display import is_visible
from ..cut.seam import find_seam
from ..draft.draft import Draft
from ..draft.pieces import NOWHERE, Cut
from ..draft.span import Span, start_of
from ..needs import LIST_SETTINGS, Needs
from ..options import Options, need_budget
from ..plan import Plan, plan_for, plan_of_call
from ..reading import StepReader, listener_for
from ..record.recorder import Recorder
from ..write.source import SourceWriter
from .opening import write_opening

if TYPE_CHECKING:
    from ..._article.main_content import MainContent
    from ..._input.source import Source

_HEAD = Needs(source=True, pieces=True, settings=LIST_SETTINGS, keeps_lead_in=True)
_REST = _HEAD | Needs(media=True, past_marker=True)


def split(
    source: Source,
    *,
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
) -> tuple[str, str]:
    """Return what `truncate` does, and everything after that cut, with its open tags reopened."""
    arguments = dict(locals())
    if words is chars is blocks is size is None and marker is None:
        raise need_budget("split")
    shared: dict[str, object] = {
        "within": within,
        "marker": marker,
        "drop": drop,
        "drop_ids": drop_ids,
    }
    shared |= {"section": section, "start": start, "end": end, "base_url": base_url}
    plan, rest_options = plan_of_call(_HEAD, arguments), plan_for(_REST, **shared).options
    reader = _SplitReader(plan, rest_options, encoding, limits)
    first_after = None  # The index of the first content after all that the head has recorded.
    for head, _ in reader.steps(source):
        draft = reader.rest.draft
        if first_after is None and head.is_finished:
            first_after = _index_of_first_visible(draft, head.draft.latest_end)
        if first_after is not None:  # The rest is written from the splice, and needs no pieces.
            draft.keep_first(first_after + 1)
    html, span = write_opening(SourceWriter(head.draft, plan.options))
    if _index_of_first_visible(draft, span.end.position) is None:
        return html, ""
    reader.rest.advance_source(draft.latest_end)
    # The rest reopens the wrappers that `prose` left out of the head.
    cut = Cut(span.end.position, span.end.node, draft.floor, 0, span.end.setting)
    cut.in_cdata = span.end.in_cdata
    is_all = span.end is NOWHERE and plan.options.has_stretch
    rest = Span(start_of(draft) if is_all else find_seam(draft, cut).next_start, draft.latest())
    return html, SourceWriter(draft, rest_options).write_result(rest)


def _index_of_first_visible(draft: Draft, position: int) -> int | None:
    """Return the index of the first piece from `position` on that shows something."""
    start = draft.split_at(position)
    for index, piece in enumerate(draft.pieces[start:], start):
        if piece.after or is_visible(draft.text.read(piece.offset, piece.end)):
            return index
    return None


class _SplitReader(StepReader):
    """Two recorders share the pass: one for the head, and one that keeps everything."""

    def __init__(
        self, plan: Plan, rest_options: Options, encoding: str | None, limits: Limits
    ) -> None:
        super().__init__(plan, encoding, limits)
        self._rest_options = rest_options

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        head = super()._listener(options, document, main)
        self.rest = Recorder(self._rest_options, document, False, main)
        return Together(head, listener_for(self.rest, self._rest_options))
