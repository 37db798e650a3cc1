"""What follows a cut: where it starts, and the tags that reopen what was open there."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cache

from .._engine.events import Node
from .._output.attributes import edit_attributes
from .._syntax.elements import BLOCK
from .._syntax.grammar import ATTRIBUTES, PHRASE, SPACE, WHITESPACE, tag_pattern
from .._text.display import EDGE
from .cut import BLOCK_GAP, Cut
from .draft import Draft, by_start


@cache
def _space_pattern(no_break_space: str) -> re.Pattern[str]:
    line_break = f"<(?i:br)(?=[ />]){ATTRIBUTES}>"
    no_break_spaces = f"&nbsp;|&#160;|&#x[aA]0;|{re.escape(no_break_space)}"
    return re.compile(f"(?:{SPACE}|{line_break}|{no_break_spaces})*+")


def pieces_from(draft: Draft, position: int) -> int:
    """The index of the first piece at or after `position`, with a piece that spans it split."""
    pieces = draft.pieces
    index = bisect_left(pieces, position, key=by_start)
    if not index or position >= (piece := pieces[index - 1]).start + len(piece.raw):
        return index
    if piece.kind == PHRASE:
        before = piece.raw[: position - piece.start]
        length = piece.offset + len(draft.document.text(before, PHRASE))
        if length >= piece.end:
            return index
        index = draft.index_at(length + 1)
        if pieces[index].start >= position:
            return index
        return pieces_from(draft, position)
    before, after = piece.raw[: position - piece.start], piece.raw[position - piece.start :]
    middle = piece.offset + len(draft.document.text(before, piece.kind))
    pieces[index - 1 : index] = (
        piece.part(before, piece.start, piece.kind, piece.parent, piece.offset, middle),
        piece.part(after, position, piece.kind, piece.parent, middle, piece.end),
    )
    return index


class Seam:
    """The markup after `cut`, which must have content. `tags` are those reopened the time before.

    `closed` is the cut moved on over the ends of the elements that have nothing left in them.
    `start` is where the later markup starts, `offset` its text, and `opening` goes before it.
    """

    def __init__(self, draft: Draft, cut: Cut, tags: dict[Node, str]) -> None:
        self._draft = draft
        self._cut = cut
        self._known_tags = tags
        index = pieces_from(draft, cut.position)
        offset = draft.pieces[index - 1].end if index else 0
        while draft.is_blank(draft.pieces[index]):
            index += 1
        piece = draft.pieces[index]
        self._piece = piece
        has_space = (
            not piece.gap & BLOCK_GAP or draft.text.read(piece.offset, piece.end)[:1].isspace()
        )
        self._first = first = self._first_character() if has_space else piece.cut_before()
        position, node = cut.position, cut.node
        last_closed = None
        while node.level > cut.floor and node.closed_at <= first.position:
            position, last_closed, node = max(position, node.closed_at), node, node.parent
        self.closed = Cut(position, node, cut.floor, cut.length, cut.setting)
        self.ends_block = last_closed is not None and self._ends_in_tags(last_closed)
        in_pre = cut.setting and cut.setting.pre and cut.setting.pre.closed_at > first.position
        self.closed.in_cdata = cut.in_cdata and position == cut.position
        if in_pre:
            position = draft.splice.start_after(position)
        else:
            space = _space_pattern(draft.document.codec.encode("\xa0"))
            position = draft.splice.start_after(position, space, first.position)
        self._reopen(self.closed, position)
        if self.start < first.position:
            self._drop_space_before_content(offset)

    def start_at_content(self) -> bool:
        """Leave out what is not displayed before the first content. False if there is none."""
        self._first = self._first_character()
        if self.start >= self._first.position:
            return False
        self._known_tags = self.tags
        self._reopen(self._first, self._first.position)
        return True

    def _ends_in_tags(self, node: Node) -> bool:
        """Whether this is a block that its own end tag closes, with no text since the cut."""
        draft, start = self._draft, self._cut.position
        if not node.flags & BLOCK:
            return False
        markup = draft.splice.render(start, node.closed_at, "", "", draft.document.lenient_markup)
        if markup == node.end_tag != "":
            return True
        is_written = markup[-len(node.end_tag) :].lower() == node.end_tag != ""
        between = draft.pieces[pieces_from(draft, start) : pieces_from(draft, node.closed_at)]
        texts = (draft.text.read(piece.offset, piece.end) for piece in between)
        return is_written and not any(text.strip(WHITESPACE) for text in texts)

    def _first_character(self) -> Cut:
        draft, piece = self._draft, self._piece
        text = draft.text.read(piece.offset, piece.end)
        length = piece.end - len(text.lstrip())
        if piece.kind == PHRASE and (length > piece.offset or piece.raw[0] == "<"):
            piece = draft.pieces[draft.index_at(length + 1)]
        if length <= piece.offset:
            return piece.cut_before()
        cut = piece.cut_at(length, draft.document)
        cut.position += piece.raw.startswith("\r\n", cut.position - piece.start - 1)
        return cut

    def _drop_space_before_content(self, offset: int) -> None:
        """That of `one<b> two</b>`."""
        draft, first = self._draft, self._first
        between = draft.text.read(offset, first.length)
        is_next = EDGE not in between and not between.strip(WHITESPACE)
        if is_next and not (first.setting and first.setting.pre):
            decode = draft.document.lenient_markup
            before = draft.splice.render(self.start, first.position, "", "", decode)
            if length := len(before) - len(before.rstrip(WHITESPACE)):
                draft.splice.remove(first.position - length, first.position)
                pieces_from(draft, first.position)  # So that no text is measured with it.

    def _reopen(self, cut: Cut, position: int) -> None:
        draft = self._draft
        self.start = position
        self.offset = draft.pieces[pieces_from(draft, position)].offset
        self.tags: dict[Node, str] = {}
        self.opening = ""
        if cut.node.level <= cut.floor and not cut.in_cdata:
            return
        self.tags = {node: self._start_tag(node) for node in cut.open_elements()}
        numbers = {}
        item = cut.setting and cut.setting.item
        while item:
            if item.step:
                numbers[item.owner] = item.number + (0 if item.node in self.tags else item.step)
            item = item.outer
        opening = []
        for node, tag in reversed(self.tags.items()):
            changes: dict[str, str | None] = {}
            if node.start < self._cut.position and "id" in tag.lower():
                changes["id"] = None
            if node in numbers and (numbers[node] != 1 or node.attributes):
                changes["start"] = str(numbers[node])
            if changes and (match := tag_pattern().match(tag)):
                tag = f"<{match[1]}{edit_attributes(match[2], changes)}>"
            opening.append(tag)
        self.opening = "".join(opening) + "<![CDATA[" * cut.in_cdata

    def _start_tag(self, node: Node) -> str:
        if node in self._known_tags:
            return self._known_tags[node]
        return self._draft.splice.render(node.start, node.end, "", "", self._draft.document.markup)
