"""Keeps the order of metadata independent of the chunks, though stages take turns on each one."""

from __future__ import annotations


class Turns:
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
        """What is there now stays ahead of whatever is added later."""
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
