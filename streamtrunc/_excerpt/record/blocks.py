"""The top level, block by block: which are kept, which entered, and when there are enough.

A block is a top-level element, or else a *run* of top-level text and inline elements.
"""

from __future__ import annotations

from enum import Enum, auto

from ..._syntax.elements import BLOCK
from ..._syntax.grammar import WHITESPACE
from ..._text.budget import Budget
from ..._text.display import is_visible
from ..._text.sentences import introduces
from ..draft.pieces import BLOCK_GAP, NOWHERE
from ..options import EXHIBIT_MARKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..draft.pieces import Cut
    from ..options import Options
    from .pen import Pen

_SLICE = 1 << 16
_LONGEST_INTRODUCED = 2000


class Verdict(Enum):
    """What becomes of a top-level element."""

    KEEP = auto()
    LEAVE_OUT = auto()
    ENTER = auto()  # Its tags go, and its children are the top level.


class Block:
    """The block that is being kept. If it ends while still blank, it is taken back."""

    __slots__ = (
        "checkpoint",
        "is_exhibit",
        "is_tentative",
        "node",
        "start",
        "text_start",
    )

    def __init__(self, pen: Pen, node: Node | None, start: int) -> None:
        self.node = node  # None for a run.
        self.start = start
        self.text_start = pen.draft.text.end
        self.checkpoint = pen.checkpoint()
        self.is_tentative = node is None or node.name == "p"
        self.is_exhibit = False  # It is the list, code or the like that a colon introduced.


class Blocks:
    """Counts every displayed block. `end` is the cut after the last one that was kept."""

    block: Block | None = None
    last_kept: Block | None = None
    kept_count = 0
    direction = ""  # The `dir` of the entered wrappers around the current block.
    follows_run = False  # The last thing kept is a run, with no white space after it.
    has_media = False  # The current block has an image or the like.
    _has_words = False
    _has_plain_words = False  # Plain words are those outside links and code.
    awaits_exhibit = False  # With `min_words`: the last block ended in a colon or a dash.
    _has_enough = False  # `blocks` and `min_words` are met, so only an exhibit may still come.

    def __init__(self, options: Options, pen: Pen) -> None:
        self.options = options
        self.pen = pen
        self.draft = pen.draft
        self.end = self.draft.blocks_end = NOWHERE
        self.is_full = options.blocks == 0 and not options.min_words
        self._lacking_words = options.min_words or 0

    def open_top_level(self, node: Node, is_skipped: bool, displayed: bool) -> Verdict:
        """Return what becomes of an element that opens at the top level."""
        is_block = displayed and node.flags & BLOCK
        if is_block:
            self.end_block(node.start)
            if self.awaits_exhibit and (is_skipped or not self._may_be_exhibit(node)):
                self._give_up_exhibit()
            if self.is_full and not self.options.marker:
                return Verdict.LEAVE_OUT
        if is_skipped or not (displayed or self.block):
            return Verdict.LEAVE_OUT
        if not is_block:
            self.start_block(None, node.start)
        elif self.awaits_exhibit and node.name != "p" and self._is_exhibit(node):
            self.start_block(node, node.start).is_exhibit = True
        else:
            return self.open_block(node)
        return Verdict.KEEP

    def open_block(self, node: Node) -> Verdict:
        self.start_block(node, node.start)
        return Verdict.KEEP

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        """Hear of a displayed element at any depth, before `open_top_level` does."""

    def enter_main_content(self, root: Node) -> None: ...

    def reopen(self, nodes: list[Node], position: int) -> None:
        """Hear of the elements around a stretch's start, outermost first. None is a block."""
        if nodes and not nodes[-1].flags & BLOCK:
            self.start_block(None, position)

    def leave_wrapper(self) -> None: ...

    def text_between(self, raw: str, start: int) -> tuple[str, int]:
        """Keep the white space between blocks. Return any other text, which starts a run."""
        content = raw.lstrip(WHITESPACE)
        position = start + len(raw) - len(content)
        if self.kept_count and position > start:
            self.pen.switch(start, True)
            self.pen.switch(position, False)
            self.follows_run = False
        if content:
            self.start_block(None, position)
        return content, position

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        """Hear of text in a block that has been blank so far."""
        if is_visible(text):
            self.show_words(block, text)

    def show_words(self, block: Block, text: str) -> None:
        if self.awaits_exhibit:
            # After a colon, a paragraph is judged at its end, unless it is kept in any case.
            self._has_plain_words = self._has_plain_words or self._is_plain_words(text)
            self._has_words = True
            is_short = self.draft.text.end - block.text_start <= _LONGEST_INTRODUCED
            if is_short and (self._has_enough or not self._has_plain_words):
                return
            self._give_up_exhibit()
        block.is_tentative = self.is_full and not self.options.marker

    def show_media(self, block: Block) -> None:
        self.has_media = True
        if not (self.awaits_exhibit or self.options.prose):
            block.is_tentative = False

    def start_block(self, node: Node | None, position: int) -> Block:
        """Start a block, unless a run is going on, and return the current one."""
        if self.block is None:
            pen = self.pen
            pen.switch(position, True)
            self.block = Block(pen, node, position)
            self.has_media = self._has_words = self._has_plain_words = False
            if node is None and self.follows_run:
                self.draft.splice.insert("\n")  # What parted the two runs was left out.
            pen.gap |= BLOCK_GAP
        return self.block

    def end_block(self, position: int) -> None:
        block, self.block = self.block, None
        if block is None:
            return
        draft, pen = self.draft, self.pen
        pen.switch(position, False)
        if block.is_tentative and self.awaits_exhibit and self._has_plain_words:
            if not self._ends_in_colon(block):
                self._give_up_exhibit()
            block.is_tentative = self.is_full and not self.options.marker
        if block.is_tentative and not self.holds_exhibit():
            pen.retract(block.checkpoint, block.start)
            return
        if draft.latest_end > block.start:
            self.end = draft.blocks_end = draft.latest() if block.node else self.content()
        pen.content_end = self.end.position
        self.last_kept, self.follows_run = block, block.node is None
        is_exhibit = block.is_exhibit or block.is_tentative  # It has just an image, a link or code.
        self.kept_count += not (is_exhibit and self.options.prose)
        if self.options.min_words is not None:
            self._count_words(block)
        most = self.options.blocks
        self._has_enough = most is not None and self.kept_count >= most and self._lacking_words <= 0
        self.is_full = self.is_full or (self._has_enough and not self.awaits_exhibit)

    def holds_exhibit(self) -> bool:
        """Return whether the current block, though still blank, is what a colon introduced."""
        return self.awaits_exhibit and (self.has_media or self._has_words)

    def content(self) -> Cut:
        """Return the cut after the last content, which may be in a block that is still open."""
        return self.pen.content() if self.pen.content_end > self.end.position else self.end

    def _count_words(self, block: Block) -> None:
        text, start = self.draft.text, block.text_start
        budget = Budget(self._lacking_words, None)
        is_over = any(
            budget.spend(text.read(index, min(index + _SLICE, text.end))) is not None
            for index in range(start, text.end, _SLICE)
        )
        self._lacking_words = 0 if is_over else budget.words or 0
        is_paragraph = block.node is None or block.node.name in ("p", "div")
        self.awaits_exhibit = is_paragraph and not block.is_exhibit and self._ends_in_colon(block)

    def _ends_in_colon(self, block: Block) -> bool:
        text = self.draft.text
        return introduces(text.read(max(block.text_start, text.end - 200), text.end))

    def _is_plain_words(self, text: str) -> bool:
        """Return whether the text that was just added has words outside links and code."""
        node = self.draft.latest_node
        while node.level > self.draft.top and not node.flags & BLOCK:
            if node.name in EXHIBIT_MARKS:
                return False
            node = node.parent
        return any(map(str.isalnum, text))

    def _is_exhibit(self, node: Node) -> bool:
        from ..._cues.furniture import is_exhibit

        return is_exhibit(node, self.draft.document)

    def _may_be_exhibit(self, node: Node) -> bool:
        """A paragraph may prove to hold only an image, and a wrapper to hold an exhibit."""
        is_wrapper = self.options.prose and node.name in ("div", "center")
        return is_wrapper or node.name == "p" or self._is_exhibit(node)

    def _give_up_exhibit(self) -> None:
        self.awaits_exhibit = False
        self.is_full = self.is_full or self._has_enough
