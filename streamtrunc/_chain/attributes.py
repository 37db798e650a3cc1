"""`Element.attrs`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from .._input.document import Document
from .._output.attributes import edit_attributes
from .._syntax.grammar import ascii_lower
from .edits import Edits

_MOST_SEARCHES = 16  # Each search reads the whole tag, so after these all attributes are decoded.


class Attributes(Mapping[str, str]):
    """Most handlers want one attribute, so `get` and `[]` decode no other."""

    _all: dict[str, str] | None = None
    _searches = 0

    def __init__(self, raw: str, position: int | None, document: Document) -> None:
        self._raw = raw
        self._position = position
        self._document = document

    def get(self, name: str, default: Any = None) -> Any:
        if self._all is not None or type(name) is not str:
            return self._decoded().get(name, default)
        value = self._find(name)
        return default if value is None else value

    def __getitem__(self, name: str) -> str:
        value: str | None = self.get(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: str) -> None:
        raise TypeError("attrs is read-only: in a Filter, use set_attribute()")

    def __iter__(self) -> Iterator[str]:
        return iter(self._decoded())

    def __len__(self) -> int:
        return len(self._decoded())

    def __repr__(self) -> str:
        return repr(self._decoded())

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._decoded(),)

    def _find(self, name: str) -> str | None:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self._decoded().get(name)
        return self._document.attribute(self._raw, name, self._position)

    def _decoded(self) -> dict[str, str]:
        if self._all is None:
            self._all = self._document.attributes(self._raw, self._position)
        return self._all


class ChangedAttributes(Attributes):
    """The attributes after the changes so far. Making it and reading one take constant time.

    All such views of one element share `indexes`, which gives each name's places in the list of
    changes. Its key "" has the number of changes that have been indexed.
    """

    def __init__(
        self, original: Attributes, edits: Edits, indexes: dict[str, list[int]], document: Document
    ) -> None:
        super().__init__(edits.node.attributes, None, document)
        self._original = original
        self._changes, self._count = edits.changes, edits.change_count
        self._indexes = indexes
        for index in range(indexes.get("", [0])[0], self._count):
            indexes.setdefault(ascii_lower(document.markup(self._changes[index][0])), []).append(
                index
            )
        indexes[""] = [self._count]

    def _find(self, name: str) -> str | None:
        indexes = self._indexes.get(name, []) if name else []
        if not (count := bisect_left(indexes, self._count)):
            found: str | None = self._original.get(name)
            return found
        value = self._changes[indexes[count - 1]][1]
        return value and self._document.attribute(f' v="{value}"', "v")

    def _decoded(self) -> dict[str, str]:
        if self._all is None:
            raw = edit_attributes(self._raw, dict(self._changes[: self._count]))
            self._all = self._document.attributes(raw)
        return self._all
