"""Where an excerpt ends, by every option but `size`."""

from __future__ import annotations

from ..._syntax.elements import HEADINGS
from ..._text.budget import REACH, back_up
from ..draft.pieces import NOWHERE
from ..draft.span import BEGINNING, Span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.draft import Draft
    from ..draft.pieces import Cut
    from ..options import Options


def opening_span(draft: Draft, options: Options) -> Span:
    if draft.excess is None:
        return Span(BEGINNING, draft.last_cut(), draft.is_truncated())
    return span_before(draft, draft.excess, options)


def span_before(draft: Draft, excess: int, options: Options, following: str = "") -> Span:
    """Back up from the index `excess`, where a budget ran out, to a good place for a cut.

    Whether a word ends at `excess` depends on the character there. `following` stands in for that
    character where an image, not text, is over the budget.
    """
    base = max(excess - REACH, 0)
    text = draft.text.read(base, excess) + (following or draft.text.read(excess, excess + 1))
    limit = excess - base
    while True:
        end, ellipsis = back_up(text, limit, options.boundary, options.ellipsis)
        if not end:
            return Span(BEGINNING, NOWHERE, True)
        cut, earlier = cut_after(draft, base + end, 0, excess)
        if earlier is None and options.boundary:
            earlier = _heading_start(draft, cut)
        if earlier is None or earlier <= base:
            return Span(BEGINNING, cut, True, ellipsis)
        limit = min(earlier - base, end - 1)


def cut_after(draft: Draft, length: int, first: int, excess: int) -> tuple[Cut, int | None]:
    """Return the cut after `length` characters of text, and an index to back up to or None.

    The index is that of a formula or ruby pair that the cut would split. It is given only if some
    text lies between the index `first` and it, so that backing up leaves something.
    """
    cut, piece = draft.cut_at(length)
    unit, earlier = piece.unit, None
    if unit is not None and unit.block_offset > excess:
        if unit.after and not draft.text.read(length, unit.after.length).strip():
            return unit.after, None
        if draft.text.read(max(first, unit.offset - REACH), unit.offset).strip():
            earlier = unit.offset
    return cut, earlier


def _heading_start(draft: Draft, cut: Cut) -> int | None:
    """If the cut is in a heading that has text before it, return the index at which that starts."""
    headings = [node for node in cut.open_elements() if node.name in HEADINGS]
    if not headings:
        return None
    offset = draft.pieces[draft.index_from(headings[-1].start)].offset
    return offset if draft.text.read(max(offset - REACH, 0), offset).strip() else None
