"""Landmarks: the headings and terms by which a part knows where it is."""

from __future__ import annotations

from bisect import bisect_right
from operator import attrgetter

from ..._base.chains import LONG_CHAIN, let_go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..._engine.events import Node

_LONGEST_PATH = 16  # Terms may nest thousands deep, and each part would repeat them all.
_by_start = attrgetter("node.start")


class Landmark:
    """`outer` is the heading that this heading stands under, or the term around this term."""

    __slots__ = ("before_box", "box", "id", "node", "outer", "repeat", "synonym", "text")

    def __init__(self, node: Node, identifier: str, outer: Landmark | None) -> None:
        self.node = node
        self.id = identifier
        self.outer = outer
        self.text = ""
        self.repeat: Any = None  # A `Repeat`, for the parts that are to repeat it.
        self.box: Node | None = None  # The note, aside or figure that is all that it governs.
        self.before_box: Landmark | None = None  # The heading that is in force again after that.
        self.synonym: Landmark | None = None  # The term before it, if both have one definition.

    def join_synonym(self) -> None:
        """Terms that share a definition share the first id among them."""
        self.id, self.synonym = (self.synonym.id if self.synonym else "") or self.id, None

    def path(self) -> list[Landmark]:
        """Return those that it stands under, outermost first, and itself."""
        path, landmark = [self], self.outer
        while landmark and len(path) < _LONGEST_PATH:
            path.append(landmark)
            landmark = landmark.outer
        return path[::-1]


class _DeepLandmark(Landmark):
    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "outer", "before_box")


def new_landmark(node: Node, identifier: str, outer: Landmark | None) -> Landmark:
    return (_DeepLandmark if node.level > LONG_CHAIN else Landmark)(node, identifier, outer)


class Headings:
    """The headings that are not yet forgotten, in their order."""

    def __init__(self) -> None:
        self.known: list[Landmark] = []

    def add(self, heading: Landmark, box: Node | None) -> None:
        last = outer = self.in_force(heading.node.start)
        while outer and outer.node.name >= heading.node.name:
            outer = outer.outer
        heading.outer, heading.box = outer, box
        if box and last:
            heading.before_box = last.before_box if last.box is box else last
        self.known.append(heading)

    def in_force(self, position: int) -> Landmark | None:
        count = self._count_up_to(position)
        heading = self.known[count - 1] if count else None
        while heading and heading.box and heading.box.closed_at <= position:
            heading = heading.before_box
        return heading

    def forget_before(self, position: int) -> None:
        del self.known[: max(self._count_up_to(position) - 1, 0)]

    def _count_up_to(self, position: int) -> int:
        return bisect_right(self.known, position, key=_by_start)
