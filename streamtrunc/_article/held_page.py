"""Holds a whole page while its main content is found, so that it can be read again."""

from __future__ import annotations

from collections.abc import Iterator

from .._engine.reader import Consumer
from .._input.buffer import Buffer
from .._input.document import Document
from .main_content import MainContent, MainContentFinder

_SLICE = 1 << 16


class HeldPage(Consumer):
    """`first_pass` is the pass that the finder hears."""

    def __init__(self, document: Document, finder: MainContentFinder, first_pass: Consumer) -> None:
        self.document = document
        self._finder = finder
        self._first_pass = first_pass
        self._held = Buffer()

    def feed(self, view: str) -> None:
        if self._held.end < self._finder.end:  # Handlers may read on after the finder has stopped.
            self._held.add(view)
        self._first_pass.feed(view)
        self.document.check_held(0, min(self._held.end, self._finder.end))

    def close(self) -> None:
        self._first_pass.close()

    def main_content(self, with_names: bool) -> MainContent:
        """Call this once, after the first pass."""
        main = self._finder.result(with_names)
        self._held.truncate(min(self._held.end, self._finder.end))
        self.document.check_held(0, self._held.end)
        del self._first_pass, self._finder
        return main

    def views(self, only: MainContent | None) -> Iterator[str]:
        """Yield the page in slices, and forget it. All that `only` does not need is blanked."""
        page, self._held = self._held, Buffer()
        return (_blanked(page, only) if only else page).drain(_SLICE)


def _blanked(page: Buffer, main: MainContent) -> Buffer:
    """Spaces keep every position, and are read far faster than the markup that they replace."""
    blanked = Buffer()
    for start, end in main.needed(page):
        blanked.add(" " * (start - blanked.end))
        for index in range(start, end, _SLICE):
            blanked.add(page.read(index, min(index + _SLICE, end)))
            page.forget(index)
    return blanked
