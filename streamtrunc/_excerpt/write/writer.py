"""What every writer has in common."""

from __future__ import annotations

from bisect import bisect_left

from ..._engine.events import OPEN
from ..draft.pieces import by_end
from ..draft.span import Trials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.draft import Draft
    from ..draft.pieces import Piece
    from ..draft.span import Reach, Span, Start
    from ..options import Options


class Writer:
    """Writes any span of one draft."""

    def __init__(self, draft: Draft, options: Options) -> None:
        self.draft = draft
        self.options = options

    def write(self, span: Span) -> str:
        """Return the span in this form. Bytes that could not be decoded become U+FFFD."""
        raise NotImplementedError

    def from_start(self, start: Start) -> Trials:
        """Return what writes the many spans with this start that a search tries."""
        return _EachAnew(self, start)

    def write_result(self, span: Span) -> str:
        """Return the span for a caller, who gets an error for bytes that could not be decoded."""
        result = self.write(span)
        self.draft.refuse_bad_bytes(result)
        return result


class _EachAnew(Trials):
    """For a form that is about as long as the draft's text, and so needs few tries."""

    def __init__(self, writer: Writer, start: Start) -> None:
        self._writer, self._offset = writer, start.cut.length

    def write(self, span: Span) -> str:
        return self._writer.write(span)

    def reach(self, length: int, stop: int) -> Reach:
        pieces = self._writer.draft.pieces
        index = bisect_left(pieces, self._offset + length - length // 32, hi=stop - 1, key=by_end)
        return pieces[index].start, pieces[index].offset - self._offset, None


class PieceWriter(Writer):
    """Writes from the pieces, not from the source, and so can also take them as they come."""

    read_more: PieceWriter | None = None  # It has the draft and the options of that markup.

    def stream(self, start: Start) -> Stream:
        """Return a new result, which has begun with what its start repeats."""
        raise NotImplementedError

    def write(self, span: Span) -> str:
        start, end, draft = span.start, span.end, self.draft
        own = draft.pieces[draft.index_from(start.own_position) : draft.index_from(end.position)]
        stream = self.stream(start)
        stream.add(start.overlap + own, end.position, end.length)
        return stream.finish(span)


class Stream:
    """One result. Call `add` and `take` any number of times, and then `finish`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._texts: list[str] = []
        self._length = 0

    def add(self, pieces: list[Piece], position: int = OPEN, length: int = OPEN) -> None:
        """Write the next pieces, as far as a position in the source and a length of text."""
        raise NotImplementedError

    def finish(self, span: Span) -> str:
        """Add the span's ellipsis, close whatever is open, and return what has not been taken."""
        raise NotImplementedError

    def take(self) -> str:
        """Return the output that is final, and forget it."""
        text, self._texts, self._length = "".join(self._texts), [], 0
        return text

    def put(self, text: str, position: int) -> None:
        """Give this many blocks at once, since short strings take far more memory than one."""
        self._texts.append(text)
        self._length += len(text)
        self.check_held(0, position)

    def check_held(self, more: int, position: int) -> None:
        """Raise if the output that has not been taken, with so much more, is over `max_held`."""
        if self._length + more > self.draft.document.limits.max_held:
            raise self.draft.document.exceeded("max_held", position)
