"""`Context`: what the handlers of one document share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.errors import UsageError
from .turns import Turns

if TYPE_CHECKING:
    from .config import Config
    from .stages import Member


class Context:
    """One for each document.

    `metadata` is the result, and `data` is scratch space. Both are shared along the chain, and are
    complete only in `end_document`.
    """

    __module__ = "streamtrunc"

    def __init__(self, config: Config, url: str | None = None) -> None:
        self.url = url
        self.config = config
        self.metadata: dict[str, list[str]] = {}
        self.data: dict[Any, Any] = {}
        self._caller: Member | None = None
        self._stopped: set[Member] = set()
        self._turns = Turns()

    def add(self, key: str, value: str) -> None:
        """Append a value to `metadata[key]`."""
        if not isinstance(key, str) or not isinstance(value, str):
            raise TypeError(f"a metadata key and value must be str, not {key!r} and {value!r}")
        values = self.metadata.setdefault(key, [])
        self._turns.note(key, len(values))
        values.append(value)

    def stop(self) -> None:
        """The calling handler needs no more events. Its `end_document` is still called."""
        if self._caller is None:
            raise UsageError("stop() works only during a call to a handler")
        self._stopped.add(self._caller)
