"""`Context`: what the handlers of one document share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._errors import UsageError

if TYPE_CHECKING:
    from .config import Config
    from .roster import Member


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
        # Stages take turns chunk by chunk. To undo that, each key notes where a stage's values
        # begin: the stage, the time, and the index in its list.
        self._stage = 0
        self._clock = 0
        self._turns: dict[str, list[tuple[int, int, int]]] = {}

    def add(self, key: str, value: str) -> None:
        """Append a value to `metadata[key]`."""
        if not isinstance(key, str) or not isinstance(value, str):
            raise TypeError(f"a metadata key and value must be str, not {key!r} and {value!r}")
        values = self.metadata.get(key)
        if values is None:
            values = self.metadata[key] = []
        turns = self._turns.get(key)
        if turns is None or turns[-1][0] != self._stage:
            self._clock += 1
            self._turns.setdefault(key, []).append((self._stage, self._clock, len(values)))
        values.append(value)

    def stop(self) -> None:
        """The calling handler needs no more events. Its `end_document` is still called."""
        if self._caller is None:
            raise UsageError("stop() works only during a call to a handler")
        self._stopped.add(self._caller)

    def _fix_order(self) -> None:
        """What is in `metadata` now stays ahead of whatever is added later."""
        self._turns = {key: [(-1, index, 0)] for index, key in enumerate(self.metadata)}

    def _sort_by_stage(self) -> None:
        """Order `metadata` as if each stage had read the whole document before the next."""
        for key, turns in sorted(self._turns.items(), key=lambda item: min(item[1])):
            if key in self.metadata:
                values = self.metadata[key] = self.metadata.pop(key)
                ends = [start for *_, start in turns[1:]] + [len(values)]
                spans = sorted(zip(turns, ends, strict=True))
                values[turns[0][2] :] = [v for (*_, start), end in spans for v in values[start:end]]
        self._fix_order()
