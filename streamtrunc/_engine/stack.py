"""The stack of open elements, on which every scope check takes constant time."""

from __future__ import annotations

from .._syntax.contexts import OUTSIDE
from .._syntax.elements import (
    EMPTY,
    ENDED,
    ENDS_BY_RULE,
    FOREIGN,
    HTML_FLAGS,
    ITEM_SCOPE,
    OWN_RULES,
    REPORTED,
    SCOPE,
    SPECIAL,
    WATCHED,
)
from .events import OPEN, Listener, Node, new_node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import NoReturn

    from .._input.document import Document

# For `Stack.nearest`: the kinds of element at which a search for an open one ends.
NEAREST_SCOPE, NEAREST_SPECIAL, NEAREST_ITEM_SCOPE, NEAREST_HTML = range(4)


class _Root(Node):
    """The parent of `html`. There is only one, which even a deep copy of a parser shares."""

    def __reduce__(self) -> str:
        return "ROOT"


ROOT: Node = _Root()
ROOT.name = ROOT.attributes = ""
ROOT.level = ROOT.start = ROOT.end = 0
ROOT.closed_at = OPEN
ROOT.flags = OWN_RULES
ROOT.context = OUTSIDE


def _held_length(node: Node) -> int:
    """What counts against `max_held`. Names of a usual length are left to `max_depth`."""
    return len(node.attributes) + max(len(node.name) - 64, 0)


class _Entry:
    """What the index knows of one open element."""

    __slots__ = ("held_length", "key", "node", "scope_levels", "shadowed")

    def __init__(self, node: Node, outer: _Entry | None, innermost: dict[str, Node]) -> None:
        self.node = node
        flags, level = node.flags, node.level
        self.key = " " + node.name if flags & FOREIGN else node.name
        self.shadowed = innermost.get(self.key)  # The nearest ancestor of the same name.
        # This is the sum for the element and all its ancestors.
        self.held_length: int = _held_length(node) + (outer.held_length if outer else 0)
        scope, special, item_scope, html = outer.scope_levels if outer else (0, 0, 0, 0)
        self.scope_levels: tuple[int, int, int, int] = (
            level if flags & SCOPE else scope,
            level if flags & SPECIAL else special,
            level if flags & ITEM_SCOPE else item_scope,
            level - 1 if flags & FOREIGN and not node.parent.flags & FOREIGN else html,
        )


class Stack:
    """The open elements are `current` and its chain of parents. The tag loop also moves `current`.

    Only the rules search the stack, so its index is brought up to date only when they ask.
    """

    # Forms do not nest. One stays here until `</form>`, even if another tag has closed it.
    form: Node | None = None
    _index: list[_Entry] | None = None
    _innermost: dict[str, Node]  # The keys are names, after a space for svg and math.

    def __init__(self, listener: Listener, document: Document) -> None:
        self.current = ROOT
        self.listener = listener
        self.document = document

    def push(self, name: str, attributes: str, start: int, end: int, flags: int) -> Node:
        parent, limits = self.current, self.document.limits
        flags |= REPORTED | WATCHED if attributes else REPORTED
        node = new_node(name, attributes, start, end, flags, parent)
        node.context = parent.context.inside(name, flags)
        if node.level > limits.max_depth + 2:
            self._refuse("max_depth", start)
        if flags & EMPTY:
            self.listener.open(node)
            node.closed_at = end
            self.listener.close(node, end, end)
            return node
        if end > limits.max_held and self.held_length() + _held_length(node) > limits.max_held:
            self._refuse("max_held", start)
        self.current = node
        self.listener.open(node)
        return node

    def imply(self, name: str, position: int) -> Node:
        return self.push(name, "", position, position, HTML_FLAGS[name])

    def pop(self, start: int, end: int) -> None:
        node = self.current
        self.current = node.parent
        if node.level > 2:
            node.closed_at = end
        self.listener.close(node, start, end)

    def close_inside(self, node: Node, position: int) -> None:
        while self.current is not node:
            self.pop(position, position)

    def close(self, node: Node, start: int, end: int) -> None:
        self.close_inside(node, start)
        self.pop(start, end)
        while self.current.flags & ENDED:
            self.pop(end, end)

    def end_early(self, node: Node) -> None:
        """Where a browser would move the open children out of `node`, let them finish first."""
        index = self._update_index()
        self._forget(index[node.level])
        node.flags |= ENDED
        index[node.level + 1].node.flags |= ENDS_BY_RULE

    def held_length(self) -> int:
        return self._update_index()[-1].held_length

    def nearest(self, kind: int) -> int:
        """The level of the innermost element of this kind."""
        return self._update_index()[-1].scope_levels[kind]

    def find(self, name: str, level: int = 0) -> Node | None:
        """The innermost open element of this name, unless it lies outside `level`."""
        return self.find_any((name,), level)

    def find_any(self, names: Iterable[str], level: int = 0) -> Node | None:
        self._update_index()
        found = None
        for name in names:
            node = self._innermost.get(name)
            if node is not None and node.level >= level:
                found, level = node, node.level
        return found

    def in_scope(self, name: str, *boundaries: str) -> Node | None:
        node = self.find(name, self.nearest(NEAREST_SCOPE))
        return None if node and boundaries and self.find_any(boundaries, node.level) else node

    def _refuse(self, limit: str, position: int) -> NoReturn:
        # Had a chunk ended here, the listener could have met a limit of its own first.
        self.listener.scanned(position)
        raise self.document.exceeded(limit, position)

    def _update_index(self) -> list[_Entry]:
        index, node = self._index, self.current
        if index is None:
            self._innermost = {}
            index = self._index = [_Entry(ROOT, None, self._innermost)]
        if index[-1].node is node:
            return index
        opened = []
        while node.level >= len(index) or index[node.level].node is not node:
            opened.append(node)
            node = node.parent
        while index[-1].node is not node:
            entry = index.pop()
            if not entry.node.flags & ENDED:
                self._forget(entry)
        for node in reversed(opened):
            index.append(entry := _Entry(node, index[-1], self._innermost))
            self._innermost[entry.key] = node
        return index

    def _forget(self, entry: _Entry) -> None:
        if entry.shadowed is None:
            del self._innermost[entry.key]
        else:
            self._innermost[entry.key] = entry.shadowed
