"""The blocks of a summary: the paragraphs from a post's true opening on, or else any block."""

from __future__ import annotations

from ..._cues.furniture import is_box
from ..._cues.lead_ins import LONGEST_NOTE, is_opening
from ..._engine.events import Node
from ..._syntax.elements import HEADINGS
from ..._text.budget import Budget
from ..._text.sentences import ends_as_prose
from ..draft.pieces import BLOCK_GAP, LINE_GAP, NOWHERE
from .blocks import Block, Verdict
from .paragraphs import Paragraphs


class SummaryParagraphs(Paragraphs):
    """A paragraph stays tentative until it is known to be no byline, greeting or note."""

    _worded: Block | None = None  # The current block, once it has shown a word.
    _has_opened = False
    _breaks = 0  # How many paragraphs have ended in two `<br>`, inside the current block.
    _before_break = NOWHERE
    _follows_link = False  # The last block is a link that a colon introduced.

    def show_words(self, block: Block, text: str) -> None:
        if self._has_opened:
            # What a colon introduces may be a plain paragraph, too.
            self._has_enough = self._has_enough and self._follows_link
            super().show_words(block, text)
            return
        self._worded = block
        if self.draft.text.end - block.text_start > LONGEST_NOTE:
            self._judge(block)

    def end_block(self, position: int) -> None:
        block, awaited = self.block, self.awaits_exhibit
        if block and self._worded is block:
            self._judge(block)
        self.kept_count += self._breaks
        self._breaks = 0
        super().end_block(position)
        if block and block is self.last_kept:
            self._has_begun = True
            self._follows_link = awaited and block.is_tentative and not self.has_media
            if self._follows_link:  # More links may follow.
                self.awaits_exhibit, self.is_full = True, False

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        super().open_anywhere(node, is_skipped)
        if node.name == "br" and self.block and not self.block.is_exhibit:
            if self.pen.gap < LINE_GAP:
                self._before_break = self.pen.content()
            elif self.pen.gap < 2 * LINE_GAP or not self._has_opened:
                self._end_paragraph_in(self.block, node)

    def _may_be_exhibit(self, node: Node) -> bool:
        return node.name == "p" if self._follows_link else super()._may_be_exhibit(node)

    def _ends_in_colon(self, block: Block) -> bool:
        """A comma leads on to a quotation just as a colon does."""
        text = self.draft.text
        ending = text.read(max(block.text_start, text.end - 16), text.end)
        return ending.rstrip().endswith(",") or super()._ends_in_colon(block)

    def _judge(self, block: Block) -> None:
        text = self.draft.text.read(block.text_start, self.draft.text.end)
        if is_opening(text, self.is_all_in_italics):
            self._has_opened, self._worded, block.is_tentative = True, None, False

    def _end_paragraph_in(self, block: Block, line_break: Node) -> None:
        if self._worded is block:
            self._judge(block)
        if not self._has_opened:
            self._take_back_lead_in(block, line_break)
        elif not (block.is_tentative or self.is_full):
            self._breaks += 1
            text, most = self.draft.text, self.options.blocks
            lacking = Budget(max(self._lacking_words - 1, 0), None)
            has_words = lacking.spend(text.read(block.text_start, text.end)) is not None
            has_words = has_words and ends_as_prose(
                text.read(max(text.end - 16, 0), text.end).strip()
            )
            is_enough = most is not None and self.kept_count + self._breaks >= most and has_words
            if is_enough and not (self.options.min_words and self._ends_in_colon(block)):
                self.end, self.is_full = self._before_break, True

    def _take_back_lead_in(self, block: Block, line_break: Node) -> None:
        """The block's start tag stays, for the paragraphs that follow in it."""
        draft, pen = self.draft, self.pen
        if line_break.parent is block.node or line_break.level == draft.top + 1:
            start = block.node.end if block.node else block.start
            pen.leave_out(line_break.start, line_break.end)
            draft.splice.remove(start, line_break.end)
            draft.take_back(start, block.text_start)
            pen.gap, self._worded, self.is_all_in_italics = BLOCK_GAP | LINE_GAP, None, True


class AnyBlocks(Paragraphs):
    """For a post with no opening: a list, a picture or a note will do, but not a heading."""

    def open_block(self, node: Node) -> Verdict:
        is_wanted = not self.is_furniture(node) or is_box(node, self.draft.document)
        if node.name in HEADINGS or node.name == "hr" or not is_wanted:
            return Verdict.LEAVE_OUT
        if node.name != "table" and (verdict := super().open_block(node)) is not Verdict.LEAVE_OUT:
            return verdict
        self.start_block(node, node.start)
        return Verdict.KEEP

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        if text.strip():
            self.show_words(block, text)

    def show_media(self, block: Block) -> None:
        self.has_media, block.is_tentative = True, False
