"""The input that a scout has passed."""

from __future__ import annotations

from .._engine.events import Listener, Node
from .._engine.reader import Pass
from .._engine.scanner import Scanner
from .._input.document import Document
from .._syntax.elements import HTML_FLAGS


class Backlog(Listener):
    """The views that were skimmed. If a skimmed element is asked for its depth, they are parsed."""

    def __init__(self, document: Document) -> None:
        self.views: list[str] = []
        self._document = document
        self._survey: Pass | None = None
        self._surveyed = 0
        self._depths: dict[int, int] = {}

    def node(self, name: str, attributes: str, start: int, end: int) -> Node:
        """A node with no parent, for a skimmed tag."""
        node = _SkimmedNode()
        node.name = name
        node.attributes = attributes
        node.start = start
        node.end = end
        node.flags = HTML_FLAGS.get(name, 0)
        node.backlog = self
        return node

    def depth_at(self, start: int) -> int:
        survey = self._survey = self._survey or Pass(Scanner(), self, self._document)
        while start not in self._depths and self._surveyed < len(self.views):
            survey.feed(self.views[self._surveyed])
            self._surveyed += 1
        if start not in self._depths:  # Its scanner has put off a long token.
            survey.close()
            self._survey, self._surveyed = None, 0
        return self._depths[start]

    def open(self, node: Node) -> None:
        self._depths[node.start] = node.depth


class _SkimmedNode(Node):
    __slots__ = ("backlog",)
    backlog: Backlog

    @property
    def depth(self) -> int:
        return self.backlog.depth_at(self.start)
