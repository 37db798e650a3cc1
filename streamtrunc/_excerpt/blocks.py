"""The top level, block by block: which are kept, which entered, and when there are enough."""

from __future__ import annotations

from .._syntax.elements import BLOCK
from .._syntax.grammar import WHITESPACE
from .._text.display import is_visible
from .cut import BLOCK_GAP, NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._engine.events import Node
    from .cut import Cut
    from .draft import Draft
    from .options import Options

KEEP, LEAVE_OUT, ENTER = range(3)
_SLICE = 1 << 16


class Block:
    """The top-level element, or run of text and inline elements, that is being kept."""

    __slots__ = ("blank", "checkpoint", "is_introduced", "node", "start", "text_start")

    def __init__(self, draft: Draft, node: Node | None, start: int) -> None:
        self.node = node  # None for a run.
        self.start = start
        self.text_start = draft.text.end
        self.checkpoint = draft.checkpoint()
        self.blank = node is None or node.name == "p"  # Until it shows something.
        self.is_introduced = False


class Blocks:
    """Every displayed block counts. `end` follows the last one that was kept."""

    def __init__(self, options: Options, draft: Draft) -> None:
        self.options = options
        self.draft = draft
        self.block: Block | None = None
        self.end: Cut = NOWHERE
        self.kept = 0
        self.last: Block | None = None  # That was kept.
        self.direction = ""  # Of the wrappers that are left out around the current block.
        self.follows_run = False
        self.is_full = options.blocks == 0 and not options.min_words
        # For `min_words`.
        self.lacking_words = options.min_words or 0
        self.introduces = self.has_enough = self.has_media = False

    def open_top_level(self, node: Node, is_skipped: bool, displayed: bool) -> int:
        is_block = displayed and node.flags & BLOCK
        if is_block:
            self.end_block(node.start)
            if self.introduces and (is_skipped or not self._may_be_introduced(node)):
                self._introduce_nothing()
            if self.is_full and not self.options.marker:
                return LEAVE_OUT
        if is_skipped or not (displayed or self.block):
            return LEAVE_OUT
        if not is_block:
            self.start_block(None, node.start)
        elif self.introduces and node.name != "p" and self._is_exhibit(node):
            self.start_block(node, node.start).is_introduced = True
        else:
            return self.open_block(node)
        return KEEP

    def open_block(self, node: Node) -> int:
        self.start_block(node, node.start)
        return KEEP

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        """Called first, for each displayed element that is not in one that is left out."""

    def enter_main_content(self, root: Node) -> None: ...

    def leave_wrapper(self) -> None: ...

    def text_between(self, raw: str, start: int) -> tuple[str, int]:
        """Deal with the white space. Returns the rest, which starts a run."""
        content = raw.lstrip(WHITESPACE)
        position = start + len(raw) - len(content)
        if self.kept and position > start:
            self.draft.switch(start, True)
            self.draft.switch(position, False)
            self.follows_run = False
        if content:
            self.start_block(None, position)
        return content, position

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        """Called while the block is blank."""
        if is_visible(text):
            self.show_words(block)

    def show_words(self, block: Block) -> None:
        if self.introduces:
            self._introduce_nothing()
        block.blank = self.is_full and not self.options.marker

    def show_media(self, block: Block) -> None:
        self.has_media = True
        if not (self.introduces or self.options.prose):
            block.blank = False

    def start_block(self, node: Node | None, position: int) -> Block:
        if self.block is None:
            draft = self.draft
            draft.switch(position, True)
            self.block, self.has_media = Block(draft, node, position), False
            if node is None and self.follows_run:
                draft.splice.insert("\n")  # What parted the two runs was left out.
            draft.gap |= BLOCK_GAP
        return self.block

    def end_block(self, position: int) -> None:
        block, self.block = self.block, None
        if block is None:
            return
        draft = self.draft
        draft.switch(position, False)
        if block.blank and not (self.introduces and self.has_media):
            draft.retract(block.checkpoint, block.start)
            return
        if draft.latest_end > block.start:
            self.end = draft.latest() if block.node else self.content()
        draft.content_end = self.end.position
        self.last, self.follows_run = block, block.node is None
        is_exhibit = block.is_introduced or block.blank
        self.kept += not (is_exhibit and self.options.prose)
        if self.options.min_words is not None:
            self._count_words(block, is_exhibit)
        most = self.options.blocks
        self.has_enough = most is not None and self.kept >= most and self.lacking_words <= 0
        self.is_full = self.is_full or (self.has_enough and not self.introduces)

    def content(self) -> Cut:
        """After the last content, be that in a block that is still open."""
        return self.draft.content() if self.draft.content_end > self.end.position else self.end

    def _count_words(self, block: Block, is_exhibit: bool) -> None:
        from .._text.budget import Budget

        text, start = self.draft.text, block.text_start
        budget = Budget(self.lacking_words, None)
        slices = (text.read(i, min(i + _SLICE, text.end)) for i in range(start, text.end, _SLICE))
        is_over = any(budget.spend(each) is not None for each in slices)
        self.lacking_words = 0 if is_over else budget.words or 0
        is_paragraph = not is_exhibit and (block.node is None or block.node.name in ("p", "div"))
        ending = text.read(max(start, text.end - 200), text.end).rstrip()
        self.introduces = is_paragraph and ending.endswith((":", "：", " —", " –"))

    def _is_exhibit(self, node: Node) -> bool:
        from .furniture import is_exhibit

        return is_exhibit(node, self.draft.document)

    def _may_be_introduced(self, node: Node) -> bool:
        """A paragraph is, if it proves to hold nothing but an image."""
        is_entered = self.options.prose and node.name in ("div", "center")
        return is_entered or node.name == "p" or self._is_exhibit(node)

    def _introduce_nothing(self) -> None:
        self.introduces = False
        self.is_full = self.is_full or self.has_enough
