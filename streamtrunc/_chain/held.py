"""Matched elements, and the source and displayed text of those that are held back."""

from __future__ import annotations

from array import array
from bisect import bisect_left

from .._base.errors import EncodingError
from .._engine.events import Node
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import FOREIGN, RAW
from .._syntax.grammar import RAWTEXT, WHITESPACE
from .._text.display import Display, squeeze
from .edits import Edits

_CODE = ("script", "style")  # The text of these elements is read from their source.


class HeldText(Buffer):
    """Displayed text with its white space squeezed, so that an element's text is one slice."""

    __slots__ = ("ends_in_space", "faults")

    def __init__(self) -> None:
        super().__init__()
        self.ends_in_space = True
        # For each piece with bad bytes: where its text starts, and the position of the first.
        self.faults: tuple[array[int], array[int]] | None = None

    def add_space(self) -> None:
        self.ends_in_space = True
        self.add(" ")

    def add_fault(self, error: EncodingError) -> None:
        self.faults = self.faults or (array("q"), array("q"))
        self.faults[0].append(self.end)
        self.faults[1].append(error.offset or 0)

    def first_fault(self, start: int, end: int) -> int | None:
        if self.faults is None:
            return None
        starts, positions = self.faults
        index = bisect_left(starts, start)
        return positions[index] if index < len(starts) and starts[index] < end else None


class Held:
    """The source and text of a held element and of all inside it. Later ones may reuse it.

    An element that hides its content gets a separate text, since a handler may still ask for that.
    """

    def __init__(self, node: Node, source: Buffer, document: Document) -> None:
        self.node = node
        self.source = source.copy_from(node.start)
        self.text = HeldText()
        self._document = document
        self._display = Display(document)
        self.hiders = self._display.hiders
        self._outer_texts: list[HeldText] = []

    def open(self, node: Node) -> None:
        """Start a separate text if this element hides its content."""
        if node.flags & RAW and node.name in _CODE:
            return  # `add_text` passes over its content.
        self._display.open(node)
        if len(self.hiders) > len(self._outer_texts):
            self._outer_texts.append(self.text)
            self.text = HeldText()

    def close(self, node: Node) -> None:
        """Go back to the outer text. `node` must be the last of the `hiders`."""
        self._display.close(node)
        self.text = self._outer_texts.pop()

    def add_text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if kind == RAWTEXT and parent.name in _CODE:
            return
        held = self.text
        if held.ends_in_space and raw.isspace() and not raw.strip(WHITESPACE):
            return
        try:
            text = squeeze(self._document.text(raw, kind, start))
        except EncodingError as error:  # The error is raised only if a handler reads this text.
            text = squeeze(self._document.text(raw, kind))
            held.add_fault(error)
        if held.ends_in_space:
            text = text.lstrip(" ")
        if text:
            held.ends_in_space = text[-1] == " "
            held.add(text)


class Match:
    """An element that a selector has matched. Its content can be read once it is held and ended."""

    __slots__ = (
        *("node", "document", "awaited_bits", "edits", "element", "end_tag", "held"),
        *("text_buffer", "text_start", "text_end"),
    )

    # These are set once the element is held. A hidden element inside it has another buffer.
    text_buffer: HeldText
    text_start: int
    text_end: int

    def __init__(self, node: Node, document: Document, awaited_bits: int = 0) -> None:
        self.node = node
        self.document = document
        self.awaited_bits = awaited_bits  # The bits of the rules that are due at its end.
        self.edits: Edits | None = None
        self.element: object = None  # What a user's handler is given for it.
        self.end_tag: tuple[int, int] | None = None
        self.held: Held | None = None

    def attribute(self, name: str) -> str | None:
        node = self.node
        return self.document.attribute(node.attributes, name, node.end - 1 - len(node.attributes))

    def text(self) -> str:
        if self.node.name in _CODE and not self.node.flags & FOREIGN:
            return self.document.text(self._source(self.node.end, 0), RAWTEXT, self.node.end)
        if self.text_buffer.faults:
            return self.text_between(self.text_start, self.text_end).strip(" ")
        return self.text_buffer.read(self.text_start, self.text_end).strip(" ")

    def text_between(self, start: int, end: int) -> str:
        assert self.held is not None
        if (fault := self.text_buffer.first_fault(start, end)) is not None:
            self.document.markup(self.held.source.read(fault, fault + 1), fault)
        return self.text_buffer.read(start, end)

    def inner_html(self) -> str:
        return self.document.markup(self._source(self.node.end, 0), self.node.end)

    def outer_html(self) -> str:
        return self.document.markup(self._source(self.node.start, 1), self.node.start)

    def _source(self, start: int, side_of_end_tag: int) -> str:
        assert self.held is not None and self.end_tag is not None
        return self.held.source.read(start, self.end_tag[side_of_end_tag])
