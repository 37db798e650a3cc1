"""`outline`: a document's headings, and the stretch of each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._cues.sections import Extent
from ..._engine.events import Listener
from ..._input.document import Document
from ..draft.landmarks import Landmark
from ..needs import SHOWN_SETTINGS, Needs
from ..options import Options
from ..plan import plan_of_call
from ..reading import StepReader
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
