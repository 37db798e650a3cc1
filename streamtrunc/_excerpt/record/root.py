"""Finds the *root*: the body, the match of `within`, or the main content."""

from __future__ import annotations

from contextlib import contextmanager

from ..._engine.events import Interest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..._article.main_content import MainContent
    from ..._engine.events import Node
    from ..options import Options

_ALL_TAGS = Interest(None)
_watchers: list[list[Root]] = []


@contextmanager
def watching_roots() -> Iterator[list[Root]]:
    """Collect the roots that are sought meanwhile. The command line tells of those not found."""
    roots: list[Root] = []
    _watchers.append(roots)
    try:
        yield roots
    finally:
        _watchers.pop()


class Root:
    """Only what is inside the root is recorded."""

    node: Node | None = None
    has_section = False  # The `section` of the options has been found in it.

    def __init__(self, options: Options, main: MainContent | None) -> None:
        self._within = options.within
        self.main = main
        if self._within or options.section:
            for watched in _watchers:
                watched.append(self)
        self.is_chosen = bool(options.within or main)  # Otherwise it is the body.
        # Until a doctype or a tag shows it to be a document, the input is taken for a fragment.
        self.is_entered = not self.is_chosen
        self.interest = _ALL_TAGS if main else options.outside_interest  # While it is sought.

    def is_at(self, node: Node, matches: int) -> bool:
        """Hear of an element outside the root, and return whether to enter it as the root."""
        if self.main:
            is_root = (node.start, node.level) == self.main.root and node.name != "head"
        elif self._within and self.node is None:
            is_root = bool(matches & self._within)
        else:
            is_root = node.name == "body" and node.level == 2
        if is_root:
            self.node = node
        return is_root and node.level > 1  # The top level of `html` is that of its body.
