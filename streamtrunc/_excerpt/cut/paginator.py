"""Takes parts from the front of a draft, as soon as each one's end is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..._base.errors import LimitError
from ..._engine.events import Node
from ..._text.budget import measure
from ..draft.draft import Draft
from ..draft.pieces import Cut
from ..draft.span import BEGINNING, Span, Start
from ..options import Options
from .part_end import NothingFits, PartEnd
from .seam import find_seam, start_at_content


class Paginator:
    """`write` gives the string that `size` bounds. A span is valid until the next is asked for."""

    def __init__(self, draft: Draft, options: Options, write: Callable[[Span], str]) -> None:
        self._draft = draft
        self._options = options
        self._write = write
        self._begin(BEGINNING)

    def ready_spans(self, is_last: bool) -> Iterator[Span]:
        while True:
            try:
                end = self._search.find(is_last)
            except NothingFits:
                self._drop_lead_in()
                continue
            if end is None:
                return
            seam = find_seam(self._draft, end.widest) if end.has_more else None
            yield Span(self.start, self._search.widen(end, seam.block_end if seam else None))
            if seam is None:
                return
            self._begin(seam.next_start)

    def _begin(self, start: Start) -> None:
        self.start, size = start, self._options.size
        self._draft.forget_before(start.cut)
        self._rooms: dict[tuple[int, Node], int] = {}  # The same cuts are measured again and again.
        self._search = PartEnd(self._draft, self._options, start.cut, size, self._room)

    def _room(self, cut: Cut) -> int:
        key = cut.position, cut.node
        if (room := self._rooms.get(key)) is None:
            used = measure(self._write(Span(self.start, cut)), self._options.unit)
            room = self._rooms[key] = (self._options.size or 0) - used
        return room

    def _drop_lead_in(self) -> None:
        """No content fits. A script, a comment or blank paragraphs before it may be the cause."""
        start = start_at_content(self._draft, self.start)
        if start is None:
            position = self._draft.splice.start_after(self.start.cut.position)
            offset, size = self._draft.document.offset(position), self._options.size
            message = f"what is at offset {offset} cannot fit in size={size}, with its tags"
            raise LimitError(message, "size", offset)
        self._begin(start)
