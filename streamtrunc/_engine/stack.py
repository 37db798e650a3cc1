"""The stack of open elements, on which every scope check takes constant time."""

from __future__ import annotations

from .._syntax.elements import EMPTY, ENDED, FENCES, FOREIGN, ITEM_SCOPE, OWN_RULES, SCOPE, SPECIAL
from .events import Listener, Node
from .scanner import Tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._input.document import Document

# Indexes into `Node.fences`: the level of the nearest element of each kind, itself included.
NEAREST_SCOPE, NEAREST_SPECIAL, NEAREST_ITEM_SCOPE, NEAREST_HTML = range(4)


class Stack(Tokens):
    def __init__(self, listener: Listener, document: Document) -> None:
        self.listener = listener
        self._document = document
        self._max_level = document.limits.max_depth + 2
        root = self.current = Node()
        root.name = ""
        root.level = 0
        root.flags = OWN_RULES
        root.fences = (0, 0, 0, 0)
        # The innermost open element of each name. Foreign names start with a space.
        self._innermost: dict[str, Node] = {}

    def _push(self, name: str, attributes: str, start: int, end: int, flags: int) -> Node:
        parent = self.current
        node = Node()
        node.name = name
        node.attributes = attributes
        node.start = start
        node.end = end
        node.flags = flags
        node.parent = parent
        node.level = level = parent.level + 1
        if level > self._max_level:
            raise self._document.exceeded("max_depth", start)
        if flags & EMPTY:
            self.listener.open(node)
            self.listener.close(node, end, end)
            return node
        if flags & FENCES:
            scope, special, item_scope, html = parent.fences
            if flags & FOREIGN:
                name = " " + name
                if not parent.flags & FOREIGN:
                    html = parent.level
            node.fences = (
                level if flags & SCOPE else scope,
                level if flags & SPECIAL else special,
                level if flags & ITEM_SCOPE else item_scope,
                html,
            )
        else:
            node.fences = parent.fences
        node.namesake = self._innermost.get(name)
        self._innermost[name] = self.current = node
        self.listener.open(node)
        return node

    def _pop(self, start: int, end: int) -> None:
        node = self.current
        self.current = node.parent
        if not node.flags & ENDED:
            self._forget(node)
        self.listener.close(node, start, end)

    def _forget(self, node: Node) -> None:
        key = " " + node.name if node.flags & FOREIGN else node.name
        if node.namesake is None:
            del self._innermost[key]
        else:
            self._innermost[key] = node.namesake

    def _close_inside(self, node: Node, position: int) -> None:
        while self.current is not node:
            self._pop(position, position)

    def _close(self, node: Node, start: int, end: int) -> None:
        while self.current is not node:
            self._pop(start, start)
        self._pop(start, end)
        while self.current.flags & ENDED:
            self._pop(end, end)

    def _end_early(self, node: Node) -> None:
        """Where a browser would move the open children out of `node`, let them finish first."""
        self._forget(node)
        node.flags |= ENDED

    def _find(self, name: str, fence: int) -> Node | None:
        """The innermost open element of this name, unless it lies outside the level `fence`."""
        node = self._innermost.get(name)
        return node if node is not None and node.level >= fence else None

    def _find_any(self, names: Iterable[str], fence: int) -> Node | None:
        found = None
        for name in names:
            node = self._innermost.get(name)
            if node is not None and node.level >= fence:
                found, fence = node, node.level
        return found

    def _in_scope(self, name: str, *more_fences: str) -> Node | None:
        node = self._innermost.get(name)
        if node is None or node.level < self.current.fences[NEAREST_SCOPE]:
            return None
        return None if more_fences and self._find_any(more_fences, node.level) else node
