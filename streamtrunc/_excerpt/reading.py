"""Brings a document to a recorder.

Most documents take one *pass*, in which the recorder hears the engine's events. Main content takes
two: the first finds it while the page is held, and the recorder hears the second.
"""

from __future__ import annotations

from .._base.errors import LimitError, Stop
from .._base.limits import MIB
from .._engine.reader import Consumer, Pass, Reader
from .._input.document import HTML
from .._input.source import as_chunk, chunks_of
from .record.recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._article.held_page import HeldPage
    from .._article.main_content import MainContent
    from .._base.limits import Limits
    from .._chain.pipeline import Beside
    from .._chain.stages import HandlerSpec, Stage
    from .._engine.events import Listener
    from .._input.document import Document
    from .._input.source import Chunk, Source
    from .options import Options
    from .plan import Plan

STEP = 10_000  # The densest markup of this length makes under 2 MB of `Piece` objects.
_STEP_IN_MEMORY = 1 << 15  # For a document that its caller holds anyway.


def listener_for(recorder: Recorder, options: Options) -> Listener:
    """Return the recorder, or what lets it hear only the stretch that the options name."""
    if options.section:
        from .record.stretch_finder import StretchFinder

        return StretchFinder(recorder, options, None)
    if options.has_stretch:
        from .record.stretch import Stretch

        return Stretch(recorder, options)
    return recorder


class DraftReader(Reader):
    """A reader that leaves a draft in `_recorder`. A subclass may change who hears each pass."""

    _recorder: Recorder | None = None
    _page: HeldPage | None = None  # It is set from the first pass until the second.
    _initial_dialect = HTML
    _looks_ahead = False
    _stage: Stage | None = None  # Handlers that hear the first pass too, as the input comes.
    _beside: Beside

    def __init__(self, plan: Plan, encoding: str | None, limits: Limits) -> None:
        self._plan = plan
        Reader.__init__(self, encoding, limits)

    def _share_pass_with(self, handlers: Iterable[HandlerSpec]) -> None:
        if handlers:
            from .._chain.stages import readers_stage

            self._stage = readers_stage(handlers)

    def _metadata(self) -> dict[str, list[str]]:
        """End the document for the handlers, and return what they have added."""
        return self._beside.conclude() if self._stage else {}

    def _new_consumer(self, document: Document) -> Consumer:
        self._recorder = self._page = None
        options = self._plan.options
        if options.main_content:
            from .._article.held_page import HeldPage
            from .._article.main_content import MainContentFinder

            finder = MainContentFinder(document)
            self._page = HeldPage(document, finder, self._first_pass(finder, document))
            return self._page
        # With `within`, the end of its match may settle the result before any marker is reached.
        if options.yields_to_marker and not (self._stage or options.within):
            from .shortcuts.marker import MarkerSearch

            return MarkerSearch(self._plan, document, self._recording_pass)
        return self._recording_pass(options, document)

    def _first_pass(self, listener: Listener, document: Document) -> Consumer:
        if self._stage is None:
            return Pass(listener, document, self._scan_into)
        from .._chain.pipeline import Beside

        self._beside = Beside(listener, self._stage, document, self._scan_into)
        return self._beside

    def _recording_pass(
        self, options: Options, document: Document, main: MainContent | None = None
    ) -> Consumer:
        listener = self._listener(options, document, main)
        return Pass(listener, document) if main else self._first_pass(listener, document)

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        looks_ahead = self._looks_ahead or bool(options.read_more)
        self._recorder = Recorder(options, document, looks_ahead, main)
        return listener_for(self._recorder, options)

    def _second_pass(self) -> Iterator[None]:
        """Record the main content, if a page is held. This pauses after each slice of the page."""
        page, self._page, options = self._page, None, self._plan.options
        if page is None:
            return
        main = page.main_content(with_names=options.prose or options.skips_messages)
        second = self._recording_pass(options, page.document, main)
        needs_rest = options.marker or options.base_url or options.selectors.needs_relatives
        try:
            for view in page.views(None if needs_rest else main):
                second.feed(view)
                yield
            second.close()
        except Stop:
            pass

    def _finish_recording(self) -> Recorder:
        if self._page:
            for _ in self._second_pass():
                pass
        assert self._recorder is not None
        return self._recorder


class WholeReader(DraftReader):
    def read(self, source: Source) -> Recorder:
        self._read_source(source)
        return self._finish_recording()


class StepReader(DraftReader):
    """Pauses after each step of input, so that the caller can take what is ready and free it.

    Each of its generators yields the recorder, and whether that was the last step.
    """

    def __init__(
        self,
        plan: Plan,
        encoding: str | None,
        limits: Limits,
        looks_ahead: bool = False,
        handlers: Iterable[HandlerSpec] = (),
    ) -> None:
        super().__init__(plan, encoding, limits)
        self._looks_ahead = looks_ahead
        self._share_pass_with(handlers)

    def metadata(self) -> dict[str, list[str]]:
        return self._metadata()

    def steps(self, source: Source) -> Iterator[tuple[Recorder, bool]]:
        """Read a whole source."""
        if isinstance(source, str | bytes):
            yield from self.steps_in(source, is_all=True)
        else:
            chunks = chunks_of(source)
            try:
                for chunk in chunks:
                    yield from self.steps_in(chunk)
                    if self.done:
                        break
            finally:
                chunks.close()
        yield from self.last_steps()

    def steps_in(self, chunk: Chunk, is_all: bool = False) -> Iterator[tuple[Recorder, bool]]:
        """Read one chunk, or as much of it as is needed."""
        data = as_chunk(chunk)
        step = MIB if self._plan.options.main_content else _STEP_IN_MEMORY if is_all else STEP
        for start in range(0, len(data) or 1, step):
            try:
                self.feed(data[start : start + step])
            except LimitError as error:
                # What came before the fault counts, as it would have in smaller chunks.
                recorder = self._recorder
                if recorder and error.limit != "max_held" and not recorder.awaits_stretch:
                    recorder.advance_source(recorder.draft.latest_end)
                    yield recorder, False
                raise
            if self.done or (is_all and start + step >= len(data)):
                return
            if self._recorder and not self._recorder.awaits_stretch:
                yield self._recorder, False

    def last_steps(self) -> Iterator[tuple[Recorder, bool]]:
        """End the input."""
        self.close()
        for _ in self._second_pass():
            if self._recorder and not self._recorder.awaits_stretch:
                yield self._recorder, False
        yield self._finish_recording(), True
