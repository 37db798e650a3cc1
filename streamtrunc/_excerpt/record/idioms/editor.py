"""What an idiom is, what it may look at, and the edits that it may make."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ...._base.patterns import lazy_pattern
from ...._cues.marks import class_words
from ...._engine.events import Node
from ...._syntax.elements import BLOCK, NOTED, OVERRIDDEN
from ...._syntax.hiding import declarations
from ...._text.display import EDGE, collapse
from ...draft.draft import Draft, Hold
from ...draft.editing import give_stand_in, keep_whole, new_edits
from ...draft.edits import DECORATION, Affixes, Formula, Override, StandIn
from ...draft.items import Item
from ...draft.pieces import SPACE_GAP, Piece
from ...draft.settings import Setting
from ...draft.shown import shown_since
from ...needs import Needs
from ..pen import Pen
from .doubts import Doubt, Doubts, Sequel

LONGEST_VALUE = 1024  # Only so much of a class or a style is read.
NEIGHBOURHOOD = 256  # Two elements are side by side if no more source than this parts them.


_LOOK_BACK = 200
_MOST_ANCESTORS = 16
_declarations = lru_cache(128)(declarations)  # A page repeats its few styles.
_ends_in_code = lazy_pattern(r"(?i)</(?:code|pre)>(?:\s|<[^<>]*+>)*+\Z").search


class Idiom(NamedTuple):
    """One way in which pages say something.

    Args:
        opens: Hears of an element that has one of the `names` or `watched` attributes. It may act
            at once. If it returns True, the element is a *suspect* until it ends.
        closes: Judges a suspect, by its text or its markup. A very long one is never judged.
        watched: Pairs of an attribute's name and what to seek in its value: "a|b" for either text,
            "" for any value, or "^" and a pattern. This is only a sieve, so `opens` checks again.
        only_in: "heading", "code" or "flex", if elements of the `names` need be reported only in
            such a place. With "nowhere" they are never asked for. `opens` still hears of them
            wherever they are reported for another reason.
        is_undisplayed: It hears of elements that a browser does not display, such as `script`.
    """

    opens: Callable[[Node, Editor], bool]
    closes: Callable[[Suspect, Editor], None] | None = None
    names: tuple[str, ...] = ()
    watched: tuple[tuple[str, str], ...] = ()
    only_in: str = ""
    is_undisplayed: bool = False


class Suspect:
    """An element that waits to be judged. Until then, nothing from its start on is written."""

    def __init__(self, node: Node, hold: Hold, draft: Draft) -> None:
        self.node = node
        self.hold = hold
        self.setting = draft.setting
        self.judges: list[Callable[[Suspect, Editor], None]] = []
        self.previous: Suspect | None = None  # One that lingers just before it.
        self.lingers = False  # A judge sets this, where the next element may change its verdict.
        self.stand_in: StandIn | None = None
        self.end = self.end_offset = 0
        self._draft = draft
        self._text: str | None = None

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = collapse(self._draft.text.read(self.hold.offset, self.end_offset)).strip()
        return self._text

    @property
    def shown(self) -> str:
        """Its text, with the edits that have been made so far."""
        return collapse(shown_since(self._draft, self.hold.start, self.hold.offset)).strip()

    @property
    def lines(self) -> str:
        """Its text, with the line ends that the source has."""
        return self._draft.text.read(self.hold.offset, self.end_offset).replace(EDGE, "\n").strip()

    @property
    def block(self) -> Node:
        """The heading around it, or else the nearest block, which may be itself."""
        node = self.node
        while not node.flags & BLOCK and node.level > max(self.node.level - _MOST_ANCESTORS, 0):
            node = node.parent
        return self.setting.heading or node

    @property
    def markup(self) -> str:
        raw = self._draft.splice.buffer.read(self.hold.start, self.end)
        return self._draft.document.markup(raw)


class Editor:
    """The draft as the idioms see it. In `notes`, each may remember something under its own key."""

    def __init__(self, pen: Pen, needs: Needs) -> None:
        self.pen = pen
        self.draft = pen.draft
        self.needs = needs
        self.notes: dict[object, Any] = {}
        self.doubts = pen.doubts = Doubts(pen.draft)
        pen.settlers.append(self.doubts)
        self.flat_items: tuple[Item, ...] = ()  # The last item of a flat list, and those around it.

    def attribute(self, node: Node, name: str) -> str:
        return self.draft.document.attribute(node.attributes, name) or ""

    def has_attribute(self, node: Node, name: str) -> bool:
        return self.draft.document.attribute(node.attributes, name) is not None

    def classes(self, node: Node) -> str:
        return self.attribute(node, "class")[:LONGEST_VALUE]

    def class_words(self, node: Node) -> frozenset[str]:
        return class_words(self.classes(node))

    def is_unselectable(self, node: Node) -> bool:
        values = [value for name, value in self.style(node).items() if name.endswith("user-select")]
        return "none" in values or "select-none" in self.classes(node).split()

    def line_before(self, suspect: Suspect) -> str:
        """Return the end of the text that stands before a suspect in its line."""
        text, offset = self.draft.text, suspect.hold.offset
        start = (self._text_span(suspect.hold) or (offset, offset))[0]
        before = text.read(max(start - _LOOK_BACK, text.start), start).rpartition(EDGE)[2]
        if start == text.end and self.pen.starts_block:
            return ""
        return (before.rpartition("\n")[2] if suspect.setting.keeps_lines else before).strip()

    def follows_code(self, suspect: Suspect) -> bool:
        """Return whether only tags lie between the end of a `code` or `pre` and the suspect."""
        source, start = self.draft.splice.buffer, suspect.node.start
        return _ends_in_code(source.read(max(start - _LOOK_BACK, source.start), start)) is not None

    def style(self, node: Node) -> dict[str, str]:
        return (
            _declarations(self.attribute(node, "style")[:LONGEST_VALUE]) if node.attributes else {}
        )

    def is_blank_since(self, offset: int, end: int) -> bool:
        text = self.draft.text
        return text.start <= offset <= end < offset + NEIGHBOURHOOD and not (
            text.read(offset, end).strip()
        )

    def pieces_of(self, suspect: Suspect) -> list[Piece]:
        return self.draft.pieces[self.draft.index_from(suspect.hold.start) :]

    # What an element is

    def override(self, node: Node) -> Override:
        if not node.flags & OVERRIDDEN:
            node.flags, node.override = node.flags | OVERRIDDEN, Override()
        override: Override = node.override
        return override

    def own_setting(self, node: Node) -> Setting:
        """Return the setting inside an element that has just opened. It may still be changed."""
        draft = self.draft
        if draft.setting.owner is not node:
            draft.setting = draft.setting.copy(node, draft.setting)
        return draft.setting

    # Edits to what has been recorded

    def doubt(
        self, suspect: Suspect, stays: Callable[[Sequel], bool], block: Node | None = None
    ) -> None:
        """Leave a suspect out, unless the next text, which must be in any `block`, objects."""
        if self.replace(suspect, DECORATION):
            for piece in self.pieces_of(suspect):
                if piece.edit and piece.edit.stand_in is DECORATION:
                    piece.edit.doubted = suspect.node
            end = (self._text_span(suspect.hold) or (0, self.draft.text.end))[1]
            self.doubts.add(Doubt(suspect.node, end, stays, block), suspect.hold)
            if block and block.level > self.draft.floor:
                block.flags |= NOTED

    def replace(self, suspect: Suspect, stand_in: StandIn, since: Suspect | None = None) -> bool:
        """Put a stand-in for all that a suspect holds, or for all `since` an earlier one."""
        draft, first = self.draft, since or suspect
        if draft.breaks and draft.breaks[-1].position > first.node.end:
            return False  # It would carry text across a marker.
        is_shown = stand_in is not DECORATION and self.needs.converts
        needs_piece = is_shown or (stand_in.text and draft.setting.heading)
        if needs_piece and not (self.pieces_of(first) or self._text_span(first.hold)):
            self.pen.add_textless(suspect.node)
        start, end = self._text_span(first.hold) or (draft.text.end, draft.text.end)
        suspect.stand_in = stand_in
        if isinstance(stand_in, Formula):
            self.notes[Formula] = True
        if start < end and self.pieces_of(first):
            # Otherwise the marks around it, and the white space beside it, would vary by chunking.
            draft.split_phrase_at(start + 1)
        if stand_in is DECORATION:
            give_stand_in(self._without_edge_spaces(first, start, end), stand_in)
            return True
        pieces = self.pieces_of(first)
        stand_in.offsets, stand_in.reach = (start, end), (first.hold.offset, draft.text.end)
        give_stand_in(pieces, stand_in)
        # Where the stand-in has no room its pieces are written, and its reach would hide a space.
        for before, piece in pairwise(pieces):
            if piece.offset > before.end and not (piece.gap or piece.setting.pre):
                piece.gap = SPACE_GAP
        if is_shown and pieces and draft.latest_end:
            keep_whole(pieces, stand_in, suspect.node, draft.latest())
        return True

    def make_note(self, suspect: Suspect) -> None:
        """Say that a suspect is no part of the sentence in which it stands."""
        if span := self._text_span(suspect.hold):
            first = self.draft.split_text_at(span[0])
            for edit in new_edits(self.draft.pieces[first : self.draft.split_text_at(span[1])]):
                edit.is_note = True

    def leave_out(self, suspect: Suspect, end: int) -> None:
        """Make a decoration of a suspect's text as far as the offset `end`."""
        draft, hold = self.draft, suspect.hold
        stop = draft.split_text_at(end)
        pieces = draft.pieces[draft.index_from(hold.start) : stop]
        give_stand_in([piece for piece in pieces if piece.raw], DECORATION)

    def enclose(self, suspect: Suspect, opening: str, closing: str) -> None:
        draft = self.draft
        if span := self._text_span(suspect.hold):
            affixes = Affixes(suspect.node, opening, span[0], closing, span[1])
            if self.pieces_of(suspect):  # The marks around the signs must not vary by chunking.
                draft.split_phrase_at(span[0] + 1)
                draft.split_phrase_at(span[1])
            first = draft.split_text_at(span[0])
            for edit in new_edits(draft.pieces[first : draft.split_text_at(span[1])]):
                edit.affixes += (affixes,)

    def new_settings(self, pieces: list[Piece]) -> list[Setting]:
        """Give the pieces copies of their settings, and return those for the caller to change."""
        copies: dict[Setting, Setting] = {}
        for piece in pieces:
            old = piece.setting
            if old not in copies:
                copies[old] = old.copy(old.owner, old.outer)
            piece.setting = copies[old]
        return list(copies.values())

    def _without_edge_spaces(self, suspect: Suspect, start: int, end: int) -> list[Piece]:
        """Outside code, the white space at a decoration's edges still parts the words around it."""
        draft = self.draft
        if suspect.setting.keeps_lines or start == end or not self.pieces_of(suspect):
            return self.pieces_of(suspect)
        draft.split_text_at(start)
        draft.split_text_at(end)
        return [x for x in self.pieces_of(suspect) if start <= x.offset < end or not x.raw]

    def _text_span(self, hold: Hold) -> tuple[int, int] | None:
        """Return the offsets around the text since a hold, without white space at its ends."""
        text = self.draft.text.read(hold.offset, self.draft.text.end)
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        return (hold.offset + start, hold.offset + end) if end else None
