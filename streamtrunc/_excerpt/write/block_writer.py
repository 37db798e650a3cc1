"""Writes a draft in a form: its pieces are sealed into blocks, and the form joins those."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import Any

from ..._engine.events import OPEN, Node
from ..._text.display import is_visible
from ..draft.draft import Draft
from ..draft.edits import DECORATION, Embed
from ..draft.pieces import BLOCK_GAP, Piece, Textless, by_end
from ..draft.span import Reach, Repeat, Span, Start, Trials
from ..options import Options
from .addresses import read_image
from .fitting import Fitting
from .form import Block, Form
from .line import without_controls
from .places import NO_PLACE, Places
from .sealer import Sealer
from .writer import PieceWriter, Stream

Group = tuple[int, list[Block]]  # The position of an edge, and the blocks since the last.

_MOST_LEADS = 32
_SMALLEST_PIECE = 4  # Images have no text, so at most one piece is sealed for so many characters.


class BlockWriter(PieceWriter):
    def __init__(self, draft: Draft, options: Options, form: Form) -> None:
        super().__init__(draft, options)
        self.form = form
        self._fitting = Fitting(draft, options, form)
        self._places = Places(draft, form.style, self._fitting.link)
        self._sealed = _Sealed(0, "", None)  # By the last search, which the next part may reuse.
        self._leads: dict[tuple[Repeat, ...], tuple[str, Any]] = {}  # A cache of `repeated`.

    def sealer(self, start: Start) -> Sealer:
        return Sealer(self.draft, self._places, self._fitting, start)

    def stream(self, start: Start) -> Stream:
        return _BlockStream(self, start, *self.repeated(start.repeats))

    def write(self, span: Span) -> str:
        return super().write(self.with_room_for_ellipsis(span)) or self.name_of_picture(span)

    def from_start(self, start: Start) -> Trials:
        first = self.draft.index_from(start.own_position)
        is_reusable = first < len(self.draft.pieces) and not start.is_bare
        earlier = self._sealed.groups_from(self.draft.pieces[first].start) if is_reusable else []
        text, tail = self.repeated(start.repeats)
        sealed = _Sealed(start.own_position, text, tail)
        self._sealed = _Sealed(0, "", None) if start.is_bare else sealed
        return _Composition(self, start, sealed, earlier)

    def repeated(self, repeats: tuple[Repeat, ...]) -> tuple[str, Any]:
        """Return the headings and header rows that open a part, and the form's tail after them."""
        if not repeats:
            return "", None
        if repeats not in self._leads:
            before, tail = self.repeated(repeats[:-1])
            draft = repeats[-1].draft
            places = Places(draft, self.form.style, self._fitting.link)
            sealer = Sealer(draft, places, self._fitting, repeats[-1].span.start)
            sealer.add(draft.pieces)
            text, tail = self.form.write(tail, sealer.seal_all())
            self._leads = {} if len(self._leads) > _MOST_LEADS else self._leads
            self._leads[repeats] = before + text, tail
        return self._leads[repeats]

    def add_ending(self, sealer: Sealer, span: Span) -> None:
        sealer.add_ending(span)
        if span.is_truncated and isinstance(self.read_more, BlockWriter):
            self.read_more.add_to(sealer)

    def add_to(self, sealer: Sealer) -> None:
        sealer.add_read_more(self.draft, self._places, self._fitting)

    def name_of_picture(self, span: Span) -> str:
        """A form that has no images writes the `alt` of one, if that is all that a span shows."""
        draft = self.draft
        if self.form.style.has_images:
            return ""
        first = draft.index_from(span.start.own_position)
        for piece in draft.pieces[first : draft.index_from(span.end.position)]:
            element = piece.element if isinstance(piece, Textless) else None
            picture = (piece.edit and piece.edit.stand_in) or element
            if isinstance(picture, Embed | Node) and picture.name == "img":
                alt = read_image(picture.attributes, draft).alt
                if alt and self._fitting.fits_as_text(alt):
                    return self.form.write(None, [Block(NO_PLACE, alt, [])])[0]
        return ""

    def with_room_for_ellipsis(self, span: Span) -> Span:
        """An ellipsis follows the last thing that is written, which may be blocks earlier."""
        if span.ellipsis:
            draft = self.draft
            index = stop = draft.index_from(span.end.position)
            while index and not self._can_take_ellipsis(draft.pieces[index - 1], span):
                index -= 1
            if 0 < index < stop:
                return Span(span.start, draft.end_of(draft.pieces[index - 1]), True, span.ellipsis)
        return span

    def _can_take_ellipsis(self, piece: Piece, span: Span) -> bool:
        stand_in = piece.edit and piece.edit.stand_in
        if stand_in and not isinstance(stand_in, Embed):
            return stand_in is not DECORATION
        if stand_in or isinstance(piece, Textless):
            sealer = self.sealer(Start(span.start.cut, span.start.previous_end))
            sealer.add([piece])
            return sealer.has_text_in_hand
        text = self.draft.text.read(piece.offset, min(piece.end, span.end.length))
        return is_visible(without_controls(text))


class _BlockStream(Stream):
    def __init__(self, writer: BlockWriter, start: Start, text: str, tail: Any) -> None:
        """It goes on after some `text`, which has left this `tail`."""
        super().__init__(writer.draft)
        self._writer, self._sealer, self._tail = writer, writer.sealer(start), tail
        self.put(text, 0)

    def add(self, pieces: list[Piece], position: int = OPEN, length: int = OPEN) -> None:
        sealer = self._sealer
        sealer.add(pieces, position, length)
        if sealer.blocks:
            text, self._tail = self._writer.form.write(self._tail, sealer.blocks)
            self.put(text, min(pieces[-1].start, position))
        sealer.blocks, sealer.edges = [], {}

    def finish(self, span: Span) -> str:
        form = self._writer.form
        self._writer.add_ending(self._sealer, span)
        text, tail = form.write(self._tail, self._sealer.seal_all())
        return self.take() + text + form.closing(tail)


class _Sealed:
    """The whole blocks from some start on.

    The five lists run parallel, with an entry for each edge between blocks: its position, the
    blocks since the edge before, their output, the length of all the output, and the form's tail.
    """

    def __init__(self, position: int, text: str, tail: Any) -> None:
        self.edges, self.blocks = [position], [list[Block]()]
        self.texts, self.lengths, self.tails = [text], [len(text)], [tail]

    def extend(self, groups: list[Group], form: Form) -> None:
        tail, length = self.tails[-1], self.lengths[-1]
        for edge, blocks in groups:
            text, tail = form.write(tail, blocks)
            length += len(text)
            self.edges.append(edge)
            self.blocks.append(blocks)
            self.texts.append(text)
            self.lengths.append(length)
            self.tails.append(tail)

    def groups_from(self, position: int) -> list[Group]:
        """Return the blocks from this position on, if an edge is there."""
        index = bisect_left(self.edges, position, 1)
        if self.edges[index : index + 1] != [position]:
            return []
        return list(zip(self.edges[index + 1 :], self.blocks[index + 1 :], strict=True))


class _Composition(Trials):
    """Writes each whole block once. A span is a join of those, and only the last is made anew."""

    def __init__(
        self, writer: BlockWriter, start: Start, sealed: _Sealed, earlier: list[Group]
    ) -> None:
        """`earlier` has the blocks that the part before has sealed, and had no room for."""
        self._writer, self._draft, self._start = writer, writer.draft, start
        self._sealed, self._edges = sealed, sealed.edges
        self._tried = 0  # Sealing as far as this position is known to give no further edge.
        if earlier and start.overlap:
            self._seal(self._draft.index_from(start.own_position))
        if len(self._edges) > bool(start.overlap):
            sealed.extend(earlier, writer.form)

    def reach(self, length: int, stop: int) -> Reach:
        pieces, lengths = self._draft.pieces, self._sealed.lengths
        if lengths[-1] <= length:
            first = min(self._draft.index_from(self._edges[-1]), stop - 1)
            room, offset = length - lengths[-1], pieces[first].offset
            most = min(first + room // _SMALLEST_PIECE + 1, stop - 1)
            index = bisect_left(pieces, offset + room, first, most, key=by_end)
            # The block that runs over is sealed too, unless it is very long.
            while index < most and pieces[index].end < offset + room + length:
                index += 1
                if pieces[index].gap & BLOCK_GAP:
                    break
            self._seal_before(index)
        count = bisect_right(lengths, length, 1)
        following = self._edges[count] if count < len(lengths) else None
        return self._edges[count - 1], lengths[count - 1], following

    def write(self, span: Span) -> str:
        writer, draft = self._writer, self._draft
        span = writer.with_room_for_ellipsis(span)
        stop = draft.index_from(span.end.position)
        # A span that ends inside a block, or adds something to it, needs that block made anew.
        last = stop if self._ends_with_a_block(span, stop) else stop - 1
        position = draft.pieces[last].start if last >= 0 else 0
        if position > self._edges[-1]:
            self._seal_before(last)
        count = bisect_right(self._edges, position, 1)
        text, tail = "".join(self._sealed.texts[:count]), self._sealed.tails[count - 1]
        if last == stop and count > 1 and self._edges[count - 1] == position:
            return text + writer.form.closing(tail) or writer.name_of_picture(span)
        stream = _BlockStream(writer, self._start, text, tail)
        stream.add(self._pieces_after(count, stop), span.end.position, span.end.length)
        return stream.finish(span) or writer.name_of_picture(span)

    def _ends_with_a_block(self, span: Span, stop: int) -> bool:
        pieces, length = self._draft.pieces, span.end.length
        adds_something = span.ellipsis or (span.is_truncated and self._writer.read_more)
        if adds_something or not (0 < stop < len(pieces) and pieces[stop].gap & BLOCK_GAP):
            return False
        end = pieces[stop - 1].end
        return length >= end or not self._draft.text.read(length, end).strip()

    def _pieces_after(self, count: int, stop: int) -> list[Piece]:
        """Return the pieces after so many edges. Those of an overlap follow the first."""
        own = self._draft.pieces[self._draft.index_from(self._edges[count - 1]) : stop]
        return self._start.overlap + own if count == 1 else own

    def _seal_before(self, index: int) -> None:
        """Write the whole blocks before a piece."""
        pieces, edge = self._draft.pieces, self._edges[-1]
        if pieces[index].start > max(edge, self._tried):
            self._tried, first = pieces[index].start, self._draft.index_from(edge)
            while index > first and not pieces[index].gap & BLOCK_GAP:
                index -= 1
            if index > first:
                self._seal(index)

    def _seal(self, stop: int) -> None:
        """The piece of the index `stop` must follow a block's edge."""
        sealer, pieces = (
            self._writer.sealer(self._start),
            self._pieces_after(len(self._edges), stop),
        )
        sealer.add(pieces)
        sealer.seal_before(self._draft.pieces[stop])
        groups, count, lowest = [], 0, max(pieces[0].start + 1, self._edges[-1])
        for edge, before in sealer.edges.items():
            if edge >= lowest:
                groups.append((edge, sealer.blocks[count:before]))
                count = before
        self._sealed.extend(groups, self._writer.form)
