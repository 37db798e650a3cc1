"""Decides, event by event, what goes into the draft and where it ends."""

from __future__ import annotations

from bisect import bisect_left

from .._base.errors import EncodingError, Stop
from .._engine.events import Interest, Listener, Node
from .._select.matcher import Matcher
from .._syntax.elements import (
    BLOCK,
    EMPTY,
    FALLBACK,
    FOREIGN,
    MEDIA,
    OUTSIDE_TABLE,
    PARTS_WORDS,
    RAW,
)
from .._syntax.grammar import DATA, DELIMITER, PHRASE, RAWTEXT, WHITESPACE
from .._text.budget import REACH
from .._text.display import MAY_HIDE, Display, is_visible
from .blocks import ENTER, LEAVE_OUT, Blocks
from .cut import BLOCK_GAP, NOWHERE, Cut
from .draft import Draft, by_end
from .meter import Meter
from .options import HEAD, MARKER_RANGE, REST, Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._article.main_content import MainContent
    from .._input.document import Document
    from .shape import Shape

_NOTABLE = MAY_HIDE | MEDIA | RAW | OUTSIDE_TABLE
_FEW_PIECES = 1024
_ALL_TAGS = Interest(None)


class Cutter(Listener):
    """It ends at a `Cut`, or at the `excess`: the index of the first text that is over a budget.

    Once the end is known, it reads on only for a marker, or to learn whether anything follows.
    """

    def __init__(
        self,
        options: Options,
        document: Document,
        looks_ahead: bool,
        main: MainContent | None = None,
    ) -> None:
        self._options = options
        self._document = document
        self._looks_ahead = looks_ahead
        self._main = main
        self._omitted = main.left_out if main else ()  # The starts of elements.
        self.draft = draft = Draft(options, document)
        self._display = Display(document, main.revealed if main else ())
        self._matcher = Matcher(options.selectors, document)
        usual_names = main.usual_names if main else ()
        # The posts of a thread are no notices, whatever their class.
        self._skip = 0 if options.skips_messages and "message" in usual_names else options.skip
        self._blocks: Blocks | None = None
        if options.prose:
            from .prose import Paragraphs

            self._blocks = Paragraphs(options, draft, usual_names)
        elif not options.whole:
            self._blocks = Blocks(options, draft)
        # Elements with none of these flags or names are just kept.
        self._notable = _NOTABLE | BLOCK if self._blocks else _NOTABLE
        self._notable_names = options.notable_names or ()
        self._meter = Meter(options, draft) if options.has_budget and not options.in_parts else None
        self._counts = bool(self._meter or options.base_url)
        self._shape: Shape | None = None
        if options.has_shape:
            from .shape import Shape

            self._shape = Shape(document, options.keeps_markup)
            draft.setting = self._shape.setting
        self.base_url = options.base_url
        self._has_base = False
        # Until a doctype or a tag shows it to be a document, the input is a fragment.
        self._inside = not (options.within or main)
        self.interest = options.interest if self._inside else self._outside_interest()
        draft.keeping = self._inside and options.whole
        self._root: Node | None = None
        self._left_out: Node | None = None
        self._before_unfinished = (NOWHERE, NOWHERE)
        self._awaits_marker = bool(options.marker)
        self.breaks: list[Cut] = []  # Where a new part must start.
        self.paragraph_ends: dict[Node, int] = {}  # Slots of the splice, for `read_more`.
        self.end: Cut | None = None
        self.excess: int | None = None
        self._last_shown = -1
        self._bad_bytes: EncodingError | None = None
        self.is_collecting = True
        # Whether ordinary text and elements are just added to the draft.
        self._is_routine = False

    def last_cut(self) -> Cut:
        """The end, where no budget has run out."""
        return self.end or (self._blocks.end if self._blocks else self.draft.latest())

    def is_truncated(self) -> bool:
        if self.excess is not None:
            return True
        cut = self.end or (self._blocks.end if self._blocks else NOWHERE)
        return (self.end is not None or cut.position > 0) and self._last_shown >= cut.position

    def settled_length(self) -> int:
        """Of the text that will not be taken back."""
        block = self._blocks and self._blocks.block
        ends = (
            self.excess,
            self.end and self.end.length,
            block and block.blank and block.text_start,
        )
        return min((end for end in ends if type(end) is int), default=self.draft.text.end)

    def checked(self, text: str) -> str:
        """For a result made of displayed text: refuse it if it shows bytes that were bad."""
        if self._bad_bytes is not None and "\ufffd" in text:
            raise self._bad_bytes
        return text

    # Events

    def fed(self, view: str) -> None:
        self.draft.splice.buffer.add(view)

    def scanned(self, position: int) -> None:
        if self._document.offset(position) >= MARKER_RANGE and not self._options.in_parts:
            self._rule_out_marker(position)
        self.draft.advance(position)
        self.draft.splice.buffer.forget(position)
        pieces = self.draft.pieces
        if len(pieces) > _FEW_PIECES and self._options.job <= HEAD and self._options.size is None:
            del pieces[: bisect_left(pieces, self.settled_length() - 2 * REACH, key=by_end)]

    def open_fragment(self, head: Node, body: Node) -> None:
        if self._options.selectors.sees_frame or not self._inside:
            super().open_fragment(head, body)
        else:
            self._enter_root(body)

    def open(self, node: Node) -> None:
        flags, draft = node.flags, self.draft
        if (
            self._is_routine
            and not flags & self._notable
            and node.name not in self._notable_names
            and node.start not in self._omitted
        ):
            if flags & BLOCK:
                draft.gap |= BLOCK_GAP
            elif flags & PARTS_WORDS:
                draft.add_gap(node)
            if self._shape and node.name in self._shape.names:
                draft.setting = self._shape.open(node, self.base_url)
            if node.end > node.start and not flags & EMPTY:
                draft.latest_end, draft.latest_node = node.end, node
            return
        matches = self._matcher.match(node)
        if node.name == "base":
            self._rebase(node, matches)
        elif self._inside and node.level > draft.floor:
            self._open_inside(node, matches)
        else:
            self._open_outside(node, matches)
        self._review()

    def close(self, node: Node, start: int, end: int) -> None:
        draft, blocks = self.draft, self._blocks
        if (
            self._is_routine
            and node.level > draft.floor + (blocks is not None)
            and not node.flags & _NOTABLE
            and not self._options.read_more
        ):
            if self._shape and node is self._shape.owner:
                draft.setting = self._shape.close()
            if end > start and node.flags & BLOCK:
                draft.gap |= BLOCK_GAP
                draft.latest_end = draft.content_end = end
                draft.latest_node = draft.content_node = node.parent
                draft.content_setting = draft.setting
            else:
                draft.add_end(node, start, end, True, True)
            return
        if not self._inside:
            return
        if node.level <= draft.floor:
            self._close_container(node, start)
        else:
            self._close_inside(node, start, end)
        self._review()

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._is_routine and (kind == DATA or kind == PHRASE):  # noqa: SIM109  It is quicker.
            draft = self.draft
            if (
                draft.gap
                and (raw == "\n" or (raw.isspace() and not raw.strip(WHITESPACE)))
                and not (draft.setting and draft.setting.pre)
            ):
                draft.latest_end, draft.latest_node = start + len(raw), parent
                return
            text = self._document.text(raw, kind)
            if "\ufffd" not in text:
                if draft.add_text(text, raw, start, kind, parent) and self._counts:
                    self._count(start)
                return
        # White space before the body may yet be taken back, and only markup has a use for it.
        if not self._inside or (self._root is None and not self._options.keeps_markup):
            return
        draft, blocks = self.draft, self._blocks
        if self.is_collecting and parent.level <= draft.floor:
            if kind not in (DATA, PHRASE):  # Out of its element, raw text would become markup.
                draft.leave_out(start, start + len(raw))
                return
            if blocks and not blocks.block:
                raw, start = blocks.text_between(raw, start)
                if not raw:
                    return
        text = "" if self._display.hiders else self._document.text(raw, kind)
        if visible := is_visible(text):
            self._last_shown = start + len(raw.rstrip(WHITESPACE)) - 1
        if draft.keeping:
            self._keep_text(text, raw, start, kind, parent)
        if visible:
            self._stop_if_known()
        self._review()

    def wants_comment(self, end: int) -> bool:
        is_in_range = self._options.in_parts or self._document.offset(end) <= MARKER_RANGE
        return self._awaits_marker and self._inside and is_in_range

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        draft, options = self.draft, self._options
        if (
            raw is not None
            and self.wants_comment(end)  # It may have been held for a handler.
            and options.is_marker(self._document.text(raw, RAWTEXT))
        ):
            self._awaits_marker = options.in_parts
            if options.in_parts or options.job == REST:
                self._add_break()
                draft.leave_out(start, end)
            else:
                self.end = self._blocks.content() if self._blocks else draft.content()
                self.excess = None
                self._stop_collecting(end)
        elif draft.keeping:
            self._before_unfinished = (draft.latest(), draft.content())
            draft.pass_token(end, parent, self._is_in_content(parent))

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._leave_fragment()

    def ignored(self, start: int, end: int) -> None:
        self.draft.leave_out(start, end)

    def unfinished(self, start: int, closer: str) -> None:
        draft = self.draft
        if not (closer and draft.keeping and self._options.keeps_markup and self.excess is None):
            return
        if closer == "]]>" and self._options.in_parts:  # Some of it may have been given out.
            draft.latest_end = 0
        else:
            draft.go_back(*self._before_unfinished)

    # The top level

    def _outside_interest(self) -> Interest:
        return _ALL_TAGS if self._main else self._options.outside_interest

    def _leave_fragment(self) -> None:
        self._inside = self.draft.keeping = False
        self.interest = self._outside_interest()
        self.draft.restart()

    def _open_outside(self, node: Node, matches: int) -> None:
        options = self._options
        if self._inside and node.end_tag:
            self._leave_fragment()
        if self._main:
            is_root = (node.start, node.level) == self._main.root and node.name != "head"
        elif options.within and self._root is None:
            is_root = bool(matches & options.within)
        else:
            is_root = node.name == "body" and node.level == 2
        if is_root:
            self._root = node
            if node.level > 1:  # The top level of `html` is that of its body.
                self._enter_root(node)

    def _enter_root(self, node: Node) -> None:
        draft, self._root, self._inside = self.draft, node, True
        self.interest = self._options.interest
        draft.floor = node.level
        if node.end or self._main or self._options.within:
            draft.switch(node.end, self._blocks is None and self.is_collecting)
        if self._blocks and self._main:
            self._blocks.enter_main_content(node)
        if self._blocks and self._blocks.is_full:
            self._end_at(NOWHERE, node.end)
        self._review()

    def _close_container(self, node: Node, position: int) -> None:
        if self._root is None:
            return
        if self._blocks:
            self._end_block(self._blocks, position)
        if node is self._root:
            self.draft.advance(position)
            raise Stop
        self.draft.floor -= 1
        self.draft.unit = None
        if self._shape and node is self._shape.owner:
            self.draft.setting = self._shape.close()
        if self._blocks:
            self._blocks.leave_wrapper()

    def _end_block(self, blocks: Blocks, position: int) -> None:
        blocks.end_block(position)
        if blocks.is_full and self.is_collecting:
            self._end_at(blocks.end, position)

    def _rebase(self, node: Node, matches: int) -> None:
        is_hidden = bool(self._display.hiders)
        if self._inside and node.level > self.draft.floor:
            self._open_inside(node, matches)
        else:
            self._open_outside(node, matches)
        href = self._document.attribute(node.attributes, "href")
        is_first = not (self._has_base or is_hidden or node.flags & FOREIGN)
        if self.base_url and href is not None and is_first and node.parent.name != "template":
            from .tags import rebased

            self.base_url, self._has_base = rebased(self.base_url, href), True

    # What is kept

    def _open_inside(self, node: Node, matches: int) -> None:
        options, draft, blocks = self._options, self.draft, self._blocks
        displayed = self._display.open(node)
        is_dropped = matches & options.drop or (node.start in self._omitted and node.end_tag)
        if is_dropped:
            if displayed and node.flags & BLOCK and not options.keeps_markup:
                draft.gap |= BLOCK_GAP
            self._display.hide(node)
            displayed = False
        if self.is_collecting and self._left_out is None:
            verdict = None
            if blocks and displayed:
                blocks.open_anywhere(node, bool(matches & self._skip))
            if node.level == draft.floor + 1:
                if blocks:
                    verdict = blocks.open_top_level(node, bool(matches & self._skip), displayed)
                    if blocks.is_full:
                        self._end_at(blocks.end, node.start)
                elif matches & self._skip:
                    verdict = LEAVE_OUT
                    draft.gap |= 0 if options.keeps_markup or not node.flags & BLOCK else BLOCK_GAP
            if verdict == ENTER or not self.is_collecting:
                pass
            elif (
                verdict == LEAVE_OUT
                or is_dropped
                or (node.name == "plaintext" and node.flags & RAW)
            ):
                self._left_out = node
                draft.switch(node.start, False)
            elif draft.keeping:
                if matches & options.before and displayed:
                    self._add_break()
                self._keep_start_tag(node, displayed)
        if displayed and node.flags & MEDIA:
            if blocks and blocks.block and draft.keeping:
                blocks.show_media(blocks.block)
            self._has_base = self._has_base or draft.keeping
            self._last_shown = node.start
            self._stop_if_known()

    def _keep_start_tag(self, node: Node, displayed: bool) -> None:
        options, draft, blocks = self._options, self.draft, self._blocks
        direction = (
            blocks.direction if blocks and blocks.block and blocks.block.node is node else ""
        )
        if (node.attributes and options.edits_tags) or (direction and options.keeps_markup):
            from .tags import adapt_tag

            adapt_tag(draft, node, self.base_url, options.drop_ids, direction)
        if displayed:
            if node.flags & PARTS_WORDS:
                draft.add_gap(node)
            if options.has_budget and (
                node.attributes or draft.unit or node.name in ("ruby", "math")
            ):
                draft.open_unit(node)
            if self._shape:
                draft.setting = self._shape.open(node, self.base_url)
        if node.name == "script":
            self._before_unfinished = (draft.latest(), draft.content())
        if node.end > node.start and not node.flags & EMPTY:
            draft.pass_token(node.end, node, False)

    def _close_inside(self, node: Node, start: int, end: int) -> None:
        draft, blocks, hiders = self.draft, self._blocks, self._display.hiders
        displayed = not hiders or (hiders[0] is node and bool(node.flags & FALLBACK))
        if node is self._left_out:
            self._left_out = None
            draft.switch(end, self.is_collecting and not (blocks and blocks.block is None))
        elif draft.keeping:
            if self._options.read_more and node.name == "p":
                draft.advance(start)
                self.paragraph_ends[node] = draft.splice.add_slot()
            if self._shape and node is self._shape.owner:
                draft.setting = self._shape.close()
            is_content = displayed or blocks is None or hiders[0].level > draft.floor + 1
            draft.add_end(node, start, end, not hiders, is_content or bool(node.flags & FALLBACK))
            if start == end and node.name == "script" and node.flags & RAW:
                draft.go_back(*self._before_unfinished)
            if self._options.keeps_media and node.flags & MEDIA and self._last_shown == node.start:
                draft.add_media(node)
                self._count(end)
            if draft.unit:
                draft.close_unit(draft.unit, node)
        self._display.close(node)
        if blocks and blocks.block and blocks.block.node is node:
            self._end_block(blocks, end)

    def _keep_text(self, text: str, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, blocks = self.draft, self._blocks
        if kind == DELIMITER and raw != "]]>":
            self._before_unfinished = (draft.latest(), draft.content())
        if not text:
            length = len(raw.rstrip(WHITESPACE))
            is_content = self._is_in_content(parent) or (
                kind == PHRASE and not self._display.hiders
            )
            draft.pass_token(start + length, parent, bool(length) and is_content)
            draft.pass_token(start + len(raw), parent, False)
            return
        if "\ufffd" in text and self._bad_bytes is None:
            self._bad_bytes = self._document.tentative_text(raw, kind, start)[1]
        has_content = draft.add_text(text, raw, start, kind, parent)
        if blocks and (block := blocks.block) and block.blank:
            blocks.show_text(block, text, raw, start)
            if blocks.is_full:
                self._end_at(blocks.end, start)
        if has_content:
            self._count(start)

    def _is_in_content(self, parent: Node) -> bool:
        """False for the comments and undisplayed elements that may yet prove to trail a run."""
        if self._blocks is None:
            return True
        floor, hiders = self.draft.floor, self._display.hiders
        return parent.level > floor and not (hiders and hiders[0].level <= floor + 1)

    def _add_break(self) -> None:
        pieces, breaks = self.draft.pieces, self.breaks
        if pieces and not (breaks and breaks[-1].position > pieces[-1].start):
            breaks.append(self.draft.content())

    def _review(self) -> None:
        draft, blocks = self.draft, self._blocks
        self._is_routine = (
            draft.keeping
            and self._root is not None
            and not (self._display.hiders or draft.unit)
            and self.end is None
            and self.excess is None
            and (blocks is None or (blocks.block is not None and not blocks.block.blank))
            and self._options.notable_names is not None
        )

    # The end

    def _count(self, position: int) -> None:
        """After displayed content has been added."""
        self._has_base = True
        meter = self._meter
        if meter is None or self.end is not None or self.excess is not None:
            return
        if self._blocks and self._blocks.block and self._blocks.block.blank:
            return
        self.excess = meter.excess()
        if self.excess is None and meter.is_over_size():
            self.excess, self._awaits_marker = self.draft.text.end, False
        if self.excess is not None:
            self._is_routine = False
            if not self._awaits_marker:
                self._stop_collecting(position)

    def _end_at(self, cut: Cut, position: int) -> None:
        if self.excess is None:
            self.end = self.end or cut
        if not self._awaits_marker:
            self._stop_collecting(position)

    def _rule_out_marker(self, position: int) -> None:
        if self._awaits_marker:
            self._awaits_marker = False
            if self.end is not None or self.excess is not None:
                self._stop_collecting(position)

    def _stop_collecting(self, position: int) -> None:
        draft = self.draft
        if self.excess is not None:
            position = max(position, draft.reach(self.excess))
        draft.switch(position, False)
        self.is_collecting = self._is_routine = False
        if self._blocks:
            self._blocks.block = None
        self._stop_if_known()

    def _stop_if_known(self) -> None:
        if not self.is_collecting and (not self._looks_ahead or self.is_truncated()):
            raise Stop
