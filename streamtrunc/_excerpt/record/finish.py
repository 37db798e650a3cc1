"""Decides when the recording is finished, and when reading can stop."""

from __future__ import annotations

from ..._base.errors import Stop
from ..._engine.events import OPEN
from ..options import MARKER_RANGE
from .meter import Meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.pieces import Cut
    from ..options import Options
    from .blocks import Blocks
    from .pen import Pen


class Finish:
    """Sets the draft's `end` or `excess`, and raises `Stop` when nothing is left to learn.

    Between `is_recording` and `is_finished` lies *overtime*: a limit has been reached, but a marker
    may still override it, or the draft is held.
    """

    _blocks: Blocks | None = None
    has_met_marker = False
    _last_marker_end = OPEN  # A marker that ends after this position comes too late.

    def __init__(self, pen: Pen, looks_ahead: bool) -> None:
        self._pen = pen
        self._draft = pen.draft
        self._looks_ahead = looks_ahead
        self.meter: Meter | None = None
        self.awaits_marker = False
        self.is_recording = True
        self.is_finished = False  # Reading may still go on, to learn whether anything follows.

    def begin(self, options: Options, blocks: Blocks | None) -> None:
        self._blocks = blocks
        self.awaits_marker = bool(options.marker)
        if options.has_budget and not options.needs.in_parts:
            self.meter = Meter(options, self._pen)

    def awaits_marker_at(self, end: int) -> bool:
        return self.awaits_marker and end <= self._last_marker_end

    def scanned(self, position: int) -> None:
        self.awaits_marker = self.awaits_marker_at(position + 1)
        self.check_overtime(position)

    def check_budgets(self, position: int) -> None:
        """Call this after displayed content has been added at `position`."""
        meter, draft, blocks = self.meter, self._draft, self._blocks
        may_be_retracted = blocks and blocks.block and blocks.block.is_tentative
        if meter is None or not self.is_recording or may_be_retracted:
            return
        draft.excess = meter.index_past_text_budget()
        if draft.excess is None and (excess := meter.index_past_size()) is not None:
            draft.excess, self.awaits_marker = excess, False  # Not even a marker overrides `size`.
        if draft.excess is not None:
            if self.awaits_marker:
                self._await_marker_after(self._position_of(draft.excess))
            self._reach_limit(position)

    def end_after_blocks(self, cut: Cut, position: int) -> None:
        if self.is_recording:
            self._draft.end = cut
            self._await_marker_after(cut.position)
        self._reach_limit(position)

    def end_at_marker(self, cut: Cut, position: int) -> None:
        self._draft.end, self._draft.excess, self.awaits_marker = cut, None, False
        self.has_met_marker = True
        self._finish(position)

    def check_overtime(self, position: int) -> None:
        """Call this when the marker has been ruled out, or a hold may have been released."""
        if not (self.is_recording or self.is_finished):
            self._reach_limit(position)

    def stop_if_known(self) -> None:
        if self.is_finished and (not self._looks_ahead or self._draft.is_truncated()):
            raise Stop

    def _await_marker_after(self, position: int) -> None:
        self._last_marker_end = position + MARKER_RANGE // self._draft.document.codec.width

    def _reach_limit(self, position: int) -> None:
        if self.awaits_marker or self._draft.holds:
            self.is_recording = False
        else:
            self._finish(position)

    def _finish(self, position: int) -> None:
        if self._draft.excess is not None:
            position = max(position, self._source_needed(self._draft.excess))
        self._pen.switch(position, False)
        self.is_recording, self.is_finished = False, True
        if self._blocks:
            self._blocks.block = None
        self.stop_if_known()

    def _source_needed(self, length: int) -> int:
        """Return a position up to which the source must be kept, for a cut within `length`."""
        draft = self._draft
        # The exact place costs time, and matters only if the rest would count against `max_held`.
        if draft.latest_end <= draft.document.limits.max_held or length >= draft.text.end:
            return draft.latest_end
        return self._position_of(length)

    def _position_of(self, length: int) -> int:
        draft = self._draft
        piece = draft.pieces[draft.split_phrase_at(length + 1)]
        return piece.cut_at(max(length, piece.offset), draft.document).position
