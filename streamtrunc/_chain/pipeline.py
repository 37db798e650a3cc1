"""Passes a document's views through the stages of a chain."""

from __future__ import annotations

from collections.abc import Callable

from .._base.errors import Stop
from .._engine.reader import Consumer
from .._engine.scanner import Scanner
from .._skim.scout import fastest_pass
from .calls import Caller
from .dispatcher import Dispatcher
from .stages import Stage


class _Station:
    """One stage at work. Once its handlers have stopped, it copies the rest through unparsed."""

    def __init__(self, stage: Stage, caller: Caller, scanner: Scanner, count: int) -> None:
        self.dispatcher = dispatcher = Dispatcher(stage, caller)
        self.parsing: Consumer | None = None
        if dispatcher.is_listening:
            self.parsing = fastest_pass(
                scanner, dispatcher, caller.document, stage.watchlist, count
            )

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
        return editor.splice.take() + editor.splice.take_tail(sealed=False)


class Pipeline(Consumer):
    """`output` takes the last stage's views. Without it, reading stops when every handler has."""

    def __init__(
        self,
        stages: list[Stage],
        caller: Caller,
        scanner: Scanner,
        output: Callable[[str], None] | None,
    ) -> None:
        self._stages = stages
        self._caller = caller
        self._scanner = scanner
        self._output = output
        self._stations: list[_Station] | None = None
        self._position = 0
        self._ended = 0  # How many stages have had their `end_document`.

    def feed(self, view: str) -> None:
        self._position += len(view)
        self._pass_on(view, 0)
        if self._output is None and not any(each.parsing for each in self._started()):
            raise Stop

    def close(self) -> None:
        for index, station in enumerate(self._started()):
            self._caller.turns.stage = index
            station.close()
            if station.dispatcher.holds_root:
                self.end_document(index + 1)
            self._pass_on(station.rest(), index + 1)

    def end_document(self, stage_count: int | None = None) -> None:
        stages = self._stages[self._ended : stage_count]
        self._ended += len(stages)
        self._caller.end_document([m for stage in stages for m in stage.members], self._position)

    def _started(self) -> list[_Station]:
        if self._stations is None:
            stages, caller = self._stages, self._caller
            caller.start_document(member for stage in stages for member in stage.members)
            self._stations = [
                _Station(each, caller, Scanner() if i else self._scanner, len(stages))
                for i, each in enumerate(stages)
            ]
        return self._stations

    def _pass_on(self, view: str, first: int) -> None:
        for index, station in enumerate(self._started()[first:], first):
            if not view:
                return
            self._caller.turns.stage = index
            view = station.feed(view)
        if view and self._output is not None:
            self._output(view)
