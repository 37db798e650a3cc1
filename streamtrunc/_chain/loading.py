"""Reads a chain's TOML file, and imports the classes that it names."""

from __future__ import annotations

import sys
import threading
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from pathlib import Path

from .._base.errors import ConfigError
from .._base.record import PACKAGE, is_own_module
from .calls import describe
from .config import Config
from .handler import Member
from .stages import HandlerSpec, make_member

_HOMES: dict[str, Path] = {}  # The modules that were found beside a file, and its folder.
_LOCK = threading.RLock()


def load(path: Path) -> tuple[Config, list[HandlerSpec], list[Member]]:
    config = read_config(path)
    specs, members = [], []
    for name in _handler_names(config, path):
        try:
            with importing_from(config.home):
                specs.append(_imported(name))
                members.append(make_member(specs[-1], config))
        except Exception as error:
            cause = error if isinstance(error, ConfigError) else describe(error)
            raise ConfigError(f"{path}: handler {name!r}: {cause}") from error
    return config, specs, members


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Modules in the folder can be imported, even if another such folder had one of that name."""
    with _LOCK:
        for name, home in list(_HOMES.items()):
            top = folder / name.partition(".")[0]
            if home != folder and (top.is_dir() or top.with_suffix(".py").exists()):
                del _HOMES[name]
                sys.modules.pop(name, None)
        known = set(sys.modules)
        sys.path.insert(0, str(folder))
        invalidate_caches()
        try:
            yield
        finally:
            sys.path.remove(str(folder))
            for name in sys.modules.keys() - known:
                if is_own_module(name):
                    continue  # A copy of this package may lie in the folder, and must stay loaded.
                top = folder / name.partition(".")[0]
                file = Path(getattr(sys.modules[name], "__file__", None) or "")
                if file == top.with_suffix(".py") or file.is_relative_to(top):
                    _HOMES[name] = folder


def read_config(path: Path) -> Config:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: its encoding is not UTF-8, which TOML requires") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ConfigError(f"{path}: not valid TOML: {error}") from error
    return Config(settings, home=path.absolute().parent)


def _handler_names(config: Config, path: Path) -> list[str]:
    names = config.get("handlers")
    if isinstance(names, str):
        names = [name for name in names.split(",") if name.strip()]
    if not (names and isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise ConfigError(
            f"{path}: the entry 'handlers' must be a list of dotted class names, "
            "and stand above the first [table]"
        )
    return [name.strip() for name in names]


def _imported(name: str) -> HandlerSpec:
    module, _, attribute = name.rpartition(".")
    if not module:
        raise ConfigError("it needs its module, as in 'streamtrunc.handlers.Capture'")
    if module == "streamtrunc.handlers":  # In a copy of the package, these are the copy's own.
        module = f"{PACKAGE}.handlers"
    imported = import_module(module)
    if not hasattr(imported, attribute):
        raise ConfigError(f"there is no {attribute} in {imported!r}")
    spec: HandlerSpec = getattr(imported, attribute)
    return spec
