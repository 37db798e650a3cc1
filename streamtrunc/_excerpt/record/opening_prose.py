"""Hands the paragraphs that `prose` finds to a blurb, and keeps none of them in the draft."""

from __future__ import annotations

from collections.abc import Container

from ..._cues.lead_ins import OpeningProse, lines_of
from ..._engine.events import OPEN, Node
from ..._syntax.elements import BLOCK
from ..._text.words import would_join_numbers
from ..options import Options
from .blocks import Block, Verdict
from .paragraphs import Paragraphs
from .pen import Pen


class OpeningParagraphs(Paragraphs):
    def __init__(
        self, prose: OpeningProse, options: Options, pen: Pen, usual_names: Container[str]
    ) -> None:
        super().__init__(options, pen, usual_names)
        self._prose = prose
        self._worded: Block | None = None  # The current block, once it has shown a word.
        self._raised: list[int] = []  # Where each `sup` of the block starts in the text.
        self._next_check = 0  # The length of text at which to see whether it is long enough.

    def open_top_level(self, node: Node, is_skipped: bool, displayed: bool) -> Verdict:
        verdict = super().open_top_level(node, is_skipped, displayed)
        if verdict is Verdict.LEAVE_OUT and displayed and node.flags & BLOCK:
            self._prose.interrupt()
            self.is_full = self._prose.is_complete
        return verdict

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        super().open_anywhere(node, is_skipped)
        if node.name == "sup":
            self._raised.append(self.draft.text.end)

    def show_words(self, block: Block, text: str) -> None:
        self._worded = block

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        super().show_text(block, text, raw, start)
        length, longest = self.draft.text.end - block.text_start, self._prose.longest_paragraph
        if (
            self._worded is block
            and not self.draft.holds
            and length > max(longest, self._next_check)
        ):
            self._next_check = length + length // 4
            if len(lines_of(self._text_of(block))) > longest:
                self._hand_over(block)
                self._next_check = OPEN

    def end_block(self, position: int) -> None:
        if self.block and self._worded is self.block and self._next_check < OPEN:
            self._hand_over(self.block)
        self._next_check = 0
        self._raised.clear()
        super().end_block(position)

    def _hand_over(self, block: Block) -> None:
        if not self.is_full:
            self._prose.add(self._text_of(block))
            self.is_full = self._prose.is_complete

    def _text_of(self, block: Block) -> str:
        """Return the block's text, with `^` between a digit and a raised number."""
        draft = self.draft
        raised = [at for at in self._raised if at > block.text_start]
        marks = [
            at
            for at in raised
            if would_join_numbers(draft.text.read(max(at - 2, 0), at), draft.text.read(at, at + 2))
        ]
        return draft.rewording.read(draft.text, block.text_start, block.changes, marks)
