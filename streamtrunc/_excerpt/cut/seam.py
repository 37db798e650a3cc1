"""The seam between two spans: how far the first may reach, and where the second starts."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from ..._engine.events import Node
from ..._syntax.elements import BLOCK
from ..._syntax.grammar import ATTRIBUTES, PHRASE, SPACE, WHITESPACE
from ..._text.display import EDGE
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, Cut, Piece
from ..draft.span import Start


class Seam(NamedTuple):
    # The cut moved on over the end tags that follow it, if they close a block. Otherwise None.
    block_end: Cut | None
    next_start: Start


def find_seam(draft: Draft, cut: Cut) -> Seam:
    """Some content must follow the cut. This splits the pieces at the seam."""
    index = draft.split_at(cut.position)
    text_end = draft.pieces[index - 1].end if index else 0
    piece = first_content(draft, index)
    assert piece is not None
    starts_block = piece.gap & BLOCK_GAP
    may_open_with_space = not starts_block or draft.text.read(piece.offset, piece.end)[:1].isspace()
    first = _first_character(draft, piece) if may_open_with_space else piece.cut_before()

    # Elements that end before the next content are not reopened.
    position, node, last_closed = cut.position, cut.node, None
    while node.level > cut.floor and node.closed_at <= first.position:
        position, last_closed, node = max(position, node.closed_at), node, node.parent
    closed = Cut(position, node, cut.floor, cut.length, cut.setting)
    closed.in_cdata = cut.in_cdata and position == cut.position
    ends_block = last_closed is not None and _only_tags_end_block(draft, cut, last_closed)

    if cut.setting.pre and cut.setting.pre.closed_at > first.position:
        position = draft.splice.start_after(position)
    else:
        space = _space_pattern(draft.document.codec.encode("\xa0"))
        position = draft.splice.start_after(position, space, first.position)
    start = _start(draft, closed, position, cut.position)
    if position < first.position:
        start.omitted = _space_after_start_tags(draft, position, text_end, first)
    start.opens_block = bool(starts_block)
    return Seam(closed if ends_block else None, start)


def start_at_content(draft: Draft, start: Start) -> Start | None:
    """Move a start on to its first content, past scripts and the like. None if it is there."""
    piece = first_content(draft, draft.index_from(start.cut.position))
    first = _first_character(draft, piece) if piece else start.cut
    if start.cut.position >= first.position:
        return None
    return _start(draft, first, first.position, start.previous_end)


def start_of_text(draft: Draft, index: int) -> Cut:
    """Return the cut just before the character at this index, inside any elements around it."""
    piece = draft.pieces[draft.split_phrase_at(index + 1)]
    if index <= piece.offset:
        return piece.cut_before()
    cut = piece.cut_at(index, draft.document)
    cut.position += piece.raw.startswith("\r\n", cut.position - piece.start - 1)
    return cut


def _start(draft: Draft, opened: Cut, position: int, previous_end: int) -> Start:
    """Return a start at `position`, inside the elements that are open at the cut `opened`."""
    length = draft.pieces[draft.split_at(position)].offset
    cut = Cut(position, opened.node, opened.floor, length, opened.setting)
    cut.in_cdata = opened.in_cdata
    return Start(cut, previous_end)


@cache
def _space_pattern(no_break_space: str) -> re.Pattern[str]:
    line_break = f"<(?i:br)(?=[ />]){ATTRIBUTES}>"
    no_break_spaces = f"&nbsp;|&#160;|&#x[aA]0;|{re.escape(no_break_space)}"
    return re.compile(f"(?:{SPACE}|{line_break}|{no_break_spaces})*+")


def first_content(draft: Draft, index: int) -> Piece | None:
    """Return the first piece from `index` on that is more than white space."""
    pieces = draft.pieces
    while index < len(pieces) and draft.is_blank(pieces[index]):
        index += 1
    return pieces[index] if index < len(pieces) else None


def _first_character(draft: Draft, piece: Piece) -> Cut:
    """Return the cut just before the piece's first character that is not white space."""
    length = piece.end - len(draft.text.read(piece.offset, piece.end).lstrip())
    is_at_start = length == piece.offset and not (piece.kind == PHRASE and piece.raw[0] == "<")
    return piece.cut_before() if is_at_start else start_of_text(draft, length)


def _only_tags_end_block(draft: Draft, cut: Cut, node: Node) -> bool:
    """Return whether `node` is a block with an end tag of its own, and no text since the cut."""
    if not (node.flags & BLOCK and node.end_tag):
        return False
    markup = draft.source(cut.position, node.closed_at)
    if markup == node.end_tag:
        return True
    is_written = markup[-len(node.end_tag) :].lower() == node.end_tag
    between = draft.pieces[draft.split_at(cut.position) : draft.split_at(node.closed_at)]
    texts = (draft.text.read(piece.offset, piece.end) for piece in between)
    return is_written and not any(text.strip(WHITESPACE) for text in texts)


def _space_after_start_tags(
    draft: Draft, start: int, text_end: int, first: Cut
) -> tuple[int, int] | None:
    """Return the positions around the space in `one<b> two</b>`, where a cut follows "one"."""
    between = draft.text.read(text_end, first.length)
    if EDGE in between or between.strip(WHITESPACE) or first.setting.pre:
        return None
    markup = draft.source(start, first.position)
    length = len(markup) - len(markup.rstrip(WHITESPACE))
    return (first.position - length, first.position) if length else None
