"""A quick search for the marker, before anything is parsed.

A marker overrides the budgets, so without this a post that has none would be parsed to its end.
"""

from __future__ import annotations

from ..._engine.reader import Consumer
from ..._input.buffer import Buffer
from ..options import MARKER_RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..._input.document import Document
    from ..options import Options
    from ..plan import Plan

_LONGEST_OPENING = 64
_STEP = 10_000


class MarkerSearch(Consumer):
    """Holds the input back until a marker may have come or is ruled out, then starts the parse."""

    def __init__(
        self, plan: Plan, document: Document, start: Callable[[Options, Document], Consumer]
    ) -> None:
        self._plan = plan
        self._document = document
        self._start = start
        self._parse: Consumer | None = None
        self._held = Buffer()
        self._tail = ""  # The end of the input, if the next view could make a marker of it.

    def feed(self, view: str) -> None:
        if self._parse is not None:
            self._parse.feed(view)
            return
        self._held.add(view)
        text = self._tail + view
        found = self._plan.find_marker(text)
        self._tail = found[0] if found else ""
        if found and (found.end() < len(text) or len(found[0]) > _LONGEST_OPENING):
            self._start_parse(self._plan)
        elif self._document.offset(self._held.end) >= MARKER_RANGE:
            self._start_parse(self._plan)  # Only a parse can tell how much further to look.

    def close(self) -> None:
        plan = self._plan if self._tail else self._plan.unmarked
        (self._parse or self._start_parse(plan)).close()

    def _start_parse(self, plan: Plan) -> Consumer:
        self._parse = self._start(plan.options, self._document)
        for view in self._held.drain(_STEP):
            self._parse.feed(view)
        return self._parse
