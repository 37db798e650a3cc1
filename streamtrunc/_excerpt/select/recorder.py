"""The recorder, which decides event by event what goes into the draft."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from ..._base.errors import Stop
from ..._engine.events import Interest, Listener, Node
from ..._select.matcher import Matcher
from ..._syntax.elements import BLOCK, FALLBACK, FOREIGN, MEDIA, OUTSIDE_TABLE, RAW, SELF_CLOSED
from ..._syntax.grammar import CDATA, DATA, DELIMITER, PHRASE, RAWTEXT, WHITESPACE
from ..._text.budget import REACH
from ..._text.display import MAY_HIDE, Display, is_visible
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, NOWHERE, by_end
from ..options import Options
from .blocks import ENTER, KEEP, LEAVE_OUT, Blocks
from .finish import FINISHED, RECORDING, Finish
from .pen import Pen
from .shape import Shape
from .tags import TagEditor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from ..._article.main_content import MainContent
    from ..._input.document import Document
    from .corrections import Corrections
    from .prose import Paragraphs

_NOTABLE = MAY_HIDE | MEDIA | RAW | OUTSIDE_TABLE | SELF_CLOSED
_PRUNE_ABOVE_PIECES = 1024
_ALL_TAGS = Interest(None)


class Recorder(Listener):
    """Records the selected content until a block limit, a marker or a budget is reached.

    The *root* is the element whose children are the top level: the body, the match of `within` or
    the main content. With `looks_ahead`, it reads on to learn whether anything follows the end.
    """

    _corrections: Corrections | None = None
    _root: Node | None = None
    _left_out: Node | None = None  # The open element that is skipped or dropped.
    # True while ordinary text and elements need no decision, and go straight to the pen.
    _on_fast_path = False

    def __init__(
        self,
        options: Options,
        document: Document,
        looks_ahead: bool,
        main: MainContent | None = None,
        choose_blocks: Callable[[Options, Pen, Container[str]], Blocks] | None = None,
    ) -> None:
        self._options = options
        self._main = main
        self.draft = draft = Draft(document, options.base_url)
        self._pen = pen = Pen(draft, options)
        self._display = Display(document, main.revealed if main else ())
        self._matcher = Matcher(options.selectors, document)
        self._shape = Shape(pen, options.needs)
        self._tags = TagEditor(pen, options)
        self._starts_outside_main = main.left_out if main else ()
        if main and main.headline:
            draft.headline = main.headline, main.headline_text
        if options.needs.corrections:
            self._corrections = _corrections_class()(pen, options.needs.layout)
        usual_names = main.usual_names if main else ()
        # If most of the text has the class "message", it marks posts, so they are not skipped.
        self._skip = 0 if options.skips_messages and "message" in usual_names else options.skip
        self._blocks: Blocks | None = None
        if choose_blocks:
            self._blocks = choose_blocks(options, pen, usual_names)
        elif options.prose:
            self._blocks = _paragraphs_class()(options, pen, usual_names)
        elif not options.keeps_whole_top_level:
            self._blocks = Blocks(options, pen)
        self._finish = Finish(options, pen, self._blocks, looks_ahead)
        # An element with one of these flags or names leaves the fast path.
        self._notable_flags = _NOTABLE | BLOCK if self._blocks else _NOTABLE
        self._notable_end_flags = _NOTABLE | BLOCK if options.read_more else _NOTABLE
        # When blocks are counted, the end of a top-level element leaves the fast path too.
        self._block_depth = 1 if self._blocks else 0
        self._notable_names = options.notable_names or ()
        # Until a doctype or a tag shows it to be a document, the input is taken for a fragment.
        self._is_inside = not (options.within or main)
        self.interest = options.interest if self._is_inside else self._outside_interest()
        pen.is_down = self._is_inside and options.keeps_whole_top_level

    @property
    def is_finished(self) -> bool:
        return self._finish.phase == FINISHED

    def final_piece_count(self) -> int:
        """Return how many of the pieces are sure to be in the result, whatever follows."""
        draft, block = self.draft, self._blocks and self._blocks.block
        # The next text may yet be joined to the last piece.
        count = max(min(draft.settled_count(), len(draft.pieces) - 1), 0)
        # Under `prose`, a `div` is a paragraph only until a block opens in it.
        may_unwrap = self._options.prose and self._options.needs.layout
        if block and (block.is_tentative or (may_unwrap and block.node)):
            count = min(count, draft.index_from(block.start))
        if draft.end:
            count = min(count, draft.index_from(draft.end.position))
        # A cut may move back to the end of a word or a sentence, so the latest text is not final.
        if self._options.has_budget or self._options.needs.source:
            length = draft.text.end if draft.excess is None else draft.excess
            length = min(length, draft.pieces[count].offset) if draft.pieces else 0
            count = bisect_left(draft.pieces, length - 2 * REACH, hi=count, key=by_end)
        return count

    def keep_source(self, position: int) -> None:
        """Bring the splice up to `position`, where the input has ended."""
        self._pen.advance(position)

    # Events

    def fed(self, view: str) -> None:
        self.draft.splice.buffer.add(view)

    def scanned(self, position: int) -> None:
        options, draft = self._options, self.draft
        if position >= self._finish.last_marker_end:
            self._finish.awaits_marker = False
        if self._shape.tables:
            self._shape.tables.pass_position(position)
        if self._corrections:
            self._corrections.acquit_long_suspects()
        self._finish.check_overtime(position)
        self._pen.advance(position)
        draft.splice.buffer.forget(position)
        # Source markup is copied from the splice, and a budget of text cuts only near the end.
        # So old pieces can go, unless `size` or media needs them.
        needs_all = not options.needs.source or options.needs.media or options.size is not None
        if len(draft.pieces) > _PRUNE_ABOVE_PIECES and not needs_all:
            del draft.pieces[: self.final_piece_count()]

    def open_fragment(self, head: Node, body: Node) -> None:
        if self._options.selectors.sees_frame or not self._is_inside:
            super().open_fragment(head, body)
        else:
            self._enter_root(body)

    def open(self, node: Node) -> bool:
        name = node.name
        if (
            self._on_fast_path
            and not node.flags & self._notable_flags
            and name not in self._notable_names
            and node.start not in self._starts_outside_main
            and not (name == "div" and self.draft.setting.pre)
        ):
            if name in self._shape.names:
                self._shape.open(node)
            return self._pen.add_start(node, True)
        matches, is_hidden = self._matcher.match(node), bool(self._display.hiders)
        if self._is_inside and node.level > self.draft.floor:
            self._open_inside(node, matches)
        else:
            self._open_outside(node, matches)
        if name == "base" and not is_hidden:
            self._tags.read_base(node)
        self._update_fast_path()
        return False

    def close(self, node: Node, start: int, end: int) -> bool:
        draft = self.draft
        if (
            self._on_fast_path
            and not node.flags & self._notable_end_flags
            and node.level > draft.floor + self._block_depth
        ):
            if node is draft.setting.owner:
                self._shape.close(node, start)
            return self._pen.add_end(node, start, end, True, True)
        if self._is_inside:
            if node.level <= draft.floor:
                self._close_container(node, start)
            else:
                self._close_inside(node, start, end)
            self._update_fast_path()
        return False

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, pen = self.draft, self._pen
        if self._on_fast_path and (kind == DATA or kind == PHRASE):  # noqa: SIM109  It is quicker.
            if (
                pen.gap
                and (raw == "\n" or (raw.isspace() and not raw.strip(WHITESPACE)))
                and not draft.setting.keeps_lines
            ):  # A gap is pending, so this white space adds nothing.
                draft.latest_end = start + len(raw)
                draft.latest_node = parent
                return
            text = draft.document.text(raw, kind)
            if "\ufffd" not in text:
                if pen.add_text(text, raw, start, kind, parent) and self._finish.meter:
                    self._finish.check_budgets(start)
                    self._on_fast_path = self._finish.phase == RECORDING
                return
        # Before the root opens, text can only be white space, which only source markup needs.
        if self._is_inside and (self._root is not None or self._options.needs.source):
            self._text_inside(raw, start, kind, parent)
            self._update_fast_path()

    def wants_comment(self, end: int) -> bool:
        return (
            self._finish.awaits_marker and self._is_inside and end <= self._finish.last_marker_end
        )

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        pen, options = self._pen, self._options
        if (
            raw is not None
            and self.wants_comment(end)  # Another listener may have asked for this comment's text.
            and options.is_marker(self.draft.document.text(raw, RAWTEXT))
        ):
            if options.needs.past_marker:
                self._finish.awaits_marker = options.needs.in_parts
                pen.add_break()
                pen.leave_out(start, end)
            else:
                self._on_fast_path = False
                self._finish.end_at_marker((self._blocks or pen).content(), end)
        elif pen.is_down:
            pen.mark_rollback_point()
            pen.add_undisplayed(end, parent, self._is_in_content(parent))

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._leave_fragment()

    def ignored(self, start: int, end: int) -> None:
        self._pen.leave_out(start, end)

    def unfinished(self, start: int, closer: str) -> None:
        needs = self._options.needs
        if not (closer and self._pen.is_down and needs.source and self.draft.excess is None):
            return
        # Some of this CDATA section may be in a part already, so it cannot be rolled back.
        if closer == "]]>" and needs.in_parts:
            self.draft.latest_end = 0
        else:
            self._pen.roll_back()

    def _update_fast_path(self) -> None:
        pen, blocks = self._pen, self._blocks
        self._on_fast_path = (
            pen.is_down
            and self._root is not None
            and not (self._display.hiders or pen.unit)
            and not (self._corrections and self._corrections.innermost)
            and self._finish.phase == RECORDING
            and (blocks is None or (blocks.block is not None and not blocks.block.is_tentative))
            and self._options.notable_names is not None
        )

    # The root, and the wrappers that `prose` enters

    def _outside_interest(self) -> Interest:
        return _ALL_TAGS if self._main else self._options.outside_interest

    def _leave_fragment(self) -> None:
        """The input proves to be a whole document, so nothing counts until its root opens."""
        self._is_inside = self._pen.is_down = False
        self.interest = self._outside_interest()
        self._pen.retract_all()

    def _open_outside(self, node: Node, matches: int) -> None:
        options = self._options
        if self._is_inside and node.end_tag:  # It is empty where the start tag was only implied.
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
        blocks, self._root, self._is_inside = self._blocks, node, True
        self.interest = self._options.interest
        self.draft.floor = node.level
        if node.end or self._main or self._options.within:
            self._pen.switch(node.end, blocks is None and not self.is_finished)
        if blocks and self._main:
            blocks.enter_main_content(node)
        if blocks and blocks.is_full:
            self._finish.end_after_blocks(NOWHERE, node.end)
        self._update_fast_path()

    def _close_container(self, node: Node, position: int) -> None:
        if self._root is None:
            return
        if self._blocks:
            self._end_block(self._blocks, position)
        if node is self._root:
            self._pen.advance(position)
            raise Stop
        self.draft.floor -= 1
        self._pen.unit = None
        if node is self.draft.setting.owner:
            self._shape.close(node, position)
        if self._blocks:
            self._blocks.leave_wrapper()

    def _end_block(self, blocks: Blocks, position: int) -> None:
        was_tentative = blocks.block and blocks.block.is_tentative
        blocks.end_block(position)
        if was_tentative and self.draft.pieces:  # Its text, if it was kept, is not yet counted.
            self._finish.check_budgets(position)
        if blocks.is_full and not self.is_finished:
            self._finish.end_after_blocks(blocks.end, position)

    # Inside the root

    def _open_inside(self, node: Node, matches: int) -> None:
        options, pen, blocks = self._options, self._pen, self._blocks
        displayed = self._display.open(node)
        is_dropped = matches & options.drop or (
            node.start in self._starts_outside_main and node.end_tag
        )
        if is_dropped:
            if displayed:
                self._add_gap_for(node)
            self._display.hide(node)
            displayed = False
        if self._finish.phase != FINISHED and self._left_out is None:
            verdict = self._judge(node, bool(matches & self._skip), displayed)
            is_endless = node.name == "plaintext" and node.flags & RAW  # No tag can close it.
            if verdict == ENTER or self._finish.phase == FINISHED:
                pass
            elif verdict == LEAVE_OUT or is_dropped or is_endless:
                self._left_out = node
                pen.switch(node.start, False)
            elif pen.is_down:
                if matches & options.before and displayed:
                    pen.add_break()
                self._keep_start_tag(node, displayed)
        if displayed and node.flags & MEDIA:
            if pen.is_down:
                pen.has_content = True
                if blocks and blocks.block:
                    blocks.show_media(blocks.block)
            self.draft.last_shown = node.start
            self._finish.stop_if_known()

    def _judge(self, node: Node, is_skipped: bool, displayed: bool) -> int:
        """Return whether to keep an element, leave it out, or enter it without its tags."""
        blocks = self._blocks
        if blocks and displayed:
            blocks.open_anywhere(node, is_skipped)
        if node.level != self.draft.floor + 1:
            return KEEP
        if blocks:
            verdict = blocks.open_top_level(node, is_skipped, displayed)
            if blocks.is_full:
                self._finish.end_after_blocks(blocks.end, node.start)
            return verdict
        if is_skipped:
            self._add_gap_for(node)
        return LEAVE_OUT if is_skipped else KEEP

    def _add_gap_for(self, node: Node) -> None:
        """An omitted block still separates the text around it, except in source markup."""
        if node.flags & BLOCK and not self._options.needs.source:
            self._pen.gap |= BLOCK_GAP

    def _keep_start_tag(self, node: Node, displayed: bool) -> None:
        options, pen, blocks = self._options, self._pen, self._blocks
        is_whole_block = blocks and blocks.block and blocks.block.node is node
        direction = blocks.direction if blocks and is_whole_block else ""
        if (node.attributes and options.edits_tags) or (
            (direction or node.flags & SELF_CLOSED) and options.needs.source
        ):
            self._tags.edit(node, direction)
        if displayed:
            may_be_unit = node.attributes or pen.unit or node.name in ("ruby", "math")
            if options.has_budget and may_be_unit:
                pen.open_unit(node)
            if node.name in self._shape.names:
                self._shape.open(node)
        if self._corrections:
            self._corrections.open(node, displayed)
        if node.name == "script":
            pen.mark_rollback_point()
        pen.add_start(node, displayed)
        if node.name == "hr" and displayed and options.needs.layout:
            pen.add_blank(node)

    def _close_inside(self, node: Node, start: int, end: int) -> None:
        blocks = self._blocks
        if node is self._left_out:
            self._left_out = None
            self._pen.switch(end, not (self.is_finished or (blocks and blocks.block is None)))
        elif self._pen.is_down:
            self._keep_end_tag(node, start, end)
        self._display.close(node)
        if blocks and blocks.block and blocks.block.node is node:
            self._end_block(blocks, end)
        self._finish.check_overtime(end)

    def _keep_end_tag(self, node: Node, start: int, end: int) -> None:
        draft, pen, hiders = self.draft, self._pen, self._display.hiders
        if self._options.read_more and node.name == "p":
            pen.advance(start)
            draft.paragraph_ends[node] = draft.splice.add_slot()
        if self._corrections and node is self._corrections.innermost:
            self._corrections.close()
        if node is draft.setting.owner:
            self._shape.close(node, start)
        # A hidden top-level element does not extend the result, since no block may follow it.
        is_content = not (hiders and self._blocks) or hiders[0].level > draft.floor + 1
        pen.add_end(node, start, end, not hiders, is_content or bool(node.flags & FALLBACK))
        if start == end and node.name == "script" and node.flags & RAW:
            pen.roll_back()
        if self._options.keeps_media and node.flags & MEDIA and draft.last_shown == node.start:
            pen.add_media(node)
            self._finish.check_budgets(end)
        if pen.unit:
            pen.close_unit(pen.unit, node)

    def _text_inside(self, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, pen, blocks = self.draft, self._pen, self._blocks
        is_bare_cdata = kind == CDATA and not parent.flags & FOREIGN
        if parent.level <= draft.floor and not self.is_finished:
            # Out of its element, raw text would become markup.
            if kind not in (DATA, PHRASE) and not is_bare_cdata:
                pen.leave_out(start, start + len(raw))
                return
            if blocks and not blocks.block:
                raw, start = blocks.text_between(raw, start)
                if not raw:
                    return
        text = "" if self._display.hiders else draft.document.text(raw, kind)
        if visible := is_visible(text):
            draft.last_shown = start + len(raw.rstrip(WHITESPACE)) - 1
        if pen.is_down:
            if is_bare_cdata and self._options.needs.source:
                self._tags.escape_cdata(raw, start)
            self._keep_text(text, raw, start, kind, parent)
        if visible:
            self._finish.stop_if_known()

    def _keep_text(self, text: str, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, pen, blocks = self.draft, self._pen, self._blocks
        if kind == DELIMITER and raw != "]]>":
            pen.mark_rollback_point()
        if not text:
            if self._corrections:
                self._corrections.hidden_text(raw, kind, parent)
            length = len(raw.rstrip(WHITESPACE))
            has_empty_elements = kind == PHRASE and not self._display.hiders
            is_content = bool(length) and (self._is_in_content(parent) or has_empty_elements)
            pen.add_undisplayed(start + length, parent, is_content)
            pen.add_undisplayed(start + len(raw), parent, False)
            return
        if "\ufffd" in text and draft.bad_bytes is None:
            draft.bad_bytes = draft.document.tentative_text(raw, kind, start)[1]
        has_content = pen.add_text(text, raw, start, kind, parent)
        if blocks and (block := blocks.block) and block.is_tentative:
            blocks.show_text(block, text, raw, start)
            if blocks.is_full:
                self._finish.end_after_blocks(blocks.end, start)
        if has_content:
            self._finish.check_budgets(start)

    def _is_in_content(self, parent: Node) -> bool:
        """Return False for a comment or hidden text that might come after the last block."""
        if self._blocks is None:
            return True
        floor, hiders = self.draft.floor, self._display.hiders
        return parent.level > floor and not (hiders and hiders[0].level <= floor + 1)


# These import their modules on first use, which keeps start-up short. They are cached because an
# import statement would cost several microseconds for each document.


@cache
def _corrections_class() -> type[Corrections]:
    from .corrections import Corrections

    return Corrections


@cache
def _paragraphs_class() -> type[Paragraphs]:
    from .prose import Paragraphs

    return Paragraphs
