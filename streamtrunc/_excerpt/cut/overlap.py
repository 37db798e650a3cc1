"""Chooses how much of the end of one part the next opens with."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from operator import neg

from ..._base.patterns import lazy_pattern
from ..._text.display import EDGE
from ..._text.sentences import last_sentence_end
from ..._text.words import last_word_end
from ..draft.draft import Draft
from ..draft.pieces import Piece, by_end
from ..draft.span import Span, Start
from ..options import Options
from .fit import first_over
from .seam import start_of_text

_LONGEST_ROW = 4096  # In source.
_lines = lazy_pattern(rf"[\n{EDGE}]([ \t\xa0]*+)(?=\S)").finditer


def with_overlap(
    draft: Draft, options: Options, part: Span, start: Start, room: Callable[[Start], int]
) -> Start:
    """Move the start of the next part back into `part`, to a sentence, a line of code or a row.

    Only in prose, and where none of those fits, does it go to a word.
    `room` says how much of the allowance a start leaves.
    """
    first = _earliest_offset(draft, options, part)
    text = draft.text.read(first, part.end.length).rstrip()
    # A caller's unit, such as a token, is seldom longer than this many characters.
    reach = options.overlap * (1 if options.is_unit_built_in else 16)
    base = max(_index_of_last(reach, text) - 2, 0)

    def moved_to(index: int) -> Start:
        cut = start_of_text(draft, first + index)
        overlap = draft.pieces[draft.split_at(cut.position) : draft.index_from(start.cut.position)]
        moved = start.copy()
        moved.cut, moved.overlap, moved.omitted = cut, overlap, None
        return moved

    moved: dict[int, Start] = {}

    def room_at(starts: list[int], number: int) -> int:
        moved[number] = moved_to(starts[number])
        return room(moved[number])

    def estimate(starts: list[int], number: int, left: int) -> int:
        """Return the number of the first start that is over, if a character costs a unit."""
        return bisect_right(starts, left - starts[number], key=neg) - (left < 0)

    may_start_at = partial(_may_start_at, draft, options, part)
    lines = set(_line_starts(draft, first, text, base))
    for last_end in (last_sentence_end, last_word_end):
        starts = _starts_after(last_end, text, base)
        if not base and text.strip() and (first > part.start.cut.length or part.start.opens_block):
            starts.append(len(text) - len(text.lstrip()))
        if last_end is last_word_end:  # Words are taken only as far back as the prose goes.
            starts = list(takewhile(lambda each: may_start_at(first + each, False), starts))
        else:
            starts = sorted({*starts, *lines}, reverse=True)
            starts = [each for each in starts if may_start_at(first + each, each in lines)]
        guess = len(starts) - 1 if options.is_unit_built_in else len(starts) // 4
        count = first_over(
            partial(room_at, starts), 0, len(starts), guess, partial(estimate, starts)
        )
        if count:
            return moved[count - 1]
    return start


def _line_starts(draft: Draft, first: int, text: str, base: int) -> Iterator[int]:
    """Yield the indexes from `base` on at which a line of code starts, before its indentation."""
    for line in _lines(text, base):
        if _piece_at(draft, first + line.end(1)).setting.pre:
            yield line.start(1)


def _may_start_at(draft: Draft, options: Options, part: Span, offset: int, is_line: bool) -> bool:
    """Return whether an overlap that starts at this offset would split no line and no row."""
    piece = _piece_at(draft, offset)
    row, table = piece.setting.row, piece.setting.table
    is_in_layout = table and options.needs.layout and table.is_layout
    if row is None or is_in_layout:
        return is_line or piece.setting.pre is None
    if row.node.start < part.start.cut.position:  # It is too long to be a row of data.
        return part.start.cut.position - row.node.start > _LONGEST_ROW and not piece.setting.pre
    return not draft.text.read(
        draft.pieces[draft.index_from(row.node.start)].offset, offset
    ).strip()


def _piece_at(draft: Draft, offset: int) -> Piece:
    return draft.pieces[bisect_right(draft.pieces, offset, key=by_end)]


def _index_of_last(count: int, text: str) -> int:
    """Return where the last characters start. A run of white space, which may collapse, is one."""
    last = re.match(rf"(?:\S|\s++){{0,{min(count, 1 << 30)}}}+", text[::-1])
    return len(text) - (last.end() if last else 0)


def _starts_after(last_end: Callable[[str, int], int], text: str, base: int) -> list[int]:
    """Return the indexes from `base` on at which a sentence or a word starts, latest first."""
    starts, limit = [], len(text) - 1
    while limit > base and (end := last_end(text, limit)) > base:
        starts.append(len(text) - len(text[end:].lstrip()))
        limit = len(text[:end].rstrip()) - 1
    return starts


def _earliest_offset(draft: Draft, options: Options, part: Span) -> int:
    """An overlap never reaches back over a heading, nor over what is repeated anyway."""
    for piece in reversed(draft.pieces[: draft.index_from(part.end.position)]):
        setting = piece.setting
        is_header = options.repeat_table_headers and setting.row and setting.row.is_header
        is_term = options.repeat_headings and setting.is_title and setting.term
        if is_header or is_term or setting.heading:
            return piece.end
    return part.start.cut.length
