"""The source of an element that is held back, and where its displayed text lies."""

from __future__ import annotations

from array import array

from .._engine.events import Node
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import FALLBACK
from .._text.display import EDGE, collapse, is_undisplayed, parts_words

_FIELDS = 4


class Held:
    """Serves the outermost held element and all inside it. Nothing is decoded until it is read."""

    def __init__(self, node: Node, buffer: Buffer, document: Document) -> None:
        self.node = node
        self.buffer = buffer.copy_from(node.start)
        self._document = document
        # For each piece of text: start, end, kind and the level of what hides it. An edge is empty.
        self._pieces = array("q")
        self._hiders = [0]

    def mark(self) -> int:
        return len(self._pieces)

    def open(self, node: Node) -> None:
        if is_undisplayed(node, self._document) or node.flags & FALLBACK:
            self._hiders.append(node.level)
        if parts_words(node):
            self._pieces.extend((0, 0, 0, self._hiders[-1]))

    def close(self, node: Node) -> None:
        if parts_words(node):
            self._pieces.extend((0, 0, 0, self._hiders[-1]))
        if self._hiders[-1] == node.level:
            self._hiders.pop()

    def add_text(self, start: int, end: int, kind: int) -> None:
        pieces = self._pieces
        if pieces and pieces[-3] == start > 0 and pieces[-2] == kind:
            pieces[-3] = end
        else:
            pieces.extend((start, end, kind, self._hiders[-1]))

    def markup(self, start: int, end: int) -> str:
        return self._document.markup(self.buffer.read(start, end), start)

    def text(self, node: Node, first: int, last: int) -> str:
        """What `node` shows between two marks, given that it is itself displayed."""
        parts = []
        for index in range(first, last, _FIELDS):
            start, end, kind, hider = self._pieces[index : index + _FIELDS]
            if hider <= node.level:
                raw = self.buffer.read(start, end)
                parts.append(self._document.text(raw, kind, start) if raw else EDGE)
        text = "".join(parts)
        return text if node.name in ("script", "style") else collapse(text)
