"""Lets a recorder keep only the stretch between two offsets."""

from __future__ import annotations

from ..._base.patterns import lazy_pattern
from ..._cues.formulas import is_named_as_formula, is_typeset
from ..._engine.events import OPEN, Interest, Listener, Node, new_node
from ..._syntax.elements import (
    EMPTY,
    FALLBACK,
    FOREIGN,
    RAW,
    REPORTED,
    UNDISPLAYED,
    WATCHED,
    html_flags,
)
from ..._syntax.grammar import CDATA, DATA, DELIMITER, PHRASE, RAWTEXT, WHITESPACE
from ..._syntax.plain import phrase_tokens
from ..._syntax.references import references
from ..options import Options
from .recorder import Recorder

_FORMULAS = Interest(watched=[("class", "math|katex")])
_LONGEST_CHARACTER = 8  # In units of the view, in any encoding.
_may_be_flex = lazy_pattern(r"(?i)display[^;]{1,32}(?:flex|grid)").search


class Stretch(Listener):
    """Passes events on to a recorder, and tells it where the stretch begins and ends.

    A token belongs to the side on which it starts. The stretch begins at its first start tag or
    text, so that what merely closes there is not reopened.
    """

    def __init__(self, recorder: Recorder, options: Options) -> None:
        self._recorder = recorder
        self._document = recorder.draft.document
        self._options = options
        self.interest = recorder.elements.widest_interest(has_flex=False) | _FORMULAS
        self.start, self.end = 0, OPEN
        self.is_shut = False  # While this is true, `start` is not yet known.
        self._has_offsets = False
        self._whole: Node | None = None  # The open formula, raw text or void element.
        self._is_in_cdata = False
        # A budget may cut inside a long formula or raw text, so the next step must go on there.
        self._resumes = options.has_budget and not options.needs.in_parts and options.start > 0

    @property
    def _first(self) -> int:
        return OPEN if self.is_shut else self.start

    @property
    def _may_resume(self) -> bool:
        return self._resumes and self._recorder.awaits_stretch

    def fed(self, view: str) -> None:
        if not self._has_offsets:  # Only now are the encoding and any byte order mark known.
            start, end, position = self._options.start, self._options.end, self._document.position
            self.narrow(position(start), OPEN if end is None else position(end))
            self._has_offsets = True
        self._recorder.fed(view)

    def narrow(self, start: int, end: int) -> None:
        self.start, self.end = max(self.start, start), min(self.end, end)

    def scanned(self, position: int) -> None:
        self._recorder.scanned(position)

    def open_fragment(self, head: Node, body: Node) -> None:
        self._recorder.open_fragment(head, body)

    def notice_flex(self, node: Node) -> None:
        """The items of a flex box may be any inline elements, so from one on, all are heard."""
        if _may_be_flex(node.attributes):
            self.interest = self._recorder.elements.widest_interest(has_flex=True) | _FORMULAS

    def open(self, node: Node) -> bool:
        if node.flags & WATCHED:
            self.notice_flex(node)
        self._reach(node.start, node.parent)
        is_whole = node.flags & (RAW | EMPTY) or node.name in ("math", "mjx-container")
        if not self._whole and (is_whole or (node.flags & WATCHED and self._is_formula(node))):
            shows_text = not node.flags & (EMPTY | UNDISPLAYED | FALLBACK)
            self._whole = None if shows_text and self._may_resume else node
        ignores_space = self._recorder.open(node)
        if node.end >= self.end:
            self._pass(node.end)
        return ignores_space

    def close(self, node: Node, start: int, end: int) -> bool:
        if start >= self.end:
            self._pass(start)
        ignores_space = self._recorder.close(node, start, end)
        if node is self._whole:
            self._whole = None
        if end >= self.end:
            self._pass(end)
        return ignores_space

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        recorder, end = self._recorder, start + len(raw)
        if end < self.end and kind in (DATA, PHRASE):  # Most text is far from either edge.
            if not recorder.awaits_stretch:
                recorder.text(raw, start, kind, parent)
                return
            if self.is_shut or end <= self.start:
                self._give_text(raw, start, kind, parent)
                return
        is_before = recorder.awaits_stretch and start < self._first
        edge = min(self._first, self.end) if is_before else self.end
        if start < edge < end and not self._whole and kind == PHRASE:
            self._take_apart(raw, start, parent)
            return
        is_divisible = kind == DATA or (kind != DELIMITER and is_before and self._may_resume)
        if start < edge < end and not self._whole and is_divisible:
            index = self._character_end(raw, edge - start)
            if index < len(raw):
                self.text(raw[:index], start, kind, parent)
                self.text(raw[index:], start + index, kind, parent)
                return
        if recorder.awaits_stretch and start >= self._first and kind == PHRASE and not self._whole:
            self._take_apart(raw, start, parent)
            return
        if recorder.awaits_stretch and start >= self._first and not recorder.draft.setting.pre:
            raw = raw.lstrip(WHITESPACE) if kind == DATA and not self._whole else raw
            start = end - len(raw)
        if raw:
            resumes_cdata = kind == CDATA and self._may_resume
            self._is_in_cdata = self._is_in_cdata and not resumes_cdata
            self._reach(start, parent)
            if resumes_cdata and not recorder.awaits_stretch:
                recorder.draft.first_cut.in_cdata = parent.flags & FOREIGN != 0
            self._is_in_cdata = kind == CDATA or (kind == DELIMITER and raw != "]]>")
            self._give_text(raw, start, kind, parent)
        self._pass(end)

    def wants_comment(self, end: int) -> bool:
        recorder = self._recorder
        return (
            bool(self._options.marker) if recorder.awaits_stretch else recorder.wants_comment(end)
        )

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        self._pass(start)
        if raw is not None and self._options.is_marker(self._document.text(raw, RAWTEXT)):
            self._reach(start, parent)
        # The stretch does not end yet, since the comment may prove to be unfinished.
        self._recorder.comment(raw, start, end, parent)

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._recorder.doctype(raw, start, end)

    def ignored(self, start: int, end: int) -> None:
        self._is_in_cdata = False
        self._recorder.ignored(start, end)

    def unfinished(self, start: int, closer: str) -> None:
        self._recorder.unfinished(start, closer)

    def _is_formula(self, node: Node) -> bool:
        is_named = node.name == "span" and is_named_as_formula(node, self._document)
        return is_named or is_typeset(node, self._document)

    def _give_text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        """Before the stretch, only what is held needs its text: a heading, a term or a table."""
        recorder = self._recorder
        if not recorder.awaits_stretch or recorder.draft.holds:
            recorder.text(raw, start, kind, parent)
        if recorder.awaits_stretch:
            recorder.note_text_before_stretch(raw, start, kind)

    def _reach(self, position: int, parent: Node) -> None:
        """Some content starts at `position`."""
        if position >= self.end:
            self._pass(position)
        recorder, has_come = self._recorder, position >= self.start and not self.is_shut
        if has_come and recorder.awaits_stretch and not self._is_indivisible():
            root = recorder.root
            is_inside = root.is_entered and root.node and parent.level >= recorder.draft.floor
            if is_inside and not recorder.is_leaving_out:
                recorder.begin_stretch(position, parent)

    def _pass(self, position: int) -> None:
        if position >= self.end and not self._is_indivisible():
            self._recorder.end_stretch(position)

    def _is_indivisible(self) -> bool:
        return self._is_in_cdata or self._whole is not None

    def _character_end(self, raw: str, index: int) -> int:
        """Move an index on past any reference, character or line end that it lies in."""
        ampersand = max(raw.rfind("&", 0, index), 0)
        start, end, _ = next(references(raw[ampersand:]), (0, 0, ""))
        if ampersand + start < index < ampersand + end:
            return ampersand + end
        complete = self._document.codec.complete
        last = min(index + _LONGEST_CHARACTER, len(raw))
        end = next((each for each in range(index, last) if complete(raw[:each]) == each), last)
        return end + raw.startswith("\r\n", end - 1)

    def _take_apart(self, phrase: str, start: int, parent: Node) -> None:
        """Report a phrase token by token, as the engine would have without that shortcut."""
        for token in phrase_tokens(phrase):
            text, slash, name, attributes = token.groups()
            tag_start, tag_end = start + token.end(1), start + token.end()
            if text:
                self.text(text, start + token.start(), DATA, parent)
            if slash:
                node, parent = parent, parent.parent
                node.closed_at = tag_end
                self.close(node, tag_start, tag_end)
            elif name:
                flags = html_flags(name) | REPORTED
                parent = new_node(name, attributes, tag_start, tag_end, flags, parent)
                self.open(parent)
