"""Spans: what the cut step chooses, and the write step is given."""

from __future__ import annotations

from .pieces import NOWHERE, Cut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from .draft import Draft
    from .pieces import Piece

# A position, the output's length there, and the end of the next block if that is known to be over.
Reach = tuple[int, int, int | None]

LONGEST_REOPENED_TAG = 1 << 12


class Start:
    """Where a span starts. A writer reopens the elements that are open at `cut`."""

    def __init__(self, cut: Cut, previous_end: int = 0) -> None:
        self.cut = cut
        self.own_position = cut.position  # It stays here when an overlap moves `cut` back.
        # An element that opened before this position has had its `id` written already.
        self.previous_end = previous_end
        # The positions around white space that is left out, as in `<b> two</b>` after a cut.
        self.omitted: tuple[int, int] | None = None
        self.repeats: tuple[Repeat, ...] = ()  # Headings and header rows, which are written first.
        # The pieces from `cut` on that the part before has too. They are no longer in the draft.
        self.overlap: list[Piece] = []
        self.opens_block = True  # Otherwise it may start in the middle of a sentence.
        self.is_bare = False  # Only the text is written, since the markup around it does not fit.

    def reopens(self, node: Node) -> bool:
        """Return False for an element whose attributes are too long to write again in each part."""
        return node.end - node.start <= LONGEST_REOPENED_TAG or node.start >= self.previous_end

    def has_had(self, position: int) -> bool:
        """Return whether an earlier part has written what starts at this position."""
        return position < self.cut.position and self.previous_end > 0

    def copy(self) -> Start:
        new = Start(self.cut, self.previous_end)
        new.own_position, new.omitted, new.repeats = self.own_position, self.omitted, self.repeats
        new.overlap, new.opens_block, new.is_bare = self.overlap, self.opens_block, self.is_bare
        return new

    def with_repeats(self, repeats: tuple[Repeat, ...]) -> Start:
        new = self.copy()
        new.repeats = repeats
        return new


BEGINNING = Start(NOWHERE)


def start_of(draft: Draft) -> Start:
    cut = draft.first_cut
    return BEGINNING if cut is NOWHERE else Start(cut, cut.position)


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


class Repeat:
    """A span of a small draft of its own, which is written as well as some other span.

    `node` is the heading or term that it is a copy of, or the table whose header rows it has.
    """

    def __init__(self, draft: Draft, span: Span, node: Node) -> None:
        self.draft = draft
        self.span = span
        self.node = node


class Trials:
    """Writes the many spans with one start that a search for what fits tries."""

    def write(self, span: Span) -> str:
        raise NotImplementedError

    def reach(self, length: int, stop: int) -> Reach:
        """Estimate how far the output is within a length. Only pieces before `stop` count."""
        raise NotImplementedError
