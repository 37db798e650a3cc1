"""Calls the handlers of one document, and deals with their failures."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .._base.errors import HandlerError
from .._input.document import Document
from .context import Context
from .faults import describe
from .stages import Member


class Caller:
    def __init__(self, context: Context, document: Document, logs_errors: bool) -> None:
        self.context = context
        self.document = document
        self.turns = context._turns
        self.stopped = context._stopped
        # While errors are logged: what would undo the edits of the call that is under way.
        self.undo: list[Callable[[], None]] | None = [] if logs_errors else None
        self._failed: set[Member] = set()

    def call(
        self, member: Member, callback: Callable[..., object], position: int, *subject: object
    ) -> None:
        context = self.context
        context._caller = member
        try:
            callback(*subject, context)
        except Exception as error:
            if error is self.document.fault:
                raise  # The handler only came upon it.
            self._fail(member, error, self.document.offset(position))
        finally:
            context._caller = None
            if self.undo:
                self.undo.clear()

    def start_document(self, members: Iterable[Member]) -> None:
        for member in members:
            self.call(member, member.handler.start_document, 0)
        self.turns.fix(self.context.metadata)

    def end_document(self, members: Iterable[Member], position: int) -> None:
        self.turns.sort(self.context.metadata)
        for member in members:
            if member not in self._failed:
                self.call(member, member.handler.end_document, position)
        self.turns.fix(self.context.metadata)

    def _fail(self, member: Member, cause: Exception, offset: int) -> None:
        url = self.context.url
        place = f"offset {offset}" if url is None else f"offset {offset} of {url}"
        message = f"{member.name} failed at {place}: {describe(cause)}"
        if self.undo is None:
            raise HandlerError(message, member.name, url, offset) from cause
        import logging

        logging.getLogger("streamtrunc").error("%s", message, exc_info=cause)
        for undo in reversed(self.undo):
            undo()
        self._failed.add(member)
        self.stopped.add(member)
