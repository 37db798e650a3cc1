"""Tests handlers with files.

Beside a handler's module stand `<Class>-<name>.test`, the input, and `<Class>-<name>.expected`, the
output with the metadata injected as by `InjectMeta`. With pytest:

    @pytest.mark.parametrize("pair", find_pairs("scrapers.py"), ids=str)
    def test_scrapers(pair):
        pair.check()
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from difflib import unified_diff
from importlib.util import module_from_spec, spec_from_file_location
from os import PathLike
from pathlib import Path
from typing import Any

from ._base.errors import ConfigError
from ._chain.calls import describe
from ._chain.chain import Chain
from ._chain.config import Config
from ._chain.handler import Handler
from ._chain.loading import importing_from
from ._engine.decoder import decode_whole
from ._syntax.references import normalize_newlines
from .handlers import InjectMeta

__all__ = ["Pair", "find_pairs"]


class Pair:
    """One `.test` file, at `path`, and the `.expected` file beside it. `find_pairs` makes them."""

    def __init__(self, path: Path, handler: Callable[[], Handler], config: Config) -> None:
        self.path = path
        self._handler = handler
        self._config = config

    def __str__(self) -> str:
        return self.path.stem

    def check(self) -> None:
        """Run the handler and write the `.actual` file. Raises `AssertionError` with a diff."""
        __tracebackhide__ = True  # Pytest shows the diff, not this function.
        expected_path, actual_path = map(self.path.with_suffix, (".expected", ".actual"))
        handler = self._handler()
        injectors = [] if isinstance(handler, InjectMeta) else [InjectMeta()]
        output = Chain([handler, *injectors], self._config).run(self.path).output
        assert isinstance(output, bytes)
        actual_path.write_bytes(output)
        if not expected_path.exists():
            raise AssertionError(f"{expected_path.name} is missing: see {actual_path.name}")
        expected, actual = _lines(expected_path.read_bytes()), _lines(output)
        if actual != expected:
            diff = unified_diff(expected, actual, expected_path.name, actual_path.name, lineterm="")
            raise AssertionError("\n".join(diff))


def find_pairs(module: str | PathLike[str], config: Mapping[str, Any] | None = None) -> list[Pair]:
    """The pairs of the handler classes in a Python file. Finding none is a `ConfigError`."""
    path = Path(module)
    if not isinstance(config, Config):
        config = Config(config, home=path.absolute().parent)
    names = _names_in(path)
    pairs = [
        Pair(test, cls, config)
        for test in sorted(path.parent.glob("*-*.test"))
        if isinstance(cls := names.get(test.name.partition("-")[0]), type)
        and issubclass(cls, Handler)
    ]
    if not pairs:
        raise ConfigError(
            f"{path}: no <Class>-<name>.test file beside it names one of its handlers"
        )
    return pairs


def _lines(document: bytes) -> list[str]:
    return normalize_newlines(decode_whole(document)).rstrip("\n\t ").split("\n")


def _names_in(path: Path) -> dict[str, Any]:
    # In a package, the file gets its full name, so that its relative imports work.
    root, parts = path.absolute().parent, [path.stem]
    while (root / "__init__.py").exists() and root != root.parent:
        root, parts = root.parent, [root.name, *parts]
    spec = spec_from_file_location(".".join(parts), path)
    if spec is None or spec.loader is None or not path.is_file():
        raise ConfigError(f"{path}: there is no such Python file")
    module = module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    try:
        with importing_from(root):
            spec.loader.exec_module(module)
    except Exception as error:
        raise ConfigError(f"{path}: {describe(error)}") from error
    return vars(module)
