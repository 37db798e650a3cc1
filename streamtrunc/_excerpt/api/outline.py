"""`outline`: a document's headings, and the stretch of each."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from ..._base.errors import LimitError, Stop
from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._cues.sections import Extent
from ..._engine.events import Listener
from ..._engine.reader import Pass
from ..._input.document import Document
from ..draft.landmarks import Landmark
from ..needs import SHOWN_SETTINGS, Needs
from ..options import Options
from ..plan import plan_for, plan_of_call
from ..reading import STEP, StepReader
from ..record.recorder import Recorder
from ..record.stretch_finder import StretchFinder
from .results import Section

if TYPE_CHECKING:
    from ..._article.main_content import MainContent
    from ..._input.source import Source

_HEADINGS = Needs(pieces=True, settings=SHOWN_SETTINGS, media=True, idioms=True, landmarks=True)
_OVERHEAD = 64  # What each heading counts towards `max_held`, beside its tag and its text.


def outline(
    source: Source,
    *,
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> list[Section]:
    """Return the displayed headings, in their order. The options are those of `excerpt`.

    A section's `start` and `end` can be given to any function that takes those options.
    """
    reader = _OutlineReader(plan_of_call(_HEADINGS, locals()), encoding, limits)
    found: list[tuple[Landmark, Extent]] = []
    held = 0
    for recorder, _ in reader.steps(source):
        draft = recorder.draft
        for heading in draft.headings.known:
            extent = reader.extents.pop(heading.node.start, None)
            is_inside = heading.node.start >= draft.first_cut.position
            if extent and is_inside and not recorder.awaits_stretch:
                found.append((heading, extent))
                held += heading.node.end - heading.node.start + len(heading.text) + _OVERHEAD
                draft.refuse_bad_bytes(heading.text)
        if held > limits.max_held:
            raise draft.document.exceeded("max_held", draft.latest_end)
        draft.forget_settled()
    offset, last = draft.document.offset, reader.target.end
    return [
        Section(x.level, heading.text, heading.id, offset(x.node.start), offset(min(x.end, last)))
        for heading, x in found
    ]


class _OutlineReader(StepReader):
    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        self.extents: dict[int, Extent] = {}
        self._recorder = Recorder(options, document, False, main)
        self.target = StretchFinder(self._recorder, options, self.extents)
        return self.target


class HeadingReader:
    """Reads the headings of a document that another pass is reading too."""

    def __init__(self, document: Document) -> None:
        self._recorder = Recorder(plan_for(_HEADINGS).options, document, False)
        self._pass: Pass | None = Pass(self._recorder, document)

    def feed(self, view: str) -> list[Landmark]:
        """Return the headings that are final. The last one may yet get the id of an anchor."""
        draft, found = self._recorder.draft, []
        for start in range(0, len(view), STEP):
            try:
                if self._pass:
                    self._pass.feed(view[start : start + STEP])
            except (Stop, LimitError):  # The other pass meets the same limit, and reports it.
                self._pass = None
            found += draft.headings.known[:-1]
            draft.forget_settled()
        return found

    def close(self) -> list[Landmark]:
        with suppress(Stop):
            if self._pass:
                self._pass.close()
        return self._recorder.draft.headings.known
