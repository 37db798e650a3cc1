"""Reads a document in a second way too, for as long as the first way has found nothing."""

from __future__ import annotations

from collections.abc import Callable

from ..._base.errors import Stop
from ..._engine.reader import Consumer


class WithFallback(Consumer):
    """Gives each view to the fallback too, unless the first pass has found something by then."""

    def __init__(
        self, first: Consumer, new_fallback: Callable[[], Consumer], has_found: Callable[[], bool]
    ) -> None:
        self._first = first
        self._new_fallback = new_fallback
        self._fallback: Consumer | None = None
        self._has_found = has_found
        self._has_fallback_stopped = False

    def feed(self, view: str) -> None:
        self._tell(lambda consumer: consumer.feed(view))

    def close(self) -> None:
        self._tell(lambda consumer: consumer.close())

    def _tell(self, event: Callable[[Consumer], None]) -> None:
        try:
            event(self._first)
        except Stop:
            self._tell_fallback(event)
            raise
        self._tell_fallback(event)

    def _tell_fallback(self, event: Callable[[Consumer], None]) -> None:
        if not (self._has_found() or self._has_fallback_stopped):
            self._fallback = self._fallback or self._new_fallback()
            try:
                event(self._fallback)
            except Stop:
                self._has_fallback_stopped = True
