"""How a document gets to a cutter, where something may have to be learnt about it first."""

from __future__ import annotations

import re

from .._engine.reader import Consumer, Pass, Reader
from .._input.buffer import Buffer
from .._input.source import as_chunk, chunks_of
from .cut import NOWHERE
from .cutter import MARKER_RANGE, Cutter
from .ending import Ending, find_ending, render

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._article.main_content import MainContent
    from .._base.limits import Limits
    from .._engine.events import Listener
    from .._input.document import Document
    from .._input.source import Source
    from .options import Options

STEP = 1 << 12


def cutting(
    options: Options,
    document: Document,
    listen: Callable[[Document, MainContent | None], tuple[Listener, Cutter]],
    first_pass: Callable[[Listener], Consumer],
    may_wait: bool = True,
) -> Consumer:
    """`listen` makes a cutter, and the listener that it is or is part of."""
    if options.main_content:
        return _MainContentSearch(document, first_pass, listen)
    listener, cutter = listen(document, None)
    # The end of a `within` match may settle the result, and only parsing finds that.
    if options.yields_to_marker and may_wait and not options.within:
        return _MarkerSearch(first_pass(listener), cutter, options.marker or "", document)
    return first_pass(listener)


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
    """Runs a cutter for a function. `cutter` is None until it has had some of the document."""

    cutter: Cutter | None = None

    def __init__(self, options: Options, encoding: str | None, limits: Limits) -> None:
        self._options = options
        Reader.__init__(self, encoding, limits)

    def read(self, source: Source) -> Cutter:
        self._read_source(source)
        assert self.cutter is not None
        return self.cutter

    def read_in_steps(self, source: Source, step: int) -> Iterator[Cutter]:
        """Pauses after each step, so that what is ready can be taken. At the last it is `done`."""
        chunks = chunks_of(source)
        try:
            for chunk in map(as_chunk, chunks):
                for start in range(0, len(chunk) or 1, step):
                    self.feed(chunk[start : start + step])
                    if self.cutter is not None:
                        yield self.cutter
                    if self.done:
                        return
        finally:
            chunks.close()
        self.close()
        assert self.cutter is not None
        yield self.cutter

    def _listen(self, document: Document, main: MainContent | None) -> tuple[Listener, Cutter]:
        cutter = self.cutter = Cutter(self._options, document, bool(self._options.read_more), main)
        return cutter, cutter

    def _new_consumer(self, document: Document) -> Consumer:
        return cutting(
            self._options,
            document,
            self._listen,
            lambda each: Pass(each, document, self._scan_into),
        )


class _MarkerSearch(Consumer):
    """Holds the input back while a quick search shows that the marker has not come.

    A budget yields to the marker, so without this a post that has none would be parsed to its end.
    """

    def __init__(self, then: Consumer, cutter: Cutter, marker: str, document: Document) -> None:
        self._then = then
        self._cutter = cutter
        self._document = document
        # The start of any kind of comment, and then the marker's first letter or the end so far.
        first = re.escape(marker[:1])
        self._search = re.compile(
            rf"<(?:!-{{0,2}}|/(?![a-zA-Z])|(?=\?)|\Z)\s*(?:(?i:{first})|[^\0-\x7f]|(\Z))"
        ).search
        self._views: list[str] | None = []
        self._length = 0
        self._tail = ""

    def feed(self, view: str) -> None:
        if self._views is None:
            self._then.feed(view)
            return
        self._views.append(view)
        self._length += len(view)
        found = self._search(self._tail + view)
        self._tail = found[0][:5] if found else ""
        if found and found[1] is None:
            self._release()
        elif self._document.offset(self._length) >= MARKER_RANGE:
            self._cutter.rule_out_marker(0)
            self._release()

    def close(self) -> None:
        if self._views is not None:
            if not self._tail:
                self._cutter.rule_out_marker(0)
            self._release()
        self._then.close()

    def _release(self) -> None:
        views, self._views = self._views or [], None
        for view in views:
            self._then.feed(view)


class _MainContentSearch(Consumer):
    """Holds a whole page while its main content is found, and then reads it again."""

    def __init__(
        self,
        document: Document,
        first_pass: Callable[[Listener], Consumer],
        listen: Callable[[Document, MainContent | None], tuple[Listener, Cutter]],
    ) -> None:
        from .._article.main_content import MainContentFinder

        self._document = document
        self._listen = listen
        self._finder = MainContentFinder(document)
        self._first = first_pass(self._finder)
        self._held = Buffer()

    def feed(self, view: str) -> None:
        self._held.add(view)
        self._document.check_held(0, self._held.end)
        self._first.feed(view)

    def close(self) -> None:
        self._first.close()
        second = Pass(self._listen(self._document, self._finder.result())[0], self._document)
        del self._first, self._finder
        for start in range(0, self._held.end, 4 * STEP):
            second.feed(self._held.read(start, min(start + 4 * STEP, self._held.end)))
            self._held.forget(start)
        second.close()
