"""Brings a document to a recorder. Main content takes a first pass over the page to find it."""

from __future__ import annotations

from functools import partial

from .._base.errors import Stop
from .._base.limits import MIB
from .._engine.reader import Consumer, Pass, Reader
from .._input.buffer import Buffer
from .._input.document import HTML
from .._input.source import as_chunk, chunks_of
from .select.recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._article.main_content import MainContent
    from .._base.limits import Limits
    from .._engine.events import Listener
    from .._input.document import Document
    from .._input.source import Source
    from .options import Options
    from .shortcuts.plan import Plan

STEP = 10_000  # The pieces of so much input take under 2 MB, however small they are.
_LONG_STEP = 1 << 16


class DraftReader(Reader):
    """A reader that leaves a draft in `_recorder`."""

    _recorder: Recorder | None = None
    _initial_dialect = HTML
    _looks_ahead = False
    _shares_pass = False  # Handlers hear the same events, and must hear them as the input comes.

    def __init__(self, plan: Plan, encoding: str | None, limits: Limits) -> None:
        self._plan = plan
        Reader.__init__(self, encoding, limits)

    def _new_consumer(self, document: Document) -> Consumer:
        self._recorder = None
        options = self._plan.options
        if options.main_content:
            return _MainContentSearch(
                options,
                document,
                self._first_pass,
                partial(self._recording_pass, options, document),
                self._run_second_pass,
            )
        # With `within`, the end of its match may settle the result before any marker is reached.
        if options.yields_to_marker and not (self._shares_pass or options.within):
            from .shortcuts.marker import MarkerSearch

            return MarkerSearch(self._plan, document, self._recording_pass)
        return self._recording_pass(options, document)

    def _recording_pass(
        self, options: Options, document: Document, main: MainContent | None = None
    ) -> Consumer:
        listener = self._listener(options, document, main)
        return Pass(listener, document) if main else self._first_pass(listener, document)

    def _first_pass(self, listener: Listener, document: Document) -> Consumer:
        return Pass(listener, document, self._scan_into)

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        looks_ahead = self._looks_ahead or bool(options.read_more)
        self._recorder = Recorder(options, document, looks_ahead, main)
        return self._recorder

    def _run_second_pass(self, steps: Iterator[None]) -> None:
        for _ in steps:
            pass


class WholeReader(DraftReader):
    def read(self, source: Source) -> Recorder:
        self._read_source(source)
        assert self._recorder is not None
        return self._recorder


class StepReader(DraftReader):
    """Pauses after each step of input, so that the caller can take what is ready and free it."""

    _second_pass: Iterator[None] = iter(())

    def steps(self, source: Source) -> Iterator[tuple[Recorder, bool]]:
        """After each step, yield the recorder, and whether that was the last step."""
        is_whole = isinstance(source, str | bytes)
        step = MIB if self._plan.options.main_content else _LONG_STEP // 2 if is_whole else STEP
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
                if self._recorder is not None:
                    yield self._recorder, False
        finally:
            chunks.close()
        self.close()
        assert self._recorder is not None
        try:
            for _ in self._second_pass:
                yield self._recorder, False
        except Stop:
            pass
        yield self._recorder, True

    def _run_second_pass(self, steps: Iterator[None]) -> None:
        self._second_pass = steps


class _MainContentSearch(Consumer):
    """Holds a whole page while its main content is found, and then reads it again."""

    def __init__(
        self,
        options: Options,
        document: Document,
        first_pass: Callable[[Listener, Document], Consumer],
        second_pass: Callable[[MainContent], Consumer],
        run_second_pass: Callable[[Iterator[None]], None],
    ) -> None:
        from .._article.main_content import MainContentFinder

        self._document = document
        self._options = options
        self._new_second_pass = second_pass
        self._run_second_pass = run_second_pass
        self._finder = MainContentFinder(document)
        self._first = first_pass(self._finder, document)
        self._held = Buffer()

    def feed(self, view: str) -> None:
        if self._held.end < self._finder.end:  # Handlers may read on after the finder has stopped.
            self._held.add(view)
        try:
            self._first.feed(view)
        except Stop:
            self._start_second_pass()
            raise
        self._document.check_held(0, min(self._held.end, self._finder.end))

    def close(self) -> None:
        try:
            self._first.close()
        except Stop:
            self._start_second_pass()
            raise
        self._start_second_pass()

    def _start_second_pass(self) -> None:
        options, page = self._options, self._held
        main = self._finder.result(options.prose or options.skips_messages)
        page.truncate(min(page.end, self._finder.end))
        self._document.check_held(0, page.end)
        second = self._new_second_pass(main)
        del self._first, self._finder
        if not (options.marker or options.base_url or options.selectors.needs_relatives):
            self._held = _blank_out_the_rest(page, main)
        self._run_second_pass(self._steps(second))

    def _steps(self, second: Consumer) -> Iterator[None]:
        for view in self._held.drain(_LONG_STEP):
            second.feed(view)
            yield
        second.close()


def _blank_out_the_rest(page: Buffer, main: MainContent) -> Buffer:
    """Spaces keep every position, and are read far faster than the markup that they replace."""
    blanked = Buffer()
    for start, end in main.needed(page):
        blanked.add(" " * (start - blanked.end))
        for index in range(start, end, _LONG_STEP):
            blanked.add(page.read(index, min(index + _LONG_STEP, end)))
            page.forget(index)
    return blanked
