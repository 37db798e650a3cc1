"""Decides, event by event, what belongs to the excerpt and where it ends."""

from __future__ import annotations

from .._base.errors import Stop
from .._base.limits import MIB
from .._engine.events import Listener, Node
from .._select.matcher import Matcher
from .._syntax.elements import BLOCK, EMPTY, FALLBACK, FOREIGN, FORMATTING, MEDIA, PARTS_WORDS
from .._syntax.grammar import DATA, DELIMITER, RAWTEXT, WHITESPACE
from .._text.display import DISPLAY, Display, is_visible
from .draft import NOWHERE, Draft
from .options import Options, marker_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._input.document import Document
    from .draft import Place

_MARKER_RANGE = MIB
_WRAPPERS = frozenset(("div", "section", "article", "main"))
_BODY_LEVEL = 2
_NONE = 1 << 62  # As a level: deeper than any element.


class _Block:
    """The top-level element, or run of text and inline elements, that is being kept."""

    def __init__(self, draft: Draft, node: Node | None, before: Place) -> None:
        self.node = node  # None for a run.
        self.blank = node is None or node.name == "p"  # Until it shows something.
        self.may_be_wrapper = node is None
        self.checkpoint = draft.checkpoint()
        self.before = before


class Cutter(Listener):
    def __init__(self, options: Options, document: Document) -> None:
        self._options = options
        self._document = document
        self.looks_ahead = True
        self.interest = DISPLAY | Listener.interest  # type: ignore[operator]
        self._matcher = Matcher(options.selectors, document)
        self._draft = Draft(options, document)
        self._empty = self._draft.checkpoint()
        self._current: Node | None = None
        # Until a doctype or a tag shows it to be a document, the input is a fragment.
        self._inside = not options.within
        self._root: Node | None = None
        self._floor = _BODY_LEVEL  # The level whose children are the top level.
        # The levels of the outermost elements that are left out, and whose text is not displayed.
        self._left_out = self._hidden = _NONE
        self._block: _Block | None = None
        self._blocks_kept = 0
        self._follows_run = False
        # Places: after the last kept token, after the last but white space, after the last block.
        self._latest = self._solid = self._block_end = NOWHERE
        self._before_unfinished = (NOWHERE, NOWHERE)
        self._last_shown = -1
        # Once the end is known, we read on only for a marker, or to learn if anything follows.
        self._end: tuple[Place, str] | None = None
        self._awaits_marker = bool(options.marker)
        self._collecting = True
        self._draft.keeping = self._inside and options.whole

    def outcome(self) -> tuple[str, str, int, int, bool]:
        """The fields of an `Excerpt`, but for its metadata."""
        place, ending = self._end or (self._latest if self._options.whole else self._block_end, "")
        was_cut = self._end is not None or (place is not NOWHERE and not self._options.whole)
        return *self._draft.render(place, ending), was_cut and self._last_shown >= place[0]

    def fed(self, view: str) -> None:
        self._draft.splice.buffer.add(view)

    def scanned(self, position: int) -> None:
        self._check_marker_range(position)
        self._draft.advance(position)
        self._draft.splice.buffer.forget(position)

    def open(self, node: Node) -> None:
        self._current = node
        matches = self._matcher.match(node)
        options = self._options
        if not self._inside or node.level <= self._floor:
            self._open_outside(node, matches)
            return
        undisplayed = matches & options.drop or not Display(self._document).open(node)
        displayed = not undisplayed and self._hidden == _NONE
        if self._collecting and self._left_out == _NONE:
            if options.prose and displayed and node.flags & BLOCK:
                self._enter_inline_wrappers(node)
            if node.level == self._floor + 1 and not self._open_top_level(node, matches, displayed):
                return
            if matches & options.drop or (node.name == "plaintext" and not node.flags & FOREIGN):
                self._leave_out(node)
            elif self._draft.keeping:
                self._keep_start_tag(node, displayed)
        if self._hidden == _NONE and (undisplayed or node.flags & FALLBACK):
            self._hidden = node.level
        if displayed and node.flags & MEDIA:
            if self._block and self._draft.keeping and not options.prose:
                self._block.blank = False
            self._show(node.start)

    def close(self, node: Node, start: int, end: int) -> None:
        self._current = node.parent
        level = node.level
        if not self._inside:
            return
        if level <= self._floor:
            self._close_container(node, start)
            return
        if level == self._left_out:
            self._left_out = _NONE
            self._draft.switch(end, self._collecting and (self._options.whole or bool(self._block)))
        elif self._draft.keeping:
            self._keep_end_tag(node, start, end)
        if level == self._hidden:
            self._hidden = _NONE
        if self._block and self._block.node is node:
            self._end_block(end)

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        node = self._current
        if not self._inside:
            return
        if self._collecting and (node is None or node.level <= self._floor):
            if kind != DATA:  # Out of its element, raw text would become markup.
                self._draft.leave_out(start, start + len(raw))
                return
            if not (self._options.whole or self._block):
                raw, start = self._text_between_blocks(raw, start)
        text = self._document.text(raw, kind) if self._hidden == _NONE else ""
        visible = is_visible(text)
        if visible:
            self._last_shown = start + len(raw.rstrip(WHITESPACE)) - 1
        if self._draft.keeping:
            self._keep_text(text, raw, start, kind, visible)
        if visible:
            self._stop_if_known()

    def wants_comment(self, end: int) -> bool:
        return self._awaits_marker and self._inside and self._document.offset(end) <= _MARKER_RANGE

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        if (
            raw is not None
            and self.wants_comment(end)  # It may have been held for a handler.
            and marker_key(self._document.text(raw, RAWTEXT)) == self._options.marker
        ):
            self._awaits_marker = False
            self._end = None
            self._end_at(self._solid, "", end)
        elif self._draft.keeping:
            self._before_unfinished = (self._latest, self._solid)
            self._pass_token(end, self._is_in_content())

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._leave_fragment()

    def ignored(self, start: int, end: int) -> None:
        self._draft.leave_out(start, end)

    def unfinished(self, start: int, closer: str) -> None:
        if closer and self._draft.keeping:
            self._latest, self._solid = self._before_unfinished

    # The top level

    def _leave_fragment(self) -> None:
        self._inside = self._draft.keeping = False
        self._draft.retract(self._empty)
        self._latest = self._solid = NOWHERE

    def _open_outside(self, node: Node, matches: int) -> None:
        options = self._options
        if self._inside and node.end_tag:
            self._leave_fragment()
        if matches & options.within if options.within else node.name == "body":
            self._root = node
            self._floor = node.level
            self._inside = True
            self._draft.switch(node.end, options.whole and self._collecting)
            if options.blocks == 0:
                self._end_at(NOWHERE, "", node.end)

    def _close_container(self, node: Node, position: int) -> None:
        if self._root is None:
            return
        self._end_block(position)
        if node is self._root:
            self._draft.advance(position)
            raise Stop
        self._floor -= 1

    def _open_top_level(self, node: Node, matches: int, displayed: bool) -> bool:
        """Returns False for a wrapper that is entered."""
        options = self._options
        if options.whole:
            if matches & options.skip:
                self._leave_out(node)
            return True
        is_block = displayed and node.flags & BLOCK
        if is_block:
            self._end_block(node.start)
            if not self._collecting:
                return True
        if matches & options.skip or not (displayed or self._block):
            self._leave_out(node)
        elif not is_block:
            self._start_block(None, node.start)
        elif not options.prose or node.name == "p":
            self._start_block(node, node.start)
        elif node.name in _WRAPPERS and not self._is_navigation(node):
            self._floor += 1
            return False
        else:
            self._leave_out(node)
        return True

    def _is_navigation(self, node: Node) -> bool:
        return self._document.attribute(node.attributes, "role") == "navigation"

    def _enter_inline_wrappers(self, node: Node) -> None:
        """Editors put a `b` or `font` around a whole post, and themes a link around a figure."""
        block = self._block
        if not (block and block.blank and block.may_be_wrapper):
            return
        block.may_be_wrapper = False
        outer = node.parent
        while outer.level > self._floor and (outer.flags & FORMATTING or outer.name == "span"):
            outer = outer.parent
        if outer.level == self._floor:
            self._end_block(node.start)
            self._floor = node.parent.level

    def _text_between_blocks(self, raw: str, start: int) -> tuple[str, int]:
        """Deal with the white space. Returns the rest, which starts a run."""
        content = raw.lstrip(WHITESPACE)
        position = start + len(raw) - len(content)
        if self._blocks_kept and position > start:
            self._draft.switch(start, True)
            self._draft.switch(position, False)
            self._follows_run = False
        if content:
            self._start_block(None, position)
        return content, position

    def _start_block(self, node: Node | None, position: int) -> None:
        if self._block is None:
            self._draft.switch(position, True)
            self._block = _Block(self._draft, node, self._solid)
            if node is None and self._follows_run:
                self._draft.splice.insert("\n")  # What parted the two runs was left out.
            self._draft.add_edge()

    def _end_block(self, position: int) -> None:
        block, self._block = self._block, None
        if block is None:
            return
        self._draft.switch(position, False)
        if block.blank:
            self._draft.retract(block.checkpoint)
            self._solid = block.before
            return
        self._block_end = self._solid = self._latest if block.node else self._solid
        self._follows_run = block.node is None
        self._blocks_kept += 1
        if self._blocks_kept == self._options.blocks:
            self._end_at(self._block_end, "", position)

    # What is kept

    def _leave_out(self, node: Node) -> None:
        self._left_out = node.level
        self._draft.switch(node.start, False)

    def _place(self, position: int) -> Place:
        return position, self._current, self._floor, self._draft.text_length

    def _pass_token(self, end: int, solid: bool) -> None:
        self._latest = self._place(end)
        if solid:
            self._solid = self._latest

    def _is_in_content(self) -> bool:
        """False for the comments and undisplayed elements that may yet prove to trail a run."""
        if self._block is None:
            return True
        in_element = self._current is not None and self._current.level > self._floor
        return in_element and self._hidden > self._floor + 1

    def _keep_start_tag(self, node: Node, displayed: bool) -> None:
        if node.attributes and (self._options.drop_ids or self._options.base_url):
            self._draft.adapt_tag(node)
        if displayed and node.flags & PARTS_WORDS:
            self._draft.add_edge()
        if node.name == "script":
            self._before_unfinished = (self._latest, self._solid)
        if node.end > node.start and not node.flags & EMPTY:
            self._pass_token(node.end, False)

    def _keep_end_tag(self, node: Node, start: int, end: int) -> None:
        self._draft.close(node, start, end)
        if node.flags & PARTS_WORDS and self._hidden == _NONE:
            self._draft.add_edge()
        if end > start or node.flags & EMPTY:
            shown = self._hidden > self._floor + 1 or bool(node.flags & FALLBACK)
            self._pass_token(end, shown or self._block is None)
        elif node.name == "script" and not node.flags & FOREIGN:
            self._latest, self._solid = self._before_unfinished

    def _keep_text(self, text: str, raw: str, start: int, kind: int, visible: bool) -> None:
        if kind == DELIMITER and raw != "]]>":
            self._before_unfinished = (self._latest, self._solid)
        if text:
            self._draft.add_text(text, raw, kind, self._place(start))
        content = len(raw.rstrip(WHITESPACE))
        if content and (text or self._is_in_content()):
            self._solid = self._place(start + content)
        self._latest = self._place(start + len(raw))
        if visible and self._block and (not self._options.prose or any(map(str.isalnum, text))):
            self._block.blank = False
        counts = text and self._end is None and not (self._block and self._block.blank)
        if counts and (overspent := self._draft.overspent()):
            self._last_shown = max(self._last_shown, overspent[0][0])
            self._end_at(*overspent, start)

    # The end

    def _end_at(self, place: Place, ending: str, position: int) -> None:
        self._end = self._end or (place, ending)
        if not self._awaits_marker:
            self._stop_collecting(position)

    def _check_marker_range(self, position: int) -> None:
        if self._awaits_marker and self._document.offset(position) >= _MARKER_RANGE:
            self._awaits_marker = False
            if self._end is not None:
                self._stop_collecting(position)

    def _stop_collecting(self, position: int) -> None:
        self._draft.switch(position, False)
        self._collecting = False
        self._block = None
        self._stop_if_known()

    def _show(self, position: int) -> None:
        self._last_shown = position
        self._stop_if_known()

    def _stop_if_known(self) -> None:
        if self._collecting or self._end is None:
            return
        if not self.looks_ahead or self._last_shown >= self._end[0][0]:
            raise Stop
