"""Blocks, and the forms that write them. A form has no state, so any block can be written again."""

from __future__ import annotations

from typing import Any, ClassVar

from ..options import Options
from .line import Link, Target
from .places import Place, Style


class Block:
    """A paragraph, heading, code block, cell, row or rule. It never changes once it is sealed.

    Only a rule, a row and a cell have an empty `line`. A row has the blocks of its `cells`, in a
    form whose cells hold one line each.
    """

    __slots__ = ("body", "line", "place", "targets")

    cells: tuple[Block, ...] = ()
    is_rule = False

    def __init__(self, place: Place, line: str, targets: list[Target]) -> None:
        self.place = place
        self.line = line
        self.targets = targets
        self.body: Any = None  # A cache of `Form.body`, which is most of the work of writing.


class Rule(Block):
    is_rule = True


class TableRow(Block):
    def __init__(self, cells: list[Block]) -> None:
        super().__init__(cells[-1].place, "", [])
        self.cells = tuple(cells)


class Form:
    """A *tail* is an immutable value of the form's own: what the blocks so far have left open.

    It is None at the start of a result.
    """

    style: ClassVar[Style]

    def __init__(self, options: Options) -> None:
        self.options = options

    def body(self, block: Block) -> Any:
        """Return what the block is wherever it stands, for `joined` to use."""
        raise NotImplementedError

    def joined(self, tail: Any, block: Block) -> tuple[str, Any]:
        """Return the block's `body` with all that leads to it from a tail, and the new tail."""
        raise NotImplementedError

    def closing(self, tail: Any) -> str:
        """Return what ends a result."""
        return ""

    def final_text(self, text: str) -> str:
        """A form may leave some replacements for here, where many blocks are done at once."""
        return text

    def accepts(self, link: Link) -> bool:
        return True

    def target_markup(self, target: Target) -> str:
        """Return all the markup of an image or a formula, or of a link without its text."""
        raise NotImplementedError

    def write(self, tail: Any, blocks: list[Block]) -> tuple[str, Any]:
        """Return the blocks as they follow a tail, and the tail after them."""
        texts = []
        for block in blocks:
            if block.body is None:
                block.body = self.body(block)
            text, tail = self.joined(tail, block)
            texts.append(text)
        return self.final_text("".join(texts)), tail
