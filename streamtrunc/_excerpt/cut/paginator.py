"""Takes parts from the front of a draft, as soon as each one's end is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from ..._base.errors import LimitError
from ..._engine.events import Node
from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece, Textless
from ..draft.span import Reach, Repeat, Span, Start, Trials, start_of
from ..options import Options
from .fit import Attempt, Estimator, WriterFrom
from .part_end import End, NeedsInput, NothingFits, PartEnd
from .seam import find_seam, first_content, start_at_content

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .repeats import Repeats

_LONGEST_JOINT = 64  # Repeats and an overlap measure at most so much more together than apart.


class Paginator:
    """Splits a draft into parts. `write` renders a span, and `size` bounds what it returns.

    `writer_from` gives what does the same for the many spans with one start.

    A part's *lead* is what it repeats from before its own start: an overlap, headings or header
    rows. A part is valid only until the next is asked for.
    """

    _repeats: Repeats | None = None
    _repeats_size = 0  # That of the last repeats that were measured.

    def __init__(
        self,
        draft: Draft,
        options: Options,
        write: Callable[[Span], str],
        writer_from: WriterFrom,
        headline: Repeat | None = None,
    ) -> None:
        self._draft = draft
        self._options = options
        self._write = write
        self._writer_from = writer_from
        self._estimator = Estimator(options.measure, options.size or 0, settles=True)
        # With a caller's unit the search goes by length, and the estimator measures its result.
        self._quick_measure = options.measure if options.is_unit_built_in else len
        if options.repeat_headings or options.repeat_table_headers:
            from .repeats import Repeats

            self._repeats = Repeats(draft, options, headline)
        self._awaits_first_content = self._repeats is not None
        start = start_of(draft)
        self._begin(start, start)

    def ready_parts(self, is_last: bool) -> Iterator[tuple[Span, bool, set[int]]]:
        """Yield each part's span, and whether it has a lead.

        If it has only headings that the next is to repeat, their positions come third.
        """
        draft = self._draft
        if self._awaits_first_content:
            first = self._first_content(0)
            if first is None or not (
                is_last or draft.index_from(first.start) < draft.settled_count()
            ):
                return
            self._awaits_first_content = False
            self._begin(self.start, self._with_repeats(self.start))
        while True:
            try:
                search, end = self._find_end(is_last)
            except NeedsInput:  # How a link at the draft's end is written depends on what follows.
                self._written.clear()
                self._sizes.clear()
                return
            except NothingFits:
                self._make_room()
                continue
            seam = find_seam(draft, end.widest) if end.has_more else None
            cut = self._widest(search, end, seam.block_end if seam else None)
            own, has_lead = Span(self.start, cut), self._start_with_lead is not self.start
            if seam is None:
                yield own, has_lead, set()
                self._searches.clear()  # They refer back to this paginator.
                return
            assert seam.next_start.cut.position > self.start.cut.position, "a part must advance"
            following = self._next_start_with_lead(own, seam.next_start, end)
            repeats = self._repeats
            yield own, has_lead, repeats.covered(own, following.repeats) if repeats else set()
            self._begin(seam.next_start, following)

    def repeated_headings(self) -> set[int]:
        """Return the positions of the headings that the part in hand repeats."""
        return {each.node.start for each in self._start_with_lead.repeats}

    def _begin(self, start: Start, start_with_lead: Start) -> None:
        self.start, self._start_with_lead = start, start_with_lead
        self._draft.forget_before(start.cut, start_with_lead.cut)
        self._trials: Trials | None = None
        self._searches: dict[int | None, PartEnd] = {}
        self._written: dict[tuple[int, Node], str] = {}  # The same cuts are tried again and again.
        self._sizes: dict[tuple[int, Node], int] = {}
        self._estimator.start_result()

    # The end of a part

    def _find_end(self, is_last: bool) -> tuple[PartEnd, End]:
        if self._options.is_unit_built_in or self._options.size is None:
            search = self._search(self._options.size)
            return search, search.find(is_last)
        found = self._estimator.fit(partial(self._attempt, is_last))
        if found is None:
            raise NothingFits
        return found

    def _attempt(self, is_last: bool, weight: int) -> Attempt[tuple[PartEnd, End]] | None:
        search = self._search(weight)
        try:
            end = search.find(is_last)
        except NothingFits:
            return None
        return Attempt((search, end), self.text_to(end.content), self._used(end.content))

    def _search(self, size: int | None) -> PartEnd:
        """Return the search for this size. It is kept, to resume when more input comes."""
        if (search := self._searches.get(size)) is None:
            room = partial(self._room, size or 0)
            search = PartEnd(self._draft, self._options, self.start.cut, size, room, self._reach)
            self._searches[size] = search
        return search

    def text_to(self, cut: Cut) -> str:
        """Return the content of the part in hand, as far as the cut."""
        key = cut.position, cut.node
        if key not in self._written:
            self._written[key] = self._part().write(Span(self._start_with_lead, cut))
        return self._written[key]

    def _part(self) -> Trials:
        self._trials = self._trials or self._writer_from(self._start_with_lead)
        return self._trials

    def _reach(self, length: int, stop: int) -> Reach:
        position, reached, following = self._part().reach(length, stop)
        return position, reached, following if self._options.counts_markup else None

    def _room(self, size: int, cut: Cut, start: Cut | None = None) -> int:
        """Return what is left of `size` at a cut, in this part or in one from another `start`."""
        if start is None:
            return size - self._used(cut)
        return size - self._quick_measure(self._write(Span(Start(start), cut)))

    def _used(self, cut: Cut) -> int:
        key = cut.position, cut.node
        if (used := self._sizes.get(key)) is None:
            used = self._sizes[key] = self._quick_measure(self.text_to(cut))
        return used

    def _widest(self, search: PartEnd, end: End, block_end: Cut | None) -> Cut:
        """Return the part's end, with as much after its last content as the budgets allow."""
        size = self._options.size
        for cut in (block_end, end.widest) if block_end else (end.widest,):
            if cut is end.content:
                break
            if size and self._writes_nothing_more(cut, end.content):
                self._written[cut.position, cut.node] = self.text_to(end.content)
            fits = size is None or self._estimator.size_of(self.text_to(cut)) <= size
            if fits and search.allowance.is_within_chars(cut, end.content):
                return cut
        return end.content

    def _writes_nothing_more(self, cut: Cut, content: Cut) -> bool:
        """Return whether both cuts give the same output, because no piece lies between them."""
        index_from = self._draft.index_from
        return not self._options.measures_source and (
            index_from(cut.position) == index_from(content.position)
        )

    # The start of the next

    def _next_start_with_lead(self, part: Span, start: Start, end: End) -> Start:
        options = self._options
        if not (self._repeats or options.overlap):
            return start
        if self._repeats:
            self._repeats.copy_from(part)
        following = self._with_repeats(start)
        first = self._first_content(start.cut.position)
        has_dropped_repeats = (
            self._repeats and first and len(following.repeats) < len(self._repeats.before(first))
        )
        opens_section = first and (first.setting.heading or first.setting.is_title)
        if not options.overlap or end.is_forced or has_dropped_repeats or opens_section:
            return following
        from .overlap import with_overlap

        repeated = self._repeats_size if following.repeats else 0

        def room(moved: Start) -> int:
            used, half = self._lead_size(moved.with_repeats(()), part.end), (options.size or 0) // 2
            left = min(options.overlap, half) - used
            if left < 0 or not moved.repeats:
                return left
            if repeated + used + _LONGEST_JOINT <= half:
                return left
            return min(left, half - self._lead_size(moved, part.end))

        return with_overlap(self._draft, options, part, following, room)

    def _with_repeats(self, start: Start) -> Start:
        """Repeats may take at most half of `size`. The outermost headings are dropped first."""
        first, size = self._first_content(start.cut.position), self._options.size
        repeats = self._repeats.before(first) if self._repeats and first else []
        while repeats:
            repeating = start.with_repeats(tuple(repeats))
            self._repeats_size = self._lead_size(repeating, start.cut) if size else 0
            if 2 * self._repeats_size <= (size or 0):
                return repeating
            del repeats[0]
        return start

    def _lead_size(self, start: Start, end: Cut) -> int:
        return self._estimator.size_of(self._write(Span(start, end)))

    def _first_content(self, position: int) -> Piece | None:
        return first_content(self._draft, self._draft.index_from(position))

    # Where nothing fits

    def _make_room(self) -> None:
        """Give up, in turn: repeats and overlap, what precedes the content, and the markup."""
        start = self.start
        if self._start_with_lead is not start:
            self._begin(start, start)
        elif later := start_at_content(self._draft, start):
            self._begin(later, later)
        elif not (self._options.measures_source or start.is_bare):
            bare = start.copy()
            bare.is_bare = True
            self._begin(bare, bare)
        else:
            raise self._size_error()

    def _size_error(self) -> LimitError:
        draft, options, cut = self._draft, self._options, self.start.cut
        offset = draft.document.offset(draft.splice.start_after(cut.position))
        message = f"what is at offset {offset} cannot fit in size={options.size}, with its tags"
        first = self._first_content(cut.position)
        nodes = [first.element] if isinstance(first, Textless) else []
        nodes += cut.open_elements() if options.measures_source else ()
        if nodes and options.measures_source:
            node = max(nodes, key=lambda node: node.end - node.start)
            markup = draft.start_tag(node)
            if isinstance(first, Textless) and node is first.element:
                markup = draft.source(node.start, draft.end_of(first).position)
            message += (
                f": the longest is <{node.name[:40]}> at offset {draft.document.offset(node.start)}"
                f", which measures {options.measure(markup)}; raise size, or remove it with drop"
            )
        return LimitError(message, "size", offset)
