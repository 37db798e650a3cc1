"""Calls the handlers of one document, and deals with their failures."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable

from .._base.errors import HandlerError
from .._base.record import is_own_module
from .._input.document import Document
from .config import Config
from .context import Context, Progress
from .handler import Member


def describe(error: Exception) -> str:
    """An exception's type and message, and the last line of the user's own that led to it."""
    from traceback import walk_tb

    place = ""
    for frame, line in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        module = frame.f_globals.get("__name__", "")
        if not is_own_module(module) and module.partition(".")[0] not in sys.stdlib_module_names:
            place = f" ({os.path.basename(file)}:{line})"
    return f"{type(error).__name__}: {error}{place}"


class Caller:
    """Holds what the calls for one document share, and handles an exception from any of them."""

    def __init__(
        self,
        document: Document,
        config: Config,
        url: str | None = None,
        stage_count: int = 1,
        logs_errors: bool = False,
    ) -> None:
        self.document = document
        self.progress = Progress(stage_count)
        self.context = Context(config, url, self.progress)
        # While errors are logged: what would undo the edits of the call that is under way.
        self.undo: list[Callable[[], None]] | None = [] if logs_errors else None
        self._failed: set[Member] = set()

    def _call(self, member: Member, method: Callable[[Context], None], position: int) -> None:
        self.progress.calling = member
        try:
            method(self.context)
        except Exception as error:
            self.fail(member, error, position)
        self.progress.calling = None
        if self.undo:
            self.undo.clear()

    def start_document(self, members: Iterable[Member]) -> None:
        for member in members:
            self._call(member, member.handler.start_document, 0)
        if self.progress.order:
            self.progress.order.fix(self.context.metadata)

    def end_document(self, members: Iterable[Member], position: int) -> None:
        order = self.progress.order
        if order:
            order.sort(self.context.metadata)
        for member in members:
            if member not in self._failed:
                self._call(member, member.handler.end_document, position)
        if order:
            order.fix(self.context.metadata)

    def fail(self, member: Member, cause: Exception, position: int) -> None:
        """Raise a handler's exception as a `HandlerError`, or log it and undo that call's edits."""
        self.progress.calling = None
        if cause is self.document.fault:
            raise cause  # The input's bad bytes are at fault, and not the handler that read them.
        url, offset = self.context.url, self.document.offset(position)
        place = f"offset {offset}" if url is None else f"offset {offset} of {url}"
        message = f"{member.name} failed at {place}: {describe(cause)}"
        if self.undo is None:
            raise HandlerError(message, member.name, url, offset) from cause
        import logging

        logging.getLogger("streamtrunc").error("%s", message, exc_info=cause)
        for undo in reversed(self.undo):
            undo()
        self._failed.add(member)
        self.progress.stopped.add(member)
