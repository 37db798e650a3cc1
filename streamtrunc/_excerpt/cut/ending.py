"""Where an excerpt ends, by every option but `size`."""

from __future__ import annotations

from bisect import bisect_left
from itertools import groupby

from ..._base.patterns import lazy_pattern
from ..._syntax.elements import HEADINGS
from ..._text.budget import REACH, back_up
from ..._text.display import EDGE
from ..._text.sentences import ends_with_stop, introduces, last_sentence_end
from ..draft.edits import DECORATION
from ..draft.pieces import BLOCK_GAP, NOWHERE, by_end
from ..draft.span import BEGINNING, Span, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..._engine.events import Node
    from ..draft.draft import Draft
    from ..draft.edits import StandIn
    from ..draft.pieces import Cut, Piece
    from ..options import Options

_LISTS_AND_CODE = frozenset(("ul", "ol", "dl", "pre"))
_MOST_ANCESTORS = 16
_lines_of_code = lazy_pattern(f"[^\n{EDGE}]*+[\n{EDGE}]|.+").finditer


def opening_span(draft: Draft, options: Options) -> Span:
    if draft.excess is None:
        end = draft.last_cut()
        return Span(BEGINNING if end is NOWHERE else start_of(draft), end, draft.is_truncated())
    return span_before(draft, draft.excess, options)


def end_of_what_is_written(draft: Draft, cut: Cut, is_written: Callable[[Cut], bool]) -> int:
    """Return the position from which to go on after a cut, so that no idiom is read by halves.

    A formula that fits is written whole, so this moves past it. `is_written` says whether the
    result has all that lies before a later cut. Decorations are left to be read with what they
    belong to, unless there is nothing else before the cut.
    """
    pieces = draft.pieces
    index = stop = draft.index_from(cut.position)
    while index and _stand_in_of(pieces[index - 1]) is DECORATION:
        index -= 1
    if index == stop:
        last = pieces[stop - 1] if stop else None
        after = last.unbreakable.after if last and _stand_in_of(last) and last.unbreakable else None
        is_inside = after is not None and cut.position < after.position
        return after.position if after and is_inside and is_written(after) else cut.position
    earlier = next((x for x in reversed(pieces[:index]) if not draft.is_blank(x)), None)
    if earlier:
        return draft.end_of(earlier).position
    while stop < len(pieces) and _stand_in_of(pieces[stop]) is DECORATION:
        stop += 1
    return max(cut.position, pieces[stop - 1].start + len(pieces[stop - 1].raw))


def _stand_in_of(piece: Piece) -> StandIn | None:
    return piece.edit.stand_in if piece.edit else None


def past_lines_of_code(draft: Draft, most: int) -> int | None:
    """Return the index of the first kept text that follows so many lines of code."""
    end = draft.last_cut().length if draft.excess is None else draft.excess
    codes = groupby(draft.pieces, lambda piece: _code_around(piece.parent))
    for pieces in (list(group) for code, group in codes if code):
        start = pieces[0].offset
        text = draft.text.read(start, min(pieces[-1].end, end))
        for line in _lines_of_code(text, len(text) - len(text.lstrip())):
            if (most := most - 1) < 0 and line[0].strip():
                return start + line.end() - len(line[0].lstrip())
    return None


def before_last_colon(draft: Draft) -> int | None:
    """If the kept text ends in a colon and has a sentence before that, return the colon's index."""
    end = draft.last_cut().length
    text = draft.text.read(base := max(end - REACH, 0), end).rstrip()
    has_sentence = introduces(text) and text[: last_sentence_end(text, len(text) - 1)].strip()
    return base + len(text) - 1 if draft.excess is None and has_sentence else None


def _code_around(node: Node) -> Node | None:
    for _ in range(_MOST_ANCESTORS):
        if node.name == "pre" or not node.level:
            break
        node = node.parent
    return node if node.name == "pre" else None


def _code_at(draft: Draft, index: int) -> Node | None:
    return _code_around(_piece_at(draft, index).parent)


def _piece_at(draft: Draft, index: int) -> Piece:
    return draft.pieces[bisect_left(draft.pieces, index + 1, hi=len(draft.pieces) - 1, key=by_end)]


def span_before(draft: Draft, excess: int, options: Options, following: str = "") -> Span:
    """Return the span that ends at a good place before the index where a budget ran out."""
    span = _backed_up(draft, excess, options, following)
    if not options.needs.stands_alone:
        return span
    if span.end is NOWHERE or introduces(
        draft.text.read(max(span.end.length - 2, 0), span.end.length)
    ):
        # No sentence comes before the colon, so some of what it introduces is better than none.
        span = _backed_up(draft, excess, options.but(boundary="word"), following)
    over = _piece_at(draft, excess).start
    is_cut = (x.name in _LISTS_AND_CODE and x.closed_at > over for x in span.end.open_elements())
    if not span.ellipsis and options.ellipsis and any(is_cut):
        last = draft.text.read(span.end.length - 1, span.end.length)
        span.ellipsis = " " * ends_with_stop(last) + options.ellipsis
    return span


def _backed_up(draft: Draft, excess: int, options: Options, following: str) -> Span:
    """Back up from the index `excess`, where a budget ran out, to a good place for a cut.

    Whether a word ends at `excess` depends on the character there. `following` stands in for that
    character where an image, not text, is over the budget.
    """
    base = max(excess - REACH, 0)
    text = draft.text.read(base, excess) + (following or draft.text.read(excess, excess + 1))
    limit, boundary = excess - base, options.boundary
    if options.needs.stands_alone and boundary == "sentence" and (code := _code_at(draft, excess)):
        limit = max(min(draft.pieces[draft.index_from(code.start)].offset, excess) - base, 0)
    on_colon = None  # The span that ends on a colon, in case no sentence comes before that.
    while True:
        edge = _last_block_edge(draft, base, text, limit) if boundary == "block" else 0
        end, ellipsis = (edge, "") if edge else back_up(text, limit, boundary, options.ellipsis)
        if not end:
            return on_colon or Span(BEGINNING, NOWHERE, True)
        cut, earlier = cut_after(draft, base + end, 0, excess)
        if earlier is None and boundary:
            earlier = _heading_start(draft, cut)
        if earlier is not None and earlier > base:
            limit = min(earlier - base, end - 1)
            continue
        span = Span(start_of(draft), cut, True, ellipsis)
        ends_block = EDGE in text[end : len(text) - len(text[end:].lstrip())]
        if options.min_words is None or not (ends_block and introduces(text[:end])):
            return span
        # There is no room for what the colon introduces, so the sentence before ends the excerpt.
        on_colon, boundary = on_colon or span, "sentence"
        limit = last_sentence_end(text, end - 1)
        if not text[:limit].strip() or _heading_of(
            draft.cut_at(base + len(text[:limit].rstrip()))[0]
        ):
            return on_colon


def _last_block_edge(draft: Draft, base: int, text: str, limit: int) -> int:
    """Return where in `text` the last paragraph, item or row before `limit` ends, or else 0."""
    pieces = draft.pieces
    last = base + len(text) - len(text[limit:].lstrip())
    for index in range(min(bisect_left(pieces, last + 1, key=by_end), len(pieces) - 1), 0, -1):
        piece = pieces[index]
        if piece.offset <= base:
            break
        is_edge = piece.gap & BLOCK_GAP and piece.offset <= last
        if is_edge and not _in_one_row_or_code(pieces[index - 1].parent, piece.parent):
            return len(text[: piece.offset - base].rstrip())
    return 0


def _in_one_row_or_code(one: Node, other: Node) -> bool:
    """Return whether two nodes are in different cells of one row, or in one code block."""
    while one is not other:
        one, other = (one.parent, other) if one.level > other.level else (one, other.parent)
    return one.name in ("tr", "pre") or (one.name == "code" and one.parent.name == "pre")


def cut_after(draft: Draft, length: int, first: int, excess: int) -> tuple[Cut, int | None]:
    """Return the cut after `length` characters of text, and an index to back up to or None.

    The index is that of a formula or ruby pair that the cut would split. It is given only if some
    text lies between the index `first` and it, so that backing up leaves something.
    """
    cut, piece = draft.cut_at(length)
    unbreakable, earlier = piece.unbreakable, None
    if unbreakable is not None and unbreakable.block_offset > excess:
        if unbreakable.after and not draft.text.read(length, unbreakable.after.length).strip():
            return unbreakable.after, None
        if draft.text.read(max(first, unbreakable.offset - REACH), unbreakable.offset).strip():
            earlier = unbreakable.offset
    return cut, earlier


def _heading_of(cut: Cut) -> Node | None:
    """Return the outermost heading that is open at the cut."""
    headings = [node for node in cut.open_elements() if node.name in HEADINGS]
    return headings[-1] if headings else None


def _heading_start(draft: Draft, cut: Cut) -> int | None:
    """If the cut is in a heading that has text before it, return the index at which that starts."""
    if (heading := _heading_of(cut)) is None:
        return None
    offset = draft.pieces[draft.index_from(heading.start)].offset
    return offset if draft.text.read(max(offset - REACH, 0), offset).strip() else None
