"""`Element.attrs`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._input.document import Document


class Attributes(Mapping[str, str]):
    """Most handlers want one attribute, so `get` and `[]` decode no other."""

    __slots__ = ("_all", "_document", "_position", "_raw")

    def __init__(self, raw: str, position: int | None, document: Document) -> None:
        self._raw = raw
        self._position = position
        self._document = document
        self._all: dict[str, str] | None = None

    def get(self, name: str, default: Any = None) -> Any:
        if self._all is not None or type(name) is not str:
            return self._decoded().get(name, default)
        value = self._document.attribute(self._raw, name, self._position)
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

    def _decoded(self) -> dict[str, str]:
        if self._all is None:
            self._all = self._document.attributes(self._raw, self._position)
        return self._all
