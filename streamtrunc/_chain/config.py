"""`Config`: the settings of a chain."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from .._base.record import PACKAGE


class MissingSetting(KeyError):
    """Its key is the setting's full name, with any prefix that was taken off."""


class Config(Mapping[str, Any]):
    """A read-only mapping. Nested tables become dotted keys, so `{"a": {"b": 1}}` has "a.b"."""

    __module__ = PACKAGE

    def __init__(
        self, settings: Mapping[str, Any] | None = None, *, home: str | PathLike[str] = "."
    ) -> None:
        if not isinstance(settings, Mapping | None):
            raise TypeError(f"a config must be a mapping, not {settings!r}")
        self._settings = dict(_flattened(settings or {}, ""))
        self._home = Path(home)
        self._prefix = ""

    @property
    def home(self) -> Path:
        """The folder of the config file, or else the working directory."""
        return self._home

    def with_prefix(self, prefix: str) -> Config:
        """The settings under a dotted prefix, with that prefix taken off their keys."""
        prefix = prefix and prefix.removesuffix(".") + "."
        under = {key[len(prefix) :]: self[key] for key in self if key.startswith(prefix)}
        part = Config(under, home=self._home)
        part._prefix = self._prefix + prefix
        return part

    def __getitem__(self, key: str) -> Any:
        if key not in self._settings:
            raise MissingSetting(f"{self._prefix}{key}")
        return self._settings[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._settings)

    def __len__(self) -> int:
        return len(self._settings)

    def __repr__(self) -> str:
        return f"Config({self._settings!r})"


def _flattened(settings: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
