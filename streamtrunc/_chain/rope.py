"""Content that a filter inserts, perhaps in very many calls."""

from __future__ import annotations

_EDGE = 16  # Longer than any sign that can end raw text.


class Rope:
    """Never changed, so that an edit can be undone, and joined once, so that time stays linear."""

    __slots__ = ("_parts", "head", "tail")

    def __init__(self, left: Rope | None = None, view: str = "", right: Rope | None = None) -> None:
        self._parts = (left, view, right)
        self.head: str = f"{left.head if left else ''}{view}{right.head if right else ''}"[:_EDGE]
        self.tail: str = f"{left.tail if left else ''}{view}{right.tail if right else ''}"[-_EDGE:]

    def __bool__(self) -> bool:
        return bool(self.head)

    def __str__(self) -> str:
        views = []
        pending: list[Rope | str | None] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, Rope):
                pending += reversed(part._parts)
            elif part:
                views.append(part)
        return "".join(views)


NO_CONTENT = Rope()
