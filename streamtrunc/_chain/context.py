"""`Context`: what the handlers of one document share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.errors import UsageError
from .._base.record import PACKAGE

if TYPE_CHECKING:
    from .config import Config


class MetadataOrder:
    """Keeps the order of metadata independent of the chunks, though stages take turns on each."""

    def __init__(self) -> None:
        self.stage = 0
        self._clock = 0
        # For each key, where a stage's values begin: the stage, the time, and the index.
        self._starts: dict[str, list[tuple[int, int, int]]] = {}

    def note(self, key: str, index: int) -> None:
        """The current stage adds a value at this index of the key's list."""
        starts = self._starts.setdefault(key, [])
        if not starts or starts[-1][0] != self.stage:
            self._clock += 1
            starts.append((self.stage, self._clock, index))

    def fix(self, metadata: dict[str, list[str]]) -> None:
        """Make the present values final in their order, ahead of any that are added later."""
        self._starts = {key: [(-1, index, 0)] for index, key in enumerate(metadata)}

    def sort(self, metadata: dict[str, list[str]]) -> None:
        """Order it as if each stage had read the whole document before the next."""
        for key, starts in sorted(self._starts.items(), key=lambda item: min(item[1])):
            if key in metadata:
                values = metadata[key] = metadata.pop(key)
                if len(starts) > 1 and isinstance(values, list):
                    ends = [index for *_, index in starts[1:]] + [len(values)]
                    spans = sorted(zip(starts, ends, strict=True))
                    values[starts[0][2] :] = [v for (*_, i), end in spans for v in values[i:end]]
        self.fix(metadata)


class Progress:
    """Which handler is being called and which have stopped. One stage alone needs no `order`."""

    def __init__(self, stage_count: int = 1) -> None:
        self.calling: object = None
        self.stopped: set[object] = set()
        self.order = MetadataOrder() if stage_count > 1 else None


class Context:
    """One for each document.

    `metadata` is the result, and `data` is scratch space. Both are shared along the chain, and are
    complete only in `end_document`.
    """

    __module__ = PACKAGE

    def __init__(
        self, config: Config, url: str | None = None, progress: Progress | None = None
    ) -> None:
        self.url = url
        self.config = config
        self.metadata: dict[str, list[str]] = {}
        self.data: dict[Any, Any] = {}
        self._progress = progress or Progress()

    def add(self, key: str, value: str) -> None:
        """Append a value to `metadata[key]`."""
        if not isinstance(key, str) or not isinstance(value, str):
            raise TypeError(
                f"a metadata key and value must be str, not {key!r:.80} and {value!r:.80}"
            )
        values = self.metadata.setdefault(key, [])
        if self._progress.order is not None:
            self._progress.order.note(key, len(values))
        values.append(value)

    def stop(self) -> None:
        """The calling handler needs no more events. Its `end_document` is still called."""
        if self._progress.calling is None:
            raise UsageError("stop() works only during a call to a handler")
        self._progress.stopped.add(self._progress.calling)
