"""Hands the paragraphs that `prose` finds to a blurb, and keeps none of them in the draft."""

from __future__ import annotations

from collections.abc import Container

from ..._cues.lead_ins import OpeningProse, lines_of
from ..._cues.marks import BIT, FURNITURE, marks_of_name
from ..._engine.events import OPEN, Node
from ..._syntax.elements import BLOCK, HEADINGS, TABLE_PARTS
from ..draft.shown import shown_since
from ..options import Options
from .blocks import Block, Verdict
from .paragraphs import Paragraphs
from .pen import Pen

_QUOTABLE = frozenset(("blockquote", "ul", "ol", "dl"))
_NEVER_ENTERED = HEADINGS | {"p", "div", "pre", "table"} | TABLE_PARTS


class OpeningParagraphs(Paragraphs):
    """`opening` has the starts of the elements around a page's lead, where the blurb begins."""

    def __init__(
        self,
        prose: OpeningProse,
        opening: set[int],
        options: Options,
        pen: Pen,
        usual_names: Container[str],
    ) -> None:
        super().__init__(options, pen, usual_names)
        self._prose = prose
        self._opening = opening
        self._lead_start = max(opening, default=0)
        self._quoted: Node | None = None  # The open list or quotation that a colon introduced.
        self._worded: Block | None = None  # The current block, once it has shown a word.
        self._next_check = 0  # The length of text at which to see whether it is long enough.

    def open_top_level(self, node: Node, is_skipped: bool, displayed: bool) -> Verdict:
        verdict = super().open_top_level(node, is_skipped, displayed)
        if verdict is Verdict.LEAVE_OUT and displayed and node.flags & BLOCK:
            self._prose.follows_list = self._prose.follows_list or node.name in _QUOTABLE
            self._interrupt()
        return verdict

    def open_block(self, node: Node) -> Verdict:
        name = node.name
        is_quoted = name in _QUOTABLE and (self._quoted or self._prose.ends_in_colon)
        is_item = self._quoted and name in ("li", "dt", "dd")
        holds_lead = node.start in self._opening and name not in _NEVER_ENTERED
        if not (is_quoted or is_item or holds_lead or self._shows_its_children(node)):
            return super().open_block(node)
        if self.is_furniture(node):
            return Verdict.LEAVE_OUT
        self._quoted = self._quoted or (node if is_quoted else None)
        self.enter(node)
        return Verdict.ENTER

    def is_furniture(self, node: Node) -> bool:
        return node.start not in self._opening and super().is_furniture(node)

    def leave_wrapper(self) -> None:
        super().leave_wrapper()
        if self._quoted and self._quoted.level > self.draft.floor:
            self._quoted = None
            self._interrupt()

    def _shows_its_children(self, node: Node) -> bool:
        if node.name == "details":
            return self.draft.document.attribute(node.attributes, "open") is not None
        return "-" in node.name and not marks_of_name(node.name) & (FURNITURE | BIT["form"])

    def _interrupt(self) -> None:
        if not self.is_full:
            self._prose.interrupt()
            self.is_full = self._prose.is_complete

    def show_media(self, block: Block) -> None:
        super().show_media(block)
        if self._prose.ends_in_colon and self._worded is not block:  # It introduces a picture.
            self._interrupt()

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
        super().end_block(position)

    def _hand_over(self, block: Block) -> None:
        self.pen.settle()
        if not self.is_full and self.draft.latest_end >= self._lead_start:
            if self._quoted:
                self._prose.add_introduced(self._text_of(block))
            else:
                self._prose.add(self._text_of(block), self.is_all_in_italics)
            self.is_full = self._prose.is_complete

    def _text_of(self, block: Block) -> str:
        return shown_since(self.draft, block.start, block.text_start, struck="")
