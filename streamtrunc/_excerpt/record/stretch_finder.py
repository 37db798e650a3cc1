"""Finds the stretch that a link to a fragment leads to, and the stretch of each heading."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

from ..._cues.sections import Extent, Extents, id_bearer, ids_of, is_just_after
from ..._engine.events import OPEN, Interest, Listener, Node
from ..._syntax.elements import HEADINGS, MEDIA, WATCHED
from ..._text.display import MAY_HIDE, Display
from ..options import Options
from .recorder import Recorder
from .stretch import Stretch

_IDS = Interest(watched=[("id", ""), ("name", "")])
# No other element can have an id, hide text, show a picture, or start a section.
_TELLING_FLAGS, _TELLING_NAMES = WATCHED | MAY_HIDE | MEDIA, HEADINGS | {"dt", "dd"}
_LONGEST_WAIT = 1 << 15  # In source, for an id inside a heading or for an element's first content.


class StretchFinder(Listener):
    """Runs a little ahead of a `Stretch`, and gives it the positions of a section.

    What an id leads to may show only later: it may be inside a heading, or on an element that a
    heading opens. So events wait in a queue until it is known whether the stretch has begun.
    """

    _extents: Extents | None = None  # They are followed from the root's start on.
    _extent: Extent | None = None  # That of the section, once it is found.
    _candidate: Node | None = None  # It has the id, and has shown no content so far.
    _is_anchor = False  # The candidate has ended empty.
    _title: Node | None = None  # The open heading or term.
    _ended: Extent | None = None  # A heading that has just ended, and may take the next anchor.
    _left_out: Node | None = None  # The open element that is outside the main content.
    _is_idle = False  # Nothing waits and nothing is hidden, so most events need only pass through.

    def __init__(
        self, recorder: Recorder, options: Options, headings: dict[int, Extent] | None
    ) -> None:
        """The extent of each heading is put in `headings`, if that is given, by its position."""
        self._recorder = recorder
        self._document = document = recorder.draft.document
        self._stretch = stretch = Stretch(recorder, options)
        self._headings = headings
        self._wanted = {options.section, unquote(options.section)} - {""}
        # GitHub puts this before every id, and a script of its own follows the links.
        self._wanted |= {f"user-content-{each}" for each in self._wanted}
        self._seeks_top = options.section.lower() == "top"  # Unless it is an id, it is the page.
        stretch.is_shut = bool(self._wanted)
        self.interest = stretch.interest and stretch.interest | _IDS
        main = recorder.root.main
        self._display = Display(document, main.revealed if main else ())
        self._outside_main = main.left_out if main else ()
        self._queue: list[Callable[[], object]] = []
        self._queue_start = 0

    @property
    def end(self) -> int:
        """The position at which the stretch ends, as far as that is known."""
        return self._stretch.end

    def fed(self, view: str) -> None:
        self._stretch.fed(view)

    def scanned(self, position: int) -> None:
        self._stop_waiting(position)
        self._stretch.scanned(self._queue_start if self._queue else position)

    def open_fragment(self, head: Node, body: Node) -> None:
        self._stretch.open_fragment(head, body)
        self._notice_root(body)

    def open(self, node: Node) -> bool | None:
        is_telling = node.flags & _TELLING_FLAGS or node.name in _TELLING_NAMES
        if self._is_idle and not is_telling and node.start not in self._outside_main:
            return self._stretch.open(node)
        self._stretch.notice_flex(node)
        self.interest = self._stretch.interest and self._stretch.interest | _IDS
        if self._extents is None:
            self._stretch.open(node)
            self._notice_root(node)
            return None
        self._stop_waiting(node.start)
        if self._left_out is None:
            self._look_at(node, self._extents)
        self._send(node.start, self._stretch.open, node)
        return None

    def close(self, node: Node, start: int, end: int) -> bool | None:
        if self._is_idle and self._extents:
            self._extents.close(node, start, end)
            if self._extent and self._extent.end < OPEN:
                self._flush()
            return self._stretch.close(node, start, end)
        if self._extents and (self._left_out is None or node is self._left_out):
            self._left_out = None
            self._display.close(node)
            if node is self._title:
                self._title, self._ended = None, self._extents.heading or self._ended
            if node is self._candidate:
                self._is_anchor = True
            elif self._ended and node is self._ended.node.parent:
                self._take_candidate()
            if node.level <= self._recorder.draft.floor:
                self._give_up()
            self._extents.close(node, start, end)
        self._send(start, self._stretch.close, node, start, end)
        return None

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._is_idle and self._extents and ("A" <= raw < "{" or raw == "\n"):
            if raw != "\n":  # Most text starts with a letter, and so is not blank.
                self._extents.content(start, parent)
            self._stretch.text(raw, start, kind, parent)
            return
        if self._extents and self._left_out is None:
            self._stop_waiting(start)
            is_hidden = self._display.hiders and self._display.hiders[0] is not self._candidate
            if not (is_hidden or raw.isspace()) and self._document.text(raw, kind).strip():
                self._take_candidate()
                self._extents.content(start, parent)
        self._send(start, self._stretch.text, raw, start, kind, parent)

    def wants_comment(self, end: int) -> bool:
        return self._stretch.wants_comment(end)

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        self._send(start, self._stretch.comment, raw, start, end, parent)

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._stretch.doctype(raw, start, end)

    def ignored(self, start: int, end: int) -> None:
        self._send(start, self._stretch.ignored, start, end)

    def unfinished(self, start: int, closer: str) -> None:
        self._send(start, self._stretch.unfinished, start, closer)

    def _notice_root(self, node: Node) -> None:
        """An id on the root, or on an element around it, leads to all of the root."""
        root = self._recorder.root
        if not (root.is_entered and root.node):
            return
        self._extents = Extents(self._document, node.level)
        if self._has_id(node):
            self._candidate = node
        while self._wanted and (node := node.parent).level:
            if self._has_id(node):
                self._found(Extent(node, 0, []))

    def _has_id(self, node: Node) -> bool:
        return not self._wanted.isdisjoint(ids_of(node.name, node.attributes, self._document))

    def _look_at(self, node: Node, extents: Extents) -> None:
        if node.start in self._outside_main and node.name not in HEADINGS and node.end_tag:
            self._left_out = node
            return
        is_shown = self._display.open(node) if node.flags & MAY_HIDE else not self._display.hiders
        if is_shown:
            extents.open(node)
        extent = extents.heading or extents.term
        if is_shown and extent and extent.node is node:
            self._open_title(extent, extents)
        if self._wanted and node.flags & WATCHED and self._has_id(node):
            if self._title and extent:
                self._found(extent)
            else:
                self._candidate = self._candidate or node
        is_in_link = node.parent is self._candidate and node.parent.name == "a"
        is_icon = node.name == "svg" and (is_in_link or self._is_anchor)
        if is_shown and node.flags & MEDIA and not is_icon:
            self._take_candidate()

    def _open_title(self, extent: Extent, extents: Extents) -> None:
        self._title = extent.node
        if extent is not extents.heading:
            return
        self._ended = None
        if self._headings is not None:
            self._headings[extent.node.start] = extent
        bearer = id_bearer(extent.node, extent.opened, self._document)[0]
        if self._candidate and (self._is_anchor or bearer is self._candidate):
            self._found(extent)

    def _take_candidate(self) -> None:
        """No heading belongs to the candidate, so it stands for itself."""
        node, heading, self._ended = self._candidate, self._ended, None
        if node and heading and self._is_anchor and self._lends_id(node, heading):
            self._found(heading)
        elif node and self._extents:
            follow = (
                self._extents.follow_anchor if self._is_anchor else self._extents.follow_element
            )
            self._found(follow(node))

    def _lends_id(self, anchor: Node, heading: Extent) -> bool:
        has_own = id_bearer(heading.node, [], self._document)[1]
        return is_just_after(anchor, heading.node) and not has_own

    def _give_up(self) -> None:
        self._take_candidate()
        if self._seeks_top and self._wanted and (root := self._recorder.root.node):
            self._found(Extent(root, 0, []))

    def _found(self, extent: Extent) -> None:
        self._extent, self._candidate, self._wanted = extent, None, set()
        self._stretch.narrow(extent.node.start, OPEN)
        self._stretch.is_shut = False
        self._recorder.root.has_section = True

    def _stop_waiting(self, position: int) -> None:
        if self._queue and position - self._queue_start > _LONGEST_WAIT:
            self._give_up()
            self._title = None
            self._flush()

    def _send(self, position: int, event: Callable[..., object], *arguments: object) -> None:
        waits = self._wanted and (self._title or self._candidate or self._ended or self._seeks_top)
        self._is_idle = self._extents is not None and not (
            waits or self._title or self._left_out or self._display.hiders
        )
        if waits and self._extents:
            self._queue_start = self._queue_start if self._queue else position
            self._queue.append(partial(event, *arguments))
            return
        if self._queue or (self._extent and self._extent.end < OPEN):
            self._flush()
        event(*arguments)

    def _flush(self) -> None:
        if self._extent:
            self._stretch.narrow(0, self._extent.end)
        queue, self._queue = self._queue, []
        for event in queue:
            event()
