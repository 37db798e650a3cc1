"""TeX that a page leaves in its text, between delimiters, for a script to typeset.

No element marks it, so the draft is held from a backslash or a dollar sign until its block ends.
"""

from __future__ import annotations

from ...._base.patterns import lazy_pattern
from ...._engine.events import Node
from ...._math.linear import linear_text
from ...._math.tex import LONGEST_IN_TEXT, find_delimited, in_one_line, is_surely_tex
from ...._syntax.elements import BLOCK, NOTED
from ...._syntax.grammar import PHRASE
from ...._text.display import EDGE
from ...draft.draft import Hold, Settler
from ...draft.editing import give_stand_in, keep_whole
from ...draft.edits import Formula
from ...draft.pieces import BLOCK_GAP, Piece
from .editor import Editor

_CODE_NAMES = frozenset(("code", "kbd", "samp", "tt"))
_MOST_ANCESTORS = 16
_has_other_tag = lazy_pattern("<(?!/|span|font)").search


class TexInText(Settler):
    def __init__(self, editor: Editor) -> None:
        self._draft, self._notes, self._converts = editor.draft, editor.notes, editor.needs.converts
        self._hold: Hold | None = None  # Its offset is where the search goes on.
        self.block: Node | None = None

    def hear(self, start: int, parent: Node) -> None:
        """Hear of text with a backslash or a dollar sign, before it is recorded."""
        if self._hold is None and not self._draft.setting.pre:
            while not parent.flags & BLOCK and parent.level:
                parent = parent.parent
            self._hold, self.block = self._draft.hold(start), parent
            parent.flags |= NOTED if parent.level > self._draft.floor else 0

    def settle(self) -> None:
        """Call this where no formula can go on."""
        if hold := self._hold:
            self._search(hold, self._draft.text.end)
            self._draft.release(hold)
            self._hold = self.block = None

    def scanned(self) -> None:
        """Let go of the text of a long block, as far as it is known to start no more formulas."""
        draft, hold = self._draft, self._hold
        if hold and draft.text.end - hold.offset > 4 * LONGEST_IN_TEXT:
            self._search(hold, draft.text.end - 2 * LONGEST_IN_TEXT)
            hold.start = draft.pieces[draft.split_text_at(hold.offset)].start
            draft.holds.sort(key=lambda each: each.start)

    def _search(self, hold: Hold, limit: int) -> None:
        """Make formulas of those that start before the offset `limit`."""
        text = self._draft.text
        base = max(min(hold.offset, text.end) - 1, text.start)
        source, index = text.read(base, text.end), hold.offset - base
        while (found := find_delimited(source, index)) and base + found.start() < limit:
            tex, opener = found[found.lastindex or 0], found[0][:2]
            is_tex = is_surely_tex(tex, opener) or (Formula in self._notes and opener[0] != "$")
            is_made = is_tex and self._make(base + found.start(), base + found.end(), tex, opener)
            index = found.end() if is_made else found.start() + 1
        hold.offset = max(base + index, limit)

    def _make(self, start: int, end: int, tex: str, opener: str) -> bool:
        draft, tex = self._draft, in_one_line(tex.replace(EDGE, "\n"))
        if not tex or not draft.pieces or draft.pieces[-1].end < end:
            return False
        draft.split_phrase_at(start + 1)
        draft.split_phrase_at(end)
        first = draft.split_text_at(start)
        pieces = [x for x in draft.pieces[first : draft.split_text_at(end)] if x.offset < end]
        has_marker = any(pieces[0].start < cut.position <= pieces[-1].start for cut in draft.breaks)
        if has_marker or not _is_one_text(pieces):
            return False
        formula = Formula(linear_text(tex), tex, opener in ("\\[", "\\b"))
        formula.offsets = formula.reach = start, end
        give_stand_in(pieces, formula)
        if self._converts:
            keep_whole(pieces, formula, pieces[0].parent, draft.end_of(pieces[-1]))
        self._notes[Formula] = True
        return True


def _outside_spans(node: Node) -> Node:
    for _ in range(_MOST_ANCESTORS):
        node = node.parent if node.name in ("span", "font") else node
    return node


def _is_one_text(pieces: list[Piece]) -> bool:
    """A formula may run over line breaks and spans, but no other element, and is never in code."""
    node = _outside_spans(pieces[0].parent)
    for piece in pieces:
        has_element = piece.after or (piece.kind == PHRASE and _has_other_tag(piece.raw))
        is_in_other = piece.parent is not node and _outside_spans(piece.parent) is not node
        is_parted = is_in_other or (piece.gap & BLOCK_GAP and piece is not pieces[0])
        is_replaced = piece.edit and piece.edit.stand_in
        if has_element or is_parted or is_replaced or piece.setting.pre:
            return False
    for _ in range(_MOST_ANCESTORS):
        if node.name in _CODE_NAMES:
            return False
        node = node.parent if node.level else node
    return True
