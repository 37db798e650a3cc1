"""What every writer has in common."""

from __future__ import annotations

from bisect import bisect_right

from ..._engine.events import OPEN
from ..draft.pieces import BLOCK_GAP
from ..draft.span import BEGINNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Self

    from ..draft.draft import Draft
    from ..draft.pieces import Piece
    from ..draft.roles import StandIn
    from ..draft.span import Repeat, Span, Start
    from ..options import Options

_MOST_REMEMBERED, _MOST_LEADS = 256, 32


class Writer:
    """Writes any span of one draft, as often as a search for what fits asks."""

    def __init__(self, draft: Draft, options: Options) -> None:
        self.draft = draft
        self.options = options

    def write(self, span: Span) -> str:
        """Return the span in this form. Bytes that could not be decoded become U+FFFD."""
        raise NotImplementedError

    def from_start(self, start: Start) -> Callable[[Span], str]:
        """Return a function that writes the spans with this start, and may save work among them."""
        return self.write

    def write_result(self, span: Span) -> str:
        """Return the span for a caller, who gets an error for bytes that could not be decoded."""
        result = self.write(span)
        self.draft.refuse_bad_bytes(result)
        return result


class PieceWriter(Writer):
    """Writes from the pieces, not from the source, and so can also take them as they come.

    To stream, call `begin`, then `add` and `take` any number of times, and then `finish`.
    """

    start = BEGINNING
    read_more: PieceWriter | None = None  # It has the draft and the options of that markup.

    def __init__(self, draft: Draft, options: Options) -> None:
        super().__init__(draft, options)
        self._fitting: dict[str, bool] = {}
        self._after: dict[tuple[Repeat, ...], Self] = {}  # Writers that have had just these.
        self.begin()

    def write(self, span: Span) -> str:
        span = self.with_room_for_ellipsis(span)
        start, end, draft, writer = span.start, span.end, self.draft, self.after_repeats(span.start)
        own = draft.pieces[draft.index_from(start.own_position) : draft.index_from(end.position)]
        writer.add(draft, start.overlap + own, end.position, end.length)
        return writer.finish(span)

    def from_start(self, start: Start) -> Callable[[Span], str]:
        return _Resuming(self, start).write

    def with_room_for_ellipsis(self, span: Span) -> Span:
        """A form may end a span earlier, so that its ellipsis follows something that is written."""
        return span

    def after_repeats(self, start: Start) -> Self:
        """Return a new writer, which has begun at `start` and written what that repeats."""
        repeats = start.repeats
        if not repeats:
            writer = self.fork()
            writer.begin(start)
            return writer
        if repeats not in self._after:
            if len(self._after) > _MOST_LEADS:
                self._after.clear()
            last, writer = repeats[-1], self.after_repeats(start.but(repeats=repeats[:-1]))
            writer.start = last.span.start
            writer.add_repeat(last.draft)
            self._after[repeats] = writer
        writer = self._after[repeats].fork()
        writer.start = start
        return writer

    def fork(self) -> Self:
        """Return a writer that goes on from here, and leaves this one as it is."""
        new = object.__new__(type(self))
        new.__dict__ = self.__dict__.copy()
        new.output, new._joined = self.output[:], self._joined[:]
        return new

    def end_block_before(self, piece: Piece) -> bool:
        """Given the next piece, after a block's edge, return whether all else is written."""
        return True

    def take_over(self, other: PieceWriter) -> None:
        """Go on with another writer's draft, by its options."""
        self.draft, self.options, self.start = other.draft, other.options, BEGINNING
        self.read_more = None

    def is_written(self, stand_in: StandIn) -> bool:
        """Return whether an earlier part has had it."""
        return stand_in.start < self.start.cut.position and self.start.previous_end > 0

    def begin(self, start: Start = BEGINNING) -> None:
        """Start an empty result."""
        self.start = start
        self.output: list[str] = []
        self._joined: list[str] = []  # Earlier output, as one string for each call of `add`.
        self._joined_length = 0

    def add(
        self, draft: Draft, pieces: list[Piece], position: int = OPEN, length: int = OPEN
    ) -> None:
        """Write the next pieces, as far as a position in the source and a length of text."""
        raise NotImplementedError

    def add_repeat(self, draft: Draft) -> None:
        """Write all of another draft. Whatever is added next starts a new block."""
        raise NotImplementedError

    def join_output(self, position: int) -> None:
        """Call this at the end of `add`, since many short strings take far more memory than one."""
        if self.output:
            self._joined.append(text := self.final_text("".join(self.output)))
            self.output.clear()
            self._joined_length += len(text)
            self.check_held(0, position)

    def final_text(self, text: str) -> str:
        """A form may leave some replacements for here, where many blocks are done at once."""
        return text

    def check_held(self, more: int, position: int) -> None:
        """Raise if the output that has not been taken, with so much more, is over `max_held`."""
        if self._joined_length + more > self.draft.document.limits.max_held:
            raise self.draft.document.exceeded("max_held", position)

    def take(self) -> str:
        """Return the output that is final, and forget it."""
        text = "".join(self._joined)
        if self.output:
            text += self.final_text("".join(self.output))
            self.output.clear()
        self._joined, self._joined_length = [], 0
        return text

    def finish(self, span: Span) -> str:
        """Add the span's ellipsis, close whatever is open, and return what has not been taken."""
        raise NotImplementedError

    def leaves_room(self, markup: str) -> bool:
        """Return whether a link's or an image's markup leaves some of `size` for text."""
        size = self.options.size
        if size is None:
            return True
        room = size - min(size // 8, 8)
        # A caller's unit is slow to ask, and is seldom smaller than a character.
        if len(markup) <= room and (markup.isascii() or not self.options.is_unit_built_in):
            return True
        if (fits := self._fitting.get(markup)) is None:
            if len(self._fitting) > _MOST_REMEMBERED:
                self._fitting.clear()
            fits = self._fitting[markup] = self.options.measure(markup) <= room
        return fits

    def cuts_address_short(self, span: Span, text: str, url: str) -> bool:
        """Return whether the span ends halfway through a link's text, which spells its URL.

        Such a link is left as text, since a cut-off `[text](url)` is longer than `<url>`.
        """
        following = self.draft.text.read(span.end.length, span.end.length + 1)
        goes_on = not following.isspace() if following else self.draft.setting.link is not None
        return goes_on and url.startswith(text) and url != text


class _Resuming:
    """Writes spans with one start, and each whole piece of them only once.

    It keeps a writer as it stood before the last piece of each span. A later span is a fork of the
    nearest of those, with what follows it.
    """

    def __init__(self, writer: PieceWriter, start: Start) -> None:
        self._writer, self._draft = writer, writer.draft
        first = writer.after_repeats(start)
        if start.overlap:
            first.add(writer.draft, start.overlap)
        # For each: the position of the next piece, the writer, and whether no block is in its hand.
        self._positions, self._saved = [start.own_position], [(first, False)]

    def write(self, span: Span) -> str:
        span = self._writer.with_room_for_ellipsis(span)
        draft, end = self._draft, span.end
        pieces, stop = draft.pieces, draft.index_from(end.position)
        is_plain_end = not (span.ellipsis or (span.is_truncated and self._writer.read_more))
        if is_plain_end and 0 < stop < len(pieces) and pieces[stop].gap & BLOCK_GAP:
            last = pieces[stop - 1]
            if end.length >= last.end or not draft.text.read(end.length, last.end).strip():
                writer, is_between_blocks = self._before(stop)
                if is_between_blocks:
                    return writer.fork().finish(span)
        first = max(stop - 1, draft.index_from(self._positions[0]))
        writer = (self._before(first) if first < stop else self._saved[0])[0].fork()
        writer.add(draft, pieces[first:stop], end.position, end.length)
        return writer.finish(span)

    def _before(self, index: int) -> tuple[PieceWriter, bool]:
        """Return the writer that has had all the pieces before this one."""
        draft = self._draft
        piece = draft.pieces[index]
        count = max(bisect_right(self._positions, piece.start), 1)
        if self._positions[count - 1] >= piece.start:
            return self._saved[count - 1]
        writer = self._saved[count - 1][0].fork()
        writer.add(draft, draft.pieces[draft.index_from(self._positions[count - 1]) : index])
        self._positions.insert(count, piece.start)
        is_between_blocks = piece.gap & BLOCK_GAP != 0 and writer.end_block_before(piece)
        self._saved.insert(count, (writer, is_between_blocks))
        return self._saved[count]
