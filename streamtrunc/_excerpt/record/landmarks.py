"""Records the headings and terms, with their text and ids, and marks the titles of notes."""

from __future__ import annotations

from itertools import filterfalse, islice

from ..._base.patterns import lazy_pattern
from ..._cues.decorations import is_pilcrow, may_be_permalink
from ..._cues.furniture import is_title_of_box
from ..._cues.sections import (
    ANCHOR_REACH,
    LONGEST_HEADING,
    LONGEST_LABEL,
    anchor_in,
    box_around,
    id_bearer,
    ids_of,
    is_just_after,
    is_labelled_in,
    opened_by,
)
from ..._engine.events import Interest, Node
from ..._syntax.elements import BLOCK, EMPTY, HEADINGS, MEDIA, NOTED
from ..._text.display import collapse
from ..._text.sentences import has_stop_after_word
from ..draft.draft import Hold
from ..draft.landmarks import Landmark, new_landmark
from ..draft.pieces import Cut
from ..draft.shown import shown_since
from ..draft.span import Repeat, Span, Start
from .pen import Pen

NAMES = HEADINGS | {"dt", "dd", "summary"}
INTEREST = Interest(watched=[("class", "title|heading|rubric")])
_LONGEST_REPEATED = 1 << 12  # In source. Every later part would have to write it.
_LONGEST_MARKUP = 1 << 14
_PROSE = ("p", "li", "dt", "dd", "td", "th")
# It fails only where the source that has come shows that no link follows the end tag.
_may_precede_link = lazy_pattern(r"(?!</h\d>\s*+<[b-z])").match
_LONGEST_WAIT = 1 << 20


class Landmarks:
    """The draft is held while a heading or a term is open, since parts need its text."""

    def __init__(self, pen: Pen, makes_copies: bool) -> None:
        self._pen = pen
        self._draft = pen.draft
        self._makes_copies = makes_copies
        self._open: tuple[Landmark, Hold] | None = None
        self._last_term: Landmark | None = None  # It is None again after a definition.
        self._last_heading: Landmark | None = None
        self.awaits_anchor = False  # The last heading has no id, and no link has followed it yet.
        self._anchor: Node | None = None  # It follows that heading, and has lent it an id.
        self._wrapper_id = ""  # That of an element in which only a label precedes the open heading.
        self.passed_content = -1  # The position of the last content that may have no piece.

    def open(self, node: Node) -> None:
        draft, name = self._draft, node.name
        if node.flags & MEDIA:
            self.passed_content = node.start
        if name == "a" and self.awaits_anchor:
            self._open_anchor(node)
        if node.flags & (BLOCK | EMPTY) != BLOCK:
            return
        if draft.setting.heading is node:
            self._conclude(node.start)
            document, floor, last, anchor = (
                draft.document,
                draft.floor,
                self._last_heading,
                self._anchor,
            )
            if (
                last
                and anchor
                and anchor.parent.closed_at > node.start
                and self._last_content() < anchor.start
            ):
                last.id = ""  # The anchor stands between two headings, and leads to the second.
            self._anchor, self.awaits_anchor, self._wrapper_id = (
                None,
                False,
                self._id_past_label(node) if node.parent.attributes else "",
            )
            opened = opened_by(node, self._last_content(), floor)
            self._begin(new_landmark(node, id_bearer(node, opened, document)[1], None))
        elif name == "dt" and draft.setting.owner is node:
            self._open_term(node)
        elif name == "dd":
            self._last_term = None
        elif name == "summary" or (node.attributes and is_title_of_box(node, draft.document)):
            if draft.setting.owner is not node:
                draft.setting = draft.setting.copy(node, draft.setting)
            draft.setting.is_title = True

    def close(self, node: Node, position: int) -> None:
        if self._open and node is self._open[0].node:
            self._conclude(position)
        elif node is self._anchor and (heading := self._last_heading):
            pieces = self._draft.pieces[self._draft.index_from(heading.node.closed_at) :]
            text = "".join([self._draft.text.read(x.offset, x.end) for x in pieces]).strip()
            if not text or may_be_permalink(text) or is_pilcrow(text):
                heading.id = ids_of("a", node.attributes, self._draft.document)[0]

    def scanned(self, position: int) -> None:
        """A heading that has lost its end tag is not waited for, once it has all its text."""
        if self._open and position - self._open[1].start > _LONGEST_MARKUP:
            text, hold = self._draft.text, self._open[1]
            is_full = len(collapse(text.read(hold.offset, text.end))) > 2 * LONGEST_HEADING
            if is_full or position - hold.start > _LONGEST_WAIT:
                self._conclude(position)

    def end(self, position: int) -> None:
        self._conclude(position)

    def _open_anchor(self, node: Node) -> None:
        heading, self.awaits_anchor = self._last_heading, False
        has_id = ids_of("a", node.attributes, self._draft.document)
        if heading and has_id and is_just_after(node, heading.node):
            self._anchor = node
            node.flags |= NOTED

    def _id_past_label(self, heading: Node) -> str:
        draft, wrapper, last = self._draft, heading.parent, self._last_heading
        is_first = not (last and last.node.start > wrapper.start)
        if not (is_first and wrapper.level > draft.floor and is_labelled_in(heading, wrapper)):
            return ""
        pieces = draft.pieces[draft.index_from(wrapper.start) :]
        label = collapse(draft.text.read(pieces[0].offset, draft.text.end)) if pieces else ""
        is_prose = has_stop_after_word(label) or any(each.parent.name in _PROSE for each in pieces)
        ids = ids_of(wrapper.name, wrapper.attributes, draft.document)
        return ids[0] if ids and len(label) <= LONGEST_LABEL and not is_prose else ""

    def _open_term(self, node: Node) -> None:
        """A term stays in force until the next, or the end of its list."""
        draft = self._draft
        around = draft.setting.outer
        assert around is not None
        if around.owner is None or around.owner.name != "dl":
            return
        identifier = draft.document.attribute(node.attributes, "id") or ""
        term = new_landmark(node, identifier, around.outer.term if around.outer else None)
        if self._last_term is around.term:
            term.synonym = around.term
        draft.setting.outer = around = around.copy(around.owner, around.outer)
        around.term = draft.setting.term = self._last_term = term
        draft.setting.is_title = True
        if self._open is None:
            self._begin(term)

    def _begin(self, landmark: Landmark) -> None:
        landmark.node.flags |= NOTED
        self._open = landmark, self._draft.hold(landmark.node.start)

    def _last_content(self) -> int:
        draft = self._draft
        for piece in islice(reversed(draft.pieces), 64):
            if not draft.is_blank(piece):
                return max(piece.start, self.passed_content)
        return self.passed_content

    def _conclude(self, position: int) -> None:
        """Take the text and id of the open landmark, whose content ends at `position`."""
        if self._open is None:
            return
        draft, (landmark, hold), self._open = self._draft, self._open, None
        node, source = landmark.node, draft.splice.buffer
        if not landmark.id:
            inside = source.read(node.end, min(position, node.end + _LONGEST_MARKUP))
            before = source.read(max(node.start - ANCHOR_REACH, source.start), node.start)
            landmark.id = anchor_in(inside, before, draft.document)
        first = draft.index_from(node.start)
        content = list(filterfalse(draft.is_blank, draft.pieces[first:]))
        if content and self._makes_copies and position - node.start <= _LONGEST_REPEATED:
            self._pen.advance(position)
            end = draft.end_of(content[-1])
            landmark.repeat = self._copy(node, draft.pieces[first].offset, end)
        if node.name == "dt":
            landmark.join_synonym()
        elif content:
            shown = shown_since(draft, hold.start, hold.offset)
            text = shown if shown.strip() else draft.text.read(hold.offset, draft.text.end)
            landmark.text = collapse(text).strip()[:LONGEST_HEADING].rstrip()
            landmark.id = landmark.id or self._wrapper_id
            self._last_heading = landmark
            self.awaits_anchor = not landmark.id and bool(
                _may_precede_link(source.read(position, position + 48))
            )
            draft.headings.add(landmark, box_around(node, draft.floor, draft.document))
            if draft.headline and draft.headline[0].start == node.start:
                draft.own_headline = landmark
        draft.release(hold)

    def _copy(self, node: Node, offset: int, end: Cut) -> Repeat:
        # With the floor just above it, nothing around it is written.
        floor = node.level - 1
        start, end = (
            Cut(node.end, node, floor, offset),
            Cut(end.position, end.node, floor, end.length),
        )
        copy = self._draft.copy(start, end)
        for piece in copy.pieces:
            piece.floor, piece.setting = floor, piece.setting.copy(None, None)
            piece.setting.item = piece.setting.row = None
            piece.setting.quotations = 0
        return Repeat(copy, Span(Start(start, end.position), end), node)
