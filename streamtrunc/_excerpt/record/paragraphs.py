"""`prose`: the blocks of a post's top level are its paragraphs, wherever they stand."""

from __future__ import annotations

from collections.abc import Container

from ..._base.patterns import lazy_pattern
from ..._cues.furniture import classes_of, is_furniture, is_part_of_argument
from ..._cues.lead_ins import is_all_in_italics
from ..._cues.notices import is_lead_in
from ..._cues.tables import TableSigns, is_label, is_named_as_data
from ..._engine.events import OPEN, Node
from ..._syntax.elements import BLOCK, FORMATTING, HEADINGS, TABLE_PARTS
from ..._syntax.grammar import WHITESPACE
from ..._text.display import collapse
from ..._text.sentences import ends_as_prose
from ..options import Options
from .blocks import Block, Blocks, Verdict
from .pen import Pen

_WRAPPERS = frozenset(("section", "article", "main", "center"))
# These are entered only where they hold most of a page's main content.
_MAY_WRAP = frozenset(("ul", "ol", "li", "header", "form"))
_LONGEST_SPACE = 80
_SAMPLE = 2048
# It matches a URL, and any start of one, since the text comes in pieces.
_may_be_address = lazy_pattern(r"\s*+(?:h|htt?|https?(?::/?|://\S*+\s*+)?)").fullmatch


class _Wrapper:
    """An element that was entered. `table` is the entered table that it is in, or itself."""

    def __init__(self, direction: str, table: TableSigns | None) -> None:
        self.direction = direction
        self.table = table


class Paragraphs(Blocks):
    """Only paragraphs count, and wrappers are entered.

    A `div` starts as a paragraph, and turns into a wrapper when a block opens in it.
    """

    def __init__(self, options: Options, pen: Pen, usual_names: Container[str]) -> None:
        super().__init__(options, pen)
        self._usual_names = usual_names
        self.is_all_in_italics = True  # This is said of the current block, while it is tentative.
        self._has_begun = False  # With `min_words`: a sentence of prose has been kept.
        self._wrappers = [_Wrapper("", None)]
        self._furniture: Node | None = None  # The last inline furniture. Its text is no prose.
        self._run_with_block: Block | None = None  # The last run in which a block opened.
        self._div_space = ""  # The white space that opens a `div`.
        self._label_row: Node | None = None  # The last row with a cell that had only a label.
        self._cell: Node | None = None  # The last cell or item that was entered.

    def is_furniture(self, node: Node) -> bool:
        return is_furniture(self.draft.document, self._usual_names, node)

    def open_top_level(self, node: Node, is_skipped: bool, displayed: bool) -> Verdict:
        verdict = super().open_top_level(node, is_skipped, displayed)
        is_left_out = verdict is Verdict.LEAVE_OUT and displayed and not is_skipped
        if is_left_out and self._has_begun and self._breaks_the_thread(node):
            self.is_full = True  # What follows may make no sense without it.
        return verdict

    def _breaks_the_thread(self, node: Node) -> bool:
        if self.options.blocks is None or self.kept_count < self.options.blocks:
            return False
        is_named = node.name in HEADINGS or node.name in TABLE_PARTS
        return is_named or is_part_of_argument(node, self.draft.document)

    def open_block(self, node: Node) -> Verdict:
        document, name, table = self.draft.document, node.name, self._wrappers[-1].table
        if table and name in ("th", "thead", "caption"):
            table.has_header_cells = True
        elif table and name == "td" and self._label_row is node.parent:
            table.has_labelled_cell = True
        if (table and table.is_data_so_far) or self.is_furniture(node):
            return Verdict.LEAVE_OUT
        if name in ("p", "div"):
            self.start_block(node, node.start).is_tentative = True
            self._div_space = ""
            return Verdict.KEEP
        if name == "table":
            table = TableSigns(node, document)
            if not table.is_surely_layout and is_named_as_data(classes_of(node, document)):
                return Verdict.LEAVE_OUT
            self.enter(node).table = table
        elif name in _WRAPPERS:
            self.enter(node)
        elif (table and name in TABLE_PARTS) or self._holds_main_content(name):
            self.enter(node)
            self._cell = node
        else:
            return Verdict.LEAVE_OUT
        return Verdict.ENTER

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        block, is_block = self.block, node.flags & BLOCK
        div = block.node if block and not block.is_exhibit else None
        if (
            block
            and div
            and div.name == "div"
            and (is_block or (is_skipped and node.parent is div))
        ):
            self._unwrap(block, div, node)
            block = self.block
        if (
            is_block
            and block
            and block.is_tentative
            and not block.node
            and self._run_with_block is not block
        ):
            self._run_with_block = block
            self._enter_inline_wrappers(node)
        if not (is_block or self._is_in_furniture()):
            self._furniture = node if self.is_furniture(node) else None

    def start_block(self, node: Node | None, position: int) -> Block:
        is_new_run, last = self.block is None and node is None, self.last_kept
        self.is_all_in_italics = self.is_all_in_italics or self.block is None
        block = super().start_block(node, position)
        if (
            is_new_run
            and last
            and last.node is None
            and self._cell
            and last.start < self._cell.start
        ):
            self.draft.splice.insert("<br>")  # Only the tags of their cells parted the two.
        return block

    def end_block(self, position: int) -> None:
        block, text = self.block, self.draft.text
        if (
            block
            and block.is_tentative
            and not block.node
            and self._cell
            and self._cell.name == "td"
        ):
            label = text.read(block.text_start, text.end).strip()
            is_alone = block.start - self._cell.end < _LONGEST_SPACE and self._cell.closed_at < OPEN
            if is_alone and any(map(str.isalnum, label)) and is_label(label):
                self._label_row = self._cell.parent
        super().end_block(position)
        if block and block is self.last_kept and self.options.min_words is not None:
            line = collapse(text.read(max(block.text_start, text.end - _SAMPLE), text.end))
            self._has_begun = self._has_begun or (ends_as_prose(line) and not is_lead_in(line))

    def reopen(self, nodes: list[Node], position: int) -> None:
        self.draft.top = self.draft.floor
        for node in nodes:
            self.enter(node)

    def enter_main_content(self, root: Node) -> None:
        while root.level > 2 and not self.direction:
            self.direction = self.draft.document.attribute(root.attributes, "dir") or ""
            root = root.parent
        self._wrappers[0].direction = self.direction

    def leave_wrapper(self) -> None:
        self._wrappers.pop()
        self.direction = self._wrappers[-1].direction

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        if block.node and start == block.node.end + len(self._div_space):
            self._div_space += raw[: len(raw) - len(raw.lstrip(WHITESPACE))][:_LONGEST_SPACE]
        if self._is_in_furniture():
            return
        table = self._wrappers[-1].table
        # Bare text in a cell may be data.
        if table and not (table.is_surely_layout or block.node):
            text = self.draft.text.read(block.text_start, self.draft.text.end).strip()
            if table.is_data_so_far or is_label(text):
                return
        if self.options.min_words is not None and not self.awaits_exhibit:
            whole = self.draft.text.read(block.text_start, block.text_start + _SAMPLE)
            if len(whole) < _SAMPLE and _may_be_address(whole):
                return
            text = whole if whole.lstrip()[:1] == "h" else text
        if any(map(str.isalnum, text)):
            self.is_all_in_italics = self.is_all_in_italics and self._is_in_italics(raw)
            self.show_words(block, text)

    def _is_in_italics(self, raw: str) -> bool:
        node, top = self.draft.latest_node, self.draft.top
        while node.level > top and node.name not in ("em", "i") and not node.flags & BLOCK:
            node = node.parent
        return node.name in ("em", "i") or ("<" in raw and is_all_in_italics(raw))

    def _holds_main_content(self, name: str) -> bool:
        """The posts or cards of a page may be items of a list, or custom elements."""
        return (name in _MAY_WRAP or "-" in name) and f"<{name}>" in self._usual_names

    def _is_in_furniture(self) -> bool:
        return self._furniture is not None and self._furniture.closed_at == OPEN

    def enter(self, node: Node) -> _Wrapper:
        own = node.attributes and self.draft.document.attribute(node.attributes, "dir")
        self.direction = own or self.direction
        self._wrappers.append(wrapper := _Wrapper(self.direction, self._wrappers[-1].table))
        self.draft.enter_wrapper()
        return wrapper

    def _unwrap(self, block: Block, div: Node, child: Node) -> None:
        """Enter a `div` that was taken for a paragraph. Its text so far becomes a run."""
        draft, space = self.draft, self._div_space
        if block.is_tentative and child.parent is div and not self.holds_exhibit():
            self.end_block(child.start)
            if self.kept_count and space:
                draft.splice.insert(space)
                self.follows_run = False
        else:
            self.pen.advance(child.start)
            end = div.end if self.kept_count else div.end + len(space)
            draft.splice.remove(div.start, end, "\n" if self.follows_run and not space else "")
            block.node = None
        for piece in draft.pieces[draft.index_from(div.start) :]:
            piece.floor += 1
            if piece.after:
                piece.after.floor += 1
        self.enter(div)

    def _enter_inline_wrappers(self, node: Node) -> None:
        """Editors put a `b` or `font` around a whole post, and themes a link around a figure."""
        wrappers, outer = [], node.parent
        while outer.level > self.draft.floor and (outer.flags & FORMATTING or outer.name == "span"):
            wrappers.append(outer)
            outer = outer.parent
        if wrappers and outer.level == self.draft.floor:
            self.has_media = False
            self.end_block(node.start)
            for wrapper in reversed(wrappers):
                self.enter(wrapper)
