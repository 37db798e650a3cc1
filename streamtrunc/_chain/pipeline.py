"""Passes a document's views through the stages of a chain."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .._base.errors import Stop
from .._engine.events import Listener, Together
from .._engine.reader import Consumer, Pass
from .._engine.scanner import scan_into
from .._engine.skim import Skim, within_limits
from .._input.document import Document
from .calls import Caller
from .config import Config
from .dispatcher import Dispatcher
from .stages import Stage

if TYPE_CHECKING:
    from .._engine.scanner import ScanInto


class _StageRun:
    """One stage at work. Once its handlers have stopped, it copies the rest through unparsed."""

    def __init__(self, stage: Stage, caller: Caller, start: ScanInto) -> None:
        self.dispatcher = dispatcher = Dispatcher(stage, caller)
        self.parsing: Consumer | None = None
        if not dispatcher.is_listening:
            return
        if (
            stage.skimmed_tags
            and within_limits(caller.document)
            and not caller.document.is_filtered
        ):
            self.parsing = Skim(dispatcher, stage.skimmed_tags, caller.document, start)
        else:
            self.parsing = Pass(dispatcher, caller.document, start)

    def feed(self, view: str) -> str:
        editor = self.dispatcher.editor
        if self.parsing is not None:
            try:
                self.parsing.feed(view)
            except Stop:
                self.parsing = None
        elif editor is not None:
            editor.splice.buffer.add(view)
        if editor is None:
            return view
        if self.parsing is None:
            editor.advance(editor.splice.buffer.end)
            editor.splice.buffer.forget(editor.splice.cursor)
        return editor.splice.take()

    def close(self) -> None:
        try:
            if self.parsing is not None:
                self.parsing.close()
        except Stop:
            pass

    def rest(self) -> str:
        editor = self.dispatcher.editor
        if editor is None:
            return ""
        editor.release()
        editor.advance(editor.splice.buffer.end)
        return editor.splice.take_all()


class Pipeline(Consumer):
    """`output` takes the last stage's views. Without it, reading stops when every handler has."""

    def __init__(
        self,
        stages: list[Stage],
        caller: Caller,
        start: ScanInto,
        output: Callable[[str], None] | None,
    ) -> None:
        self._stages = stages
        self._caller = caller
        self._start = start
        self._output = output
        self._runs: list[_StageRun] | None = None
        self._position = 0
        self._ended = 0  # How many stages have had their `end_document`.

    def feed(self, view: str) -> None:
        self._position += len(view)
        self._pass_on(view, 0)
        if self._output is None and not any(each.parsing for each in self._started()):
            raise Stop

    def close(self) -> None:
        for index, run in enumerate(self._started()):
            if self._caller.progress.order:
                self._caller.progress.order.stage = index
            run.close()
            if run.dispatcher.holds_root:
                self.end_document(index + 1)
            self._pass_on(run.rest(), index + 1)

    def end_document(self, stage_count: int | None = None) -> None:
        stages = self._stages[self._ended : stage_count]
        self._ended += len(stages)
        self._caller.end_document([m for stage in stages for m in stage.members], self._position)

    def _started(self) -> list[_StageRun]:
        if self._runs is None:
            stages, caller = self._stages, self._caller
            caller.start_document(member for stage in stages for member in stage.members)
            self._runs = [
                _StageRun(each, caller, scan_into if i else self._start)
                for i, each in enumerate(stages)
            ]
        return self._runs

    def _pass_on(self, view: str, first: int) -> None:
        for index, run in enumerate(self._started()[first:], first):
            if not view:
                return
            if self._caller.progress.order:
                self._caller.progress.order.stage = index
            view = run.feed(view)
        if view and self._output is not None:
            self._output(view)


class Beside(Consumer):
    """Runs read-only handlers in the pass of another listener."""

    def __init__(
        self, listener: Listener, stage: Stage, document: Document, start: ScanInto
    ) -> None:
        self._members = stage.members
        self._caller = Caller(document, Config())
        self._caller.start_document(stage.members)
        dispatcher = Dispatcher(stage, self._caller)
        listeners = Together(listener, dispatcher) if dispatcher.is_listening else listener
        self._pass = Pass(listeners, document, start)
        self._position = 0

    def feed(self, view: str) -> None:
        self._position += len(view)
        self._pass.feed(view)

    def close(self) -> None:
        self._pass.close()

    def conclude(self) -> dict[str, list[str]]:
        self._caller.end_document(self._members, self._position)
        return self._caller.context.metadata
