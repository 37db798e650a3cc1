"""How a document gets to a cutter, where something may have to be learnt about it first."""

from __future__ import annotations

from .._base.errors import Stop
from .._base.limits import DEFAULT_LIMITS, MIB
from .._engine.reader import Consumer, Pass, Reader
from .._input.buffer import Buffer
from .._input.source import as_chunk, chunks_of
from .cut import NOWHERE
from .cutter import Cutter
from .ending import Ending, find_ending, render
from .opening import plain_opening
from .options import MARKER_RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._article.main_content import MainContent
    from .._base.limits import Limits
    from .._engine.events import Listener
    from .._input.document import Document
    from .._input.source import Source
    from .opening import Found
    from .options import Options

STEP = 10_000  # The pieces of so much input take under 2 MB, however small they are.
_LONG_STEP = 1 << 16
_LONGEST_OPENING = 64


def finish(cutter: Cutter, options: Options) -> tuple[str, Ending]:
    """An excerpt's markup, and its ending."""
    if options.size is None:
        ending = find_ending(cutter, options)
        return render(cutter, ending, options), ending
    from .size import fitted_ending

    fitted = fitted_ending(cutter, options, options.size)
    if fitted is None:
        return "", Ending(NOWHERE, cutter.excess is not None or bool(cutter.draft.pieces))
    return render(cutter, fitted, options), fitted


class CutReader(Reader):
    """Gives a document to `_cutter`, unless its `_opening` is found to be plain."""

    _cutter: Cutter | None = None
    _opening: Found | None = None
    _looks_ahead = False
    _tries_plain = True
    _is_alone = True  # In its pass.

    def __init__(self, options: Options, encoding: str | None, limits: Limits) -> None:
        self._options = options
        Reader.__init__(self, encoding, limits)

    def _new_consumer(self, document: Document) -> Consumer:
        self._cutter = self._opening = None
        options = self._options
        if options.main_content:
            return _MainContentSearch(
                options,
                document,
                self._first_pass,
                lambda main: self._listener(options, document, main),
                self._take_steps,
            )
        # The end of a `within` match may settle the result, and only parsing finds that.
        if options.yields_to_marker and self._is_alone and not options.within:
            return _MarkerSearch(options, document, self._consumer)
        return self._consumer(options, document)

    def _consumer(self, options: Options, document: Document) -> Consumer:
        if (
            options.may_be_plain
            and self._tries_plain
            and self._is_alone
            and document.limits is DEFAULT_LIMITS
        ):
            return _PlainOrParsed(options, document, self._is_plain, self._parse)
        return self._parse(options, document)

    def _is_plain(self, view: str, options: Options, document: Document) -> bool:
        self._opening = plain_opening(view, options, document, self._looks_ahead)
        return self._opening is not None

    def _parse(self, options: Options, document: Document) -> Consumer:
        return self._first_pass(self._listener(options, document, None), document)

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        self._cutter = Cutter(options, document, self._looks_ahead or bool(options.read_more), main)
        return self._cutter

    def _first_pass(self, listener: Listener, document: Document) -> Consumer:
        return Pass(listener, document, self._scan_into)

    def _take_steps(self, steps: Iterator[None]) -> None:
        for _ in steps:
            pass


class FunctionReader(CutReader):
    """Reads a source for a function."""

    _steps: Iterator[None] | None = None  # Set where the caller wants to pause between them.

    def excerpt(self, source: Source, tries_plain: bool) -> str:
        self._tries_plain = tries_plain
        self._read_source(source)
        if self._opening is not None:
            return self._opening[0]
        assert self._cutter is not None
        return finish(self._cutter, self._options)[0]

    def read_in_steps(self, source: Source) -> Iterator[tuple[Cutter, bool]]:
        """Pauses after each step, so that what is ready can be taken, and tells the last one."""
        self._steps = iter(())
        is_whole = isinstance(source, str | bytes)
        step = MIB if self._options.main_content else _LONG_STEP // 2 if is_whole else STEP
        chunks = chunks_of(source)
        try:
            for piece in (
                chunk[start : start + step]
                for chunk in map(as_chunk, chunks)
                for start in range(0, len(chunk) or 1, step)
            ):
                self.feed(piece)
                if self.done or (is_whole and len(piece) < step):
                    break
                if self._cutter is not None:
                    yield self._cutter, False
        finally:
            chunks.close()
        self.close()
        assert self._cutter is not None
        try:
            for _ in self._steps:
                yield self._cutter, False
        except Stop:
            pass
        yield self._cutter, True

    def _take_steps(self, steps: Iterator[None]) -> None:
        if self._steps is None:
            super()._take_steps(steps)
        else:
            self._steps = steps


class _PlainOrParsed(Consumer):
    def __init__(
        self,
        options: Options,
        document: Document,
        is_plain: Callable[[str, Options, Document], bool],
        parse: Callable[[Options, Document], Consumer],
    ) -> None:
        self._options = options
        self._document = document
        self._is_plain = is_plain
        self._parse = parse
        self._parsing: Consumer | None = None

    def feed(self, view: str) -> None:
        if self._parsing is None:
            if self._is_plain(view, self._options, self._document):
                raise Stop
            self._parsing = self._parse(self._options, self._document)
        self._parsing.feed(view)

    def close(self) -> None:
        (self._parsing or self._parse(self._options, self._document)).close()


class _MarkerSearch(Consumer):
    """Holds the input back while a quick search shows that the marker has not come.

    A budget yields to the marker, so without this a post that has none would be parsed to its end.
    """

    def __init__(
        self, options: Options, document: Document, start: Callable[[Options, Document], Consumer]
    ) -> None:
        self._options = options
        self._document = document
        self._start = start
        self._then: Consumer | None = None
        self._held = Buffer()
        self._tail = ""

    def feed(self, view: str) -> None:
        if self._then is not None:
            self._then.feed(view)
            return
        self._held.add(view)
        text = self._tail + view
        found = self._options.marker_search(text)
        self._tail = found[0] if found else ""
        if found and (found.end() < len(text) or len(found[0]) > _LONGEST_OPENING):
            self._release(self._options)
        elif self._document.offset(self._held.end) >= MARKER_RANGE:
            self._release(self._options.unmarked)

    def close(self) -> None:
        options = self._options if self._tail else self._options.unmarked
        (self._then or self._release(options)).close()

    def _release(self, options: Options) -> Consumer:
        self._then = self._start(options, self._document)
        for view in _replayed(self._held, STEP):
            self._then.feed(view)
        return self._then


def _replayed(held: Buffer, step: int) -> Iterator[str]:
    for start in range(0, held.end, step):
        yield held.read(start, min(start + step, held.end))
        held.forget(start)


class _MainContentSearch(Consumer):
    """Holds a whole page while its main content is found, and then reads it again."""

    def __init__(
        self,
        options: Options,
        document: Document,
        first_pass: Callable[[Listener, Document], Consumer],
        listen: Callable[[MainContent], Listener],
        take_steps: Callable[[Iterator[None]], None],
    ) -> None:
        from .._article.main_content import MainContentFinder

        self._document = document
        self._options = options
        self._listen = listen
        self._take_steps = take_steps
        self._finder = MainContentFinder(document)
        self._first = first_pass(self._finder, document)
        self._held = Buffer()

    def feed(self, view: str) -> None:
        if self._held.end < self._finder.end:  # Handlers may read on.
            self._held.add(view)
        try:
            self._first.feed(view)
        except Stop:
            self._cut()
            raise
        self._document.check_held(0, min(self._held.end, self._finder.end))

    def close(self) -> None:
        try:
            self._first.close()
        except Stop:
            self._cut()
            raise
        self._cut()

    def _cut(self) -> None:
        options, page = self._options, self._held
        main = self._finder.result(options.prose or options.skips_messages)
        page.truncate(min(page.end, self._finder.end))
        self._document.check_held(0, page.end)
        second = Pass(self._listen(main), self._document)
        del self._first, self._finder
        if not (options.marker or options.base_url or options.selectors.needs_relatives):
            # Spaces keep every position, and are read far faster than the markup they stand for.
            self._held = Buffer()
            for start, end in main.needed(page):
                self._held.add(" " * (start - self._held.end))
                for index in range(start, end, _LONG_STEP):
                    self._held.add(page.read(index, min(index + _LONG_STEP, end)))
                    page.forget(index)
        self._take_steps(self._read_again(second))

    def _read_again(self, second: Consumer) -> Iterator[None]:
        for view in _replayed(self._held, _LONG_STEP):
            second.feed(view)
            yield
        second.close()
