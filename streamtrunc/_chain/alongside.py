"""Runs read-only handlers in the pass of another listener."""

from __future__ import annotations

from collections.abc import Iterable

from .._base.errors import Stop
from .._engine.events import Listener, Node
from .._input.document import Document
from .calls import Caller
from .config import Config
from .context import Context
from .dispatcher import Dispatcher
from .handler import Filter
from .stages import HandlerSpec, Stage, check_specs, make_member


def readers_only(handlers: Iterable[HandlerSpec]) -> Stage | None:
    members = [make_member(spec, Config()) for spec in check_specs(handlers)]
    for member in members:
        if isinstance(member.handler, Filter):
            raise TypeError(f"{member.name} is a Filter: handlers beside an excerpt only read")
    return Stage(members) if members else None


class Alongside(Listener):
    """Gives each event to both listeners, and stops when both have."""

    def __init__(self, listener: Listener, stage: Stage, document: Document) -> None:
        self._stage = stage
        self._caller = Caller(Context(Config()), document, False)
        self._listeners = [listener]
        self._has_started = False
        self._position = 0

    def conclude(self) -> dict[str, list[str]]:
        self._caller.end_document(self._stage.members, self._position)
        return self._caller.context.metadata

    def _tell(self, event: str, *arguments: object) -> bool:
        """Returns whether any listener answered yes."""
        answer = False
        if not self._has_started:
            self._has_started = True
            self._caller.start_document(self._stage.members)
            dispatcher = Dispatcher(self._stage, self._caller)
            self._listeners += [dispatcher] if dispatcher.is_listening else []
        for listener in self._listeners:
            try:
                answer |= bool(getattr(listener, event)(*arguments))
            except Stop:
                self._listeners = [other for other in self._listeners if other is not listener]
        if not self._listeners:
            raise Stop
        return answer

    def fed(self, view: str) -> None:
        self._position += len(view)
        self._tell("fed", view)

    def scanned(self, position: int) -> None:
        self._tell("scanned", position)

    def open(self, node: Node) -> None:
        self._tell("open", node)

    def close(self, node: Node, start: int, end: int) -> None:
        self._tell("close", node, start, end)

    def text(self, raw: str, start: int, kind: int) -> None:
        self._tell("text", raw, start, kind)

    def wants_comment(self, end: int) -> bool:
        return self._tell("wants_comment", end)

    def comment(self, raw: str | None, start: int, end: int) -> None:
        self._tell("comment", raw, start, end)

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._tell("doctype", raw, start, end)

    def ignored(self, start: int, end: int) -> None:
        self._tell("ignored", start, end)

    def unfinished(self, start: int, closer: str) -> None:
        self._tell("unfinished", start, closer)
