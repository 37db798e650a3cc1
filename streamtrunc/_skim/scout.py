"""The scout, and the pass that hands over from it to the stack."""

from __future__ import annotations

from sys import getsizeof

from .._base.limits import MIB
from .._engine.events import Listener
from .._engine.reader import Pass
from .._engine.scanner import Scanner, Tokens
from .._input.document import Document
from .._syntax.grammar import (
    DATA,
    TEXT_KINDS,
    is_self_closing,
)
from .backlog import Backlog
from .watchlist import OPAQUE, OPAQUE_IN_SVG, Watchlist

# These start tags can give no element, or one of another name.
_UNRELIABLE = frozenset("html head body frame form select image".split())
# For backlogs, in bytes of memory.
_ROOM = MIB
_MOST_ROOM = 4 * MIB


class SkimListener(Listener):
    backlog: Backlog

    def skimmed(self, bits: int, name: str, attributes: str, start: int, end: int) -> bool:
        """A start tag has fitted direct steps. Return False to have the general pass take over.

        That pass reports every element from the beginning, the skimmed ones too.
        """
        raise NotImplementedError


class _NeedsStack(Exception):
    pass


class _Scout(Tokens):
    skips = True

    def __init__(self, listener: SkimListener, document: Document, watchlist: Watchlist) -> None:
        self._pattern = watchlist.skip
        self._listener = listener
        self._document = document
        self._watchlist = watchlist
        self._open_svgs = 0  # At most: other tags may have closed some.

    def skip(self, data: str, index: int, base: int) -> int:
        match_from = self._pattern.match
        while (match := match_from(data, index)) and match.lastindex:
            index = match.end()
            self.start_tag(match[1], match[2], base + match.start(1) - 1, base + index)
        return match.end() if match else index

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if name in OPAQUE or (self._open_svgs and name in OPAQUE_IN_SVG):
            raise _NeedsStack
        bits = 0
        for step, is_direct in self._watchlist.by_tag.get(name, self._watchlist.for_any_tag):
            if not step.tests or step.fits_attributes(attributes, self._document):
                if not is_direct or self._open_svgs or name in _UNRELIABLE or name == "svg":
                    raise _NeedsStack
                bits |= step.bit
        if bits:
            if not self._listener.skimmed(bits, name, attributes, start, end):
                raise _NeedsStack
        elif name == "svg" and not is_self_closing(attributes):
            self._open_svgs += 1
            self._pattern = self._watchlist.skip_in_svg
        return TEXT_KINDS.get(name, DATA)

    def end_tag(self, name: str, start: int, end: int) -> None:
        if name == "svg" and self._open_svgs:
            self._open_svgs -= 1
            if not self._open_svgs:
                self._pattern = self._watchlist.skip

    def allows_cdata(self) -> bool:
        if self._open_svgs:
            raise _NeedsStack
        return False


def fastest_pass(
    scanner: Scanner,
    listener: SkimListener,
    document: Document,
    watchlist: Watchlist | None,
    passes: int = 1,
) -> Pass:
    """`passes` says how many share the room for backlogs."""
    if watchlist is None:
        return Pass(scanner, listener, document)
    return _SkimmingPass(scanner, listener, document, watchlist, _ROOM // passes)


class _SkimmingPass(Pass):
    def __init__(
        self,
        scanner: Scanner,
        listener: SkimListener,
        document: Document,
        watchlist: Watchlist,
        room: int,
    ) -> None:
        super().__init__(scanner, listener, document)
        self._document = document
        self._skimmer: SkimListener | None = listener
        listener.backlog = Backlog(document)
        scanner._scan_into(_Scout(listener, document, watchlist), document)
        self._room = room
        self._size = self._tag_count = 0

    def feed(self, view: str) -> None:
        if self._skimmer is None:
            super().feed(view)
            return
        self.listener.fed(view)
        self._skimmer.backlog.views.append(view)
        try:
            if not self._has_room(view):
                raise _NeedsStack
            self.listener.scanned(self.scanner._scan_view(view))
        except _NeedsStack:
            self._take_over(self._skimmer)

    def close(self) -> None:
        if self._skimmer is not None:
            try:
                self.scanner._scan_view("", True)
                return
            except _NeedsStack:
                self._take_over(self._skimmer)
        super().close()

    def _has_room(self, view: str) -> bool:
        self._size += getsizeof(view)
        self._tag_count += view.count("<")
        # A caller who feeds a whole page at once can spare as much again.
        room = max(self._room, min(4 * self._document.chunk_length, _MOST_ROOM))
        # What is swallowed must not be past a limit. Tags open two levels each, at most.
        limits = self._document.limits
        return self._size <= min(room, limits.max_tag) and 2 * self._tag_count <= limits.max_depth

    def _take_over(self, skimmer: SkimListener) -> None:
        backlog, self._skimmer = skimmer.backlog, None
        del skimmer.backlog
        self.scanner._scan_into(self.structure, self._document)
        for view in backlog.views:
            position = self.scanner._scan_view(view)
        self.structure.scanned(position)
