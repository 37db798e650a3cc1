"""The balanced events that the stack of open elements gives to the layers above it."""

from __future__ import annotations


class Node:
    """An open element. It knows its parent but never its children, so there is no tree.

    `start` and `end` enclose its start tag, and are equal where that is implied. `attributes` is
    the tag's undecoded text between its name and `>`. `level` is 1 for `html`.
    """

    __slots__ = (
        "attributes",
        "end",
        "fences",
        "flags",
        "level",
        "name",
        "namesake",
        "parent",
        "start",
    )

    name: str
    attributes: str
    start: int
    end: int
    flags: int
    level: int
    parent: Node
    namesake: Node | None  # The nearest ancestor of the same name.
    fences: tuple[int, int, int, int]

    @property
    def depth(self) -> int:
        return max(self.level - 2, 0)

    @property
    def attributes_start(self) -> int:
        return self.end - 1 - len(self.attributes)

    @property
    def end_tag(self) -> str:
        """The tag that closes it, or "" where its start tag was implied."""
        return f"</{self.name}>" if self.end > self.start else ""


class Listener:
    """Receives the events of one document, in its order. Any method may raise `Stop`."""

    def fed(self, view: str) -> None:
        """More of the view is about to be scanned."""

    def scanned(self, position: int) -> None:
        """No event will start before `position`, but that of a comment nobody wants."""

    def open(self, node: Node) -> None: ...

    def close(self, node: Node, start: int, end: int) -> None:
        """`start` and `end` enclose the end tag, and are equal where there is none."""

    def text(self, raw: str, start: int, kind: int) -> None: ...

    def wants_comment(self, end: int) -> bool:
        return False

    def comment(self, raw: str | None, start: int, end: int) -> None: ...

    def doctype(self, raw: str, start: int, end: int) -> None: ...

    def ignored(self, start: int, end: int) -> None:
        """Markup that has no effect, such as a stray end tag."""

    def unfinished(self, start: int, closer: str) -> None:
        """The input ended in the token at `start`. `closer` would end it; a tag has none."""
