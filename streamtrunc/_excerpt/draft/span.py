"""Spans: what the cut step chooses, and the write step is given."""

from __future__ import annotations

from .pieces import NOWHERE, Cut


class Start:
    """Where a span starts. A writer reopens the elements that are open at `cut`."""

    __slots__ = ("cut", "omitted", "previous_end")

    def __init__(
        self, cut: Cut, previous_end: int = 0, omitted: tuple[int, int] | None = None
    ) -> None:
        self.cut = cut
        # An element that opened before this position has had its `id` written already.
        self.previous_end = previous_end
        # The positions around white space that is left out, as in `<b> two</b>` after a cut.
        self.omitted = omitted


BEGINNING = Start(NOWHERE)


class Span:
    """A stretch of a draft, with the ellipsis at its end, and whether content was cut off there."""

    __slots__ = ("ellipsis", "end", "is_truncated", "start")

    def __init__(
        self, start: Start, end: Cut, is_truncated: bool = False, ellipsis: str = ""
    ) -> None:
        self.start = start
        self.end = end
        self.is_truncated = is_truncated
        self.ellipsis = ellipsis
