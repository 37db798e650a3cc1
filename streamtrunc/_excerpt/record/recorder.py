"""The recorder, which decides event by event what goes into the draft.

Each event meets these questions in turn:

1. Has the top level begun? The `Root` knows. Until then, nothing is kept.
2. Is it displayed, dropped or skipped? The display tracker and the matcher know.
3. Is it in a block that counts? `Blocks` knows, where the options count blocks.
4. Is the result complete? `Finish` knows, and stops the reading.

A kept tag goes to the `ElementRecorder`, and kept text to the `Pen`. Most events need no answer
to any question. That is the *fast path*, with which `open`, `close` and `text` each begin.

Three terms recur. The pen *is down* while the source that passes is kept. The children of the
element at the level `draft.top` are the blocks, and tags at `draft.floor` or above are not kept.
A *tentative* block is taken back at its end, unless it has shown something by then.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from ..._base.errors import Stop
from ..._engine.events import Listener, Node
from ..._select.matcher import Matcher
from ..._syntax.elements import (
    BLOCK,
    EMPTY,
    FALLBACK,
    FOREIGN,
    HEADINGS,
    MEDIA,
    NOTED,
    OUTSIDE_TABLE,
    RAW,
    SELF_CLOSED,
)
from ..._syntax.grammar import CDATA, DATA, DELIMITER, PHRASE, RAWTEXT, WHITESPACE
from ..._text.budget import REACH
from ..._text.display import MAY_HIDE, Display, is_visible
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, NOWHERE, SPACE_GAP, by_end
from .blocks import Blocks, Verdict
from .elements import ElementRecorder
from .finish import Finish
from .pen import Pen
from .root import Root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Final, TypeAlias

    from ..._article.main_content import MainContent
    from ..._input.document import Document
    from ..options import Options

    BlocksMaker: TypeAlias = Callable[[Options, Pen, Container[str]], Blocks]

# An element with one of these flags needs a decision at its end, or else at least at its start.
_NOTABLE_END: Final = MEDIA | RAW | OUTSIDE_TABLE | SELF_CLOSED | NOTED
_NOTABLE: Final = _NOTABLE_END | MAY_HIDE
_PRUNE_ABOVE_PIECES = 1024


class Recorder(Listener):
    """Records the selected content until a block limit, a marker or a budget is reached.

    With `looks_ahead`, it reads on to learn whether anything follows the end. Where the options
    name a stretch, it counts and keeps nothing for good until `begin_stretch` is called.
    """

    _blocks: Blocks | None = None  # There are none where the whole top level is kept.

    def __init__(
        self,
        options: Options,
        document: Document,
        looks_ahead: bool,
        main: MainContent | None = None,
        make_blocks: BlocksMaker | None = None,
    ) -> None:
        self._options = options
        self._make_blocks = make_blocks
        self._left_out: Node | None = None  # The open element that is skipped or dropped.
        self._skip = 0  # The matcher's bits for the blocks to pass over.
        # On the fast path, text needs no decision, and nor does an element that is not notable.
        self._on_fast_path = False
        self._notable_names: Container[str] = ()
        self._notable_flags = _NOTABLE
        self._notable_end_flags = _NOTABLE_END | BLOCK if options.read_more else _NOTABLE_END
        self.draft = draft = Draft(document, options.base_url)
        self.root = root = Root(options, main)
        self._pen = pen = Pen(draft, options)
        self.elements = ElementRecorder(pen, options)
        self._settings = self.elements.settings
        self._display = Display(document, main.revealed if main else ())
        self._matcher = Matcher(options.selectors, document)
        self._finish = Finish(pen, looks_ahead)
        self._outside_main = main.left_out if main else ()
        if main and main.headline:
            draft.headline, draft.headline_id = (
                (main.headline, main.headline_text),
                main.headline_id,
            )
        self.awaits_stretch = options.has_stretch
        if self.awaits_stretch:  # Only parts need the source of earlier headings.
            pen.keeps_source = options.repeat_headings
        else:
            self._begin_counting()
        self.interest = self.elements.usual_interest if root.is_entered else root.interest
        pen.is_down = root.is_entered and self._blocks is None

    @property
    def is_finished(self) -> bool:
        return self._finish.is_finished

    @property
    def has_met_marker(self) -> bool:
        return self._finish.has_met_marker

    @property
    def has_kept_a_block(self) -> bool:
        blocks = self._blocks
        return bool(
            blocks and (blocks.last_kept or (blocks.block and not blocks.block.is_tentative))
        )

    @property
    def is_leaving_out(self) -> bool:
        return self._left_out is not None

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

    def advance_source(self, position: int) -> None:
        """Keep or drop the source as far as `position`, when no more events will come."""
        self._pen.advance(position)

    def _begin_counting(self) -> None:
        """From here on, blocks, budgets and markers count."""
        options, main = self._options, self.root.main
        usual_names = main.usual_names if main else ()
        # If most of the text has the class "message", it marks posts, so they are not skipped.
        self._skip = 0 if options.skips_messages and "message" in usual_names else options.skip
        if make_blocks := self._make_blocks or (_paragraphs_class() if options.prose else None):
            self._blocks = make_blocks(options, self._pen, usual_names)
        elif options.blocks is not None:
            self._blocks = Blocks(options, self._pen)
        if self._blocks or options.read_more:
            self._notable_flags = _NOTABLE | BLOCK
        self._finish.begin(options, self._blocks)

    # The edges of a stretch

    def begin_stretch(self, position: int, parent: Node) -> None:
        """Start afresh inside `parent`, which is reopened with the elements around it."""
        draft, pen, reopened = self.draft, self._pen, []
        node = parent
        while node.level > draft.floor:
            reopened.append(node)
            node = node.parent
        self.elements.break_off(position)
        pen.switch(position, False)
        pen.forget_all(position)
        pen.keeps_source, pen.unbreakable = self._options.needs.source, None
        self.awaits_stretch = False
        self._begin_counting()
        draft.top = next((each.level for each in reopened if each.flags & BLOCK), draft.floor)
        if self._blocks:
            self._blocks.reopen(reopened[::-1], position)
        pen.is_down = self._blocks is None or self._blocks.block is not None
        draft.start_at(position, parent, {x: self.elements.tags.reopened(x) for x in reopened})
        if self._blocks and self._blocks.is_full:
            self._finish.end_after_blocks(NOWHERE, position)
        self._update_fast_path()

    def note_text_before_stretch(self, raw: str, start: int, kind: int) -> None:
        """A later heading must know that it is not the first content of its container."""
        landmarks = self.elements.landmarks
        if landmarks and not self._display.hiders and self.draft.document.text(raw, kind).strip():
            landmarks.passed_content = start

    def end_stretch(self, position: int) -> None:
        self.elements.break_off(position)
        if self._pen.is_down:
            self._pen.rewind_to_content()
        self._stop_at(position)

    def _stop_at(self, position: int) -> None:
        self._pen.settle()
        if self._blocks:
            self._end_block(self._blocks, position)
        self._pen.advance(position)
        if self.awaits_stretch:
            self._pen.forget_all(position)
        raise Stop

    # Events

    def fed(self, view: str) -> None:
        self.draft.splice.buffer.add(view)

    def scanned(self, position: int) -> None:
        options, draft = self._options, self.draft
        self.elements.scanned(position)
        self._finish.scanned(position)
        if self.awaits_stretch and not draft.holds:
            self._pen.forget_all(position)
        # Source markup is copied from the splice, and a budget of text cuts only near the end.
        # So old pieces can go, unless `size` or media needs them.
        needs = options.needs
        needs_all = not needs.source or needs.pieces or needs.media or options.size is not None
        if len(draft.pieces) > _PRUNE_ABOVE_PIECES and not needs_all:
            draft.forget_pieces(self.final_piece_count())

    def open_fragment(self, head: Node, body: Node) -> None:
        if self._options.selectors.sees_frame or self.root.is_chosen:
            super().open_fragment(head, body)
        else:
            self.root.node = body
            self._enter_root(body)

    def open(self, node: Node) -> bool:
        name, flags = node.name, node.flags
        if (
            self._on_fast_path
            and not flags & self._notable_flags
            and name not in self._notable_names
            and node.start not in self._outside_main
        ):
            if name in self._settings.names:
                self._settings.open(node)
                if name in HEADINGS:
                    if self.elements.landmarks:
                        self.elements.landmarks.open(node)
                    self._update_interest()
            if not flags & BLOCK or flags & EMPTY or node.end == node.start:
                return self._pen.add_start(node, True)
            draft = self.draft  # The pen would do just this for a block, but for a call's cost.
            draft.latest_end, draft.latest_node = node.end, node
            self._pen.gap |= BLOCK_GAP
            return not draft.setting.keeps_lines
        self._pen.catch_up(node.start, node.parent)
        matches, is_hidden = self._matcher.match(node), bool(self._display.hiders)
        if self.root.is_entered and node.level > self.draft.floor:
            self._open_inside(node, matches)
        else:
            if self.root.is_entered and node.end_tag:  # It is "" for an implied start tag.
                self._leave_fragment()
            if self.root.is_at(node, matches):
                self._enter_root(node)
        if name == "base" and not is_hidden:
            self.elements.tags.read_base(node)
        self._update_fast_path()
        return False

    def close(self, node: Node, start: int, end: int) -> bool:
        draft = self.draft
        if (
            self._on_fast_path
            and not node.flags & self._notable_end_flags
            and node.level > (draft.top if self._blocks is None else draft.top + 1)
        ):
            if node is (setting := draft.setting).owner:
                self._settings.close(node, start)
                if setting.heading or setting.pre or setting.flex:
                    self._update_interest()
            return self._pen.add_end(node, start, end, True, True)  # It is displayed content.
        if self.root.is_entered:
            self._pen.catch_up(start, node)
            if node.level > draft.top:
                self._close_inside(node, start, end)
            elif self.root.node is not None:
                self._close_container(node, start, end)
            self._update_fast_path()
        return False

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._on_fast_path and (kind == DATA or kind == PHRASE):  # noqa: SIM109  It is quicker.
            draft, pen = self.draft, self._pen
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
                if ("$" in text or "\\" in text) and self.elements.idioms:
                    self.elements.idioms.text(text, start, parent)
                if pen.add_text(text, raw, start, kind, parent) and self._finish.meter:
                    self._finish.check_budgets(start)
                    self._on_fast_path = self._finish.is_recording
                return
        # Before the root opens, text can only be white space, which only source markup needs.
        if self.root.is_entered and (self.root.node is not None or self._pen.keeps_source):
            self._text_inside(raw, start, kind, parent)
            self._update_fast_path()

    def space(self) -> None:
        if self._pen.is_down and not self._display.hiders:
            self._pen.gap |= SPACE_GAP

    def wants_comment(self, end: int) -> bool:
        return self._finish.awaits_marker_at(end) and self.root.is_entered

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        pen, options = self._pen, self._options
        pen.catch_up(start, parent)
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
                pen.settle()
                self._finish.end_at_marker((self._blocks or pen).content(), end)
        elif pen.is_down:
            pen.mark_rollback_point()
            pen.add_undisplayed(end, parent, self._is_in_content(parent))

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._leave_fragment()

    def ignored(self, start: int, end: int) -> None:
        self._pen.catch_up(start, None)
        self._pen.leave_out(start, end)

    def unfinished(self, start: int, closer: str) -> None:
        pen = self._pen
        pen.end_input(start)
        if not (closer and pen.is_down and pen.keeps_source and self.draft.excess is None):
            return
        # Some of this CDATA section may be in a part already, so it cannot be rolled back.
        if closer == "]]>" and self._options.needs.in_parts:
            self.draft.latest_end = 0
        else:
            pen.roll_back()

    def _update_interest(self) -> frozenset[str] | None:
        """Ask for what matters in this place, and return the names that need a decision there."""
        setting = self.draft.setting
        elements = self.elements
        landmarks, doubts = elements.landmarks, self._pen.doubts
        attention = elements.attention(
            setting.heading is not None or (landmarks is not None and landmarks.awaits_anchor),
            setting.pre is not None or (doubts is not None and bool(doubts.pending)),
            setting.flex is not None,
        )
        self.interest, names = attention
        # All that precedes a stretch is thrown away, so no idiom need judge its inline code.
        self._notable_names = (names - {"code"} if self.awaits_stretch else names) if names else ()
        return names

    def _update_fast_path(self) -> None:
        if not self.root.is_entered:
            return
        pen, blocks = self._pen, self._blocks
        names = self._update_interest()
        self._on_fast_path = (
            pen.is_down
            and names is not None
            and self.root.node is not None
            and not (self._display.hiders or pen.unbreakable or (pen.doubts and pen.doubts.pending))
            and self._finish.is_recording
            and (blocks is None or (blocks.block is not None and not blocks.block.is_tentative))
        )

    # The root, and the other elements whose children are blocks

    def _leave_fragment(self) -> None:
        """The input proves to be a whole document, so nothing counts until its root opens."""
        self.root.is_entered = self._pen.is_down = False
        self.interest = self.root.interest
        self._pen.forget_all(0)

    def _enter_root(self, node: Node) -> None:
        blocks, self.root.is_entered = self._blocks, True
        self.draft.floor = self.draft.top = node.level
        if node.end or self.root.is_chosen:
            self._pen.switch(node.end, blocks is None and not self._finish.is_finished)
        if blocks and self.root.main:
            blocks.enter_main_content(node)
        if blocks and blocks.is_full:
            self._finish.end_after_blocks(NOWHERE, node.end)
        self._update_fast_path()

    def _close_container(self, node: Node, start: int, end: int) -> None:
        """End the root, a wrapper that `prose` has entered, or a block that was reopened."""
        draft, blocks = self.draft, self._blocks
        if node is self.root.node:
            self._stop_at(start)
        if blocks:
            self._end_block(blocks, start)
        draft.top -= 1
        if node.level <= draft.floor:
            draft.floor -= 1
            self.elements.leave_wrapper(node, start)
            if blocks:
                blocks.leave_wrapper()
        elif not self._finish.is_finished:
            self._pen.switch(start, True)
            self.elements.end_tag(node, start, end, not self._display.hiders, blocks is None)
            self._pen.switch(end, blocks is None)
        self._display.close(node)

    def _end_block(self, blocks: Blocks, position: int) -> None:
        was_tentative = blocks.block and blocks.block.is_tentative
        blocks.end_block(position)
        if was_tentative and self.draft.pieces:  # Its text, if it was kept, is not yet counted.
            self._finish.check_budgets(position)
        if blocks.is_full and not self._finish.is_finished:
            self._finish.end_after_blocks(blocks.end, position)

    # Inside the root

    def _open_inside(self, node: Node, matches: int) -> None:
        options, pen, blocks = self._options, self._pen, self._blocks
        is_amid_displayed = not self._display.hiders
        displayed = self._display.open(node)
        is_dropped = matches & options.drop or (node.start in self._outside_main and node.end_tag)
        if is_dropped:
            if displayed:
                self._add_gap_for(node)
            self._display.hide(node)
            displayed = False
        if not self._finish.is_finished and self._left_out is None:
            verdict = self._judge(node, bool(matches & self._skip), displayed)
            # No tag can close this element.
            is_endless = node.name == "plaintext" and not node.flags & FOREIGN
            if verdict is Verdict.ENTER or self._finish.is_finished:
                pass  # The tag of a wrapper is not kept, though its children may be.
            elif verdict is Verdict.LEAVE_OUT or is_dropped or is_endless:
                self._left_out = node
                pen.switch(node.start, False)
            elif pen.is_down:
                if matches & options.before and displayed:
                    pen.add_break()
                is_block = blocks and blocks.block and blocks.block.node is node
                direction = blocks.direction if blocks and is_block else ""
                self.elements.start_tag(node, displayed, is_amid_displayed, direction)
        if displayed and node.flags & MEDIA:
            self._show_media(node)

    def _show_media(self, node: Node) -> None:
        if self._pen.is_down:
            self._pen.has_content = True
            if self._blocks and self._blocks.block:
                self._blocks.show_media(self._blocks.block)
        self.draft.last_shown = node.start
        self._finish.stop_if_known()

    def _judge(self, node: Node, is_skipped: bool, displayed: bool) -> Verdict:
        blocks = self._blocks
        if blocks and displayed:
            was_full = blocks.is_full
            blocks.open_anywhere(node, is_skipped)
            if node.name == "br" and blocks.is_full and not was_full:  # It ends a paragraph.
                self._finish.check_budgets(node.start)
                self._finish.end_after_blocks(blocks.end, node.start)
                if self._finish.is_finished:
                    return Verdict.KEEP
        if node.level != self.draft.top + 1:
            return Verdict.KEEP
        if blocks:
            verdict = blocks.open_top_level(node, is_skipped, displayed)
            if blocks.is_full:
                self._finish.end_after_blocks(blocks.end, node.start)
            return verdict
        if is_skipped:
            self._add_gap_for(node)
        return Verdict.LEAVE_OUT if is_skipped else Verdict.KEEP

    def _add_gap_for(self, node: Node) -> None:
        """An omitted block still separates the text around it, except in source markup."""
        if node.flags & BLOCK and not self._options.needs.source:
            self._pen.gap |= BLOCK_GAP

    def _close_inside(self, node: Node, start: int, end: int) -> None:
        draft, blocks, hiders = self.draft, self._blocks, self._display.hiders
        if node is self._left_out:
            self._left_out = None
            self._pen.switch(
                end, not (self._finish.is_finished or (blocks and blocks.block is None))
            )
        elif self._pen.is_down:
            # A hidden top-level element does not extend the result, since no block may follow it.
            is_content = not (hiders and blocks) or hiders[0].level > draft.top + 1
            self.elements.end_tag(
                node, start, end, not hiders, is_content or node.flags & FALLBACK > 0
            )
            if draft.pieces and (last := draft.pieces[-1]).after and last.start == node.start:
                # The element has become a piece with no text, as a picture does.
                if not node.flags & MEDIA:  # An idiom has found a formula or a picture in it.
                    self._show_media(node)
                self._finish.check_budgets(end)
        self._display.close(node)
        if blocks and blocks.block and blocks.block.node is node:
            self._end_block(blocks, end)
        if not self._finish.is_recording:
            self._finish.check_overtime(end)

    def _text_inside(self, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, pen, blocks = self.draft, self._pen, self._blocks
        is_bare_cdata = kind == CDATA and not parent.flags & FOREIGN
        if parent.level <= draft.top and not self._finish.is_finished:
            # Out of its element, raw text would become markup.
            if kind not in (DATA, PHRASE) and not is_bare_cdata and parent.level <= draft.floor:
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
            if is_bare_cdata and pen.keeps_source:
                self.elements.tags.escape_cdata(raw, start)
            if kind == DELIMITER and raw != "]]>":
                pen.mark_rollback_point()
            if text:
                self._keep_text(text, raw, start, kind, parent)
            else:
                self._keep_undisplayed(raw, start, kind, parent)
        if visible:
            self._finish.stop_if_known()

    def _keep_undisplayed(self, raw: str, start: int, kind: int, parent: Node) -> None:
        length = len(raw.rstrip(WHITESPACE))
        has_empty_elements = kind == PHRASE and not self._display.hiders
        is_content = bool(length) and (self._is_in_content(parent) or has_empty_elements)
        self._pen.add_undisplayed(start + length, parent, is_content)
        self._pen.add_undisplayed(start + len(raw), parent, False)

    def _keep_text(self, text: str, raw: str, start: int, kind: int, parent: Node) -> None:
        draft, blocks = self.draft, self._blocks
        if "\ufffd" in text and draft.bad_bytes is None:
            draft.bad_bytes = draft.document.tentative_text(raw, kind, start)[1]
        if self._pen.doubts and self._pen.doubts.pending:
            self._pen.doubts.hear(text, start, parent, self._pen.gap)
        if ("$" in text or "\\" in text) and self.elements.idioms:
            self.elements.idioms.text(text, start, parent)
        has_content = self._pen.add_text(text, raw, start, kind, parent)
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
        top, hiders = self.draft.top, self._display.hiders
        return parent.level > top and not (hiders and hiders[0].level <= top + 1)


@cache
def _paragraphs_class() -> BlocksMaker:
    """It is imported on first use, which keeps start-up short."""
    from .paragraphs import Paragraphs

    return Paragraphs
