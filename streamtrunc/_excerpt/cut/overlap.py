"""Chooses how much of the end of one part the next opens with."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from ..._text.sentences import last_sentence_end
from ..._text.words import last_word_end
from ..draft.draft import Draft
from ..draft.span import Span, Start
from ..options import Options
from .fit import first_over
from .seam import start_of_text


def with_overlap(
    draft: Draft, options: Options, part: Span, start: Start, room: Callable[[Start], int]
) -> Start:
    """Move the start of the next part back into `part`, to a sentence's start or else a word's.

    `room` says how much of the allowance a start leaves.
    """
    first = _earliest_offset(draft, options, part)
    text = draft.text.read(first, part.end.length).rstrip()
    # A caller's unit, such as a token, is seldom longer than this many characters.
    reach = options.overlap * (1 if options.is_unit_built_in else 8) + 1
    base, likely = _index_of_last(2 * reach, text), _index_of_last(reach - reach // 6, text)

    def moved_to(index: int) -> Start:
        cut = start_of_text(draft, first + index)
        overlap = draft.pieces[draft.split_at(cut.position) : draft.index_from(start.cut.position)]
        return start.but(cut=cut, overlap=overlap, omitted=None)

    def room_at(starts: list[int], number: int) -> int:
        return room(moved_to(starts[number]))

    for last_end in (last_sentence_end, last_word_end):
        starts = _starts_after(last_end, text, base)
        if not base and text.strip() and (first > part.start.cut.length or part.start.opens_block):
            starts.append(len(text) - len(text.lstrip()))
        guess = sum(index >= likely for index in starts)
        if not options.is_unit_built_in:
            guess //= 2
        count = first_over(partial(room_at, starts), 0, len(starts), guess)
        if count:
            return moved_to(starts[count - 1])
    return start


def _index_of_last(count: int, text: str) -> int:
    """Return where the last characters start. White space varies by chunking, so none counts."""
    last = re.match(rf"(?:\S\s*+){{0,{min(count, 1 << 30)}}}+", text[::-1])
    return len(text) - (last.end() if last else 0)


def _starts_after(last_end: Callable[[str, int], int], text: str, base: int) -> list[int]:
    """Return the indexes from `base` on at which a sentence or a word starts, latest first."""
    starts, limit = [], len(text) - 1
    while limit > base and (end := last_end(text, limit)) > base:
        starts.append(len(text) - len(text[end:].lstrip()))
        limit = len(text[:end].rstrip()) - 1
    return starts


def _earliest_offset(draft: Draft, options: Options, part: Span) -> int:
    """An overlap leaves out the headings and header rows that are repeated anyway."""
    for piece in reversed(draft.pieces[: draft.index_from(part.end.position)]):
        setting = piece.setting
        is_header = options.repeat_table_headers and setting.row and setting.row.is_header
        if is_header or (options.repeat_headings and setting.heading):
            return piece.end
    return part.start.cut.length
