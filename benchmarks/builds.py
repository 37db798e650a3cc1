"""The pure build, beside the compiled one, so that one process can time and compare the two."""

import sys
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import streamtrunc
from streamtrunc._cli.arguments import build_name

PACKAGE_FOLDER = Path(streamtrunc.__file__).parent
IS_COMPILED = build_name() == "compiled"
_PURE = "pure_streamtrunc" if IS_COMPILED else "streamtrunc"


class _SourceFinder:
    """Imports the source files of a compiled package, as a package of another name."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name == _PURE:
            return spec_from_file_location(name, PACKAGE_FOLDER / "__init__.py")
        if name.startswith(f"{_PURE}."):
            return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
        return None


if IS_COMPILED:
    sys.meta_path.insert(0, _SourceFinder)


def pure(module=""):
    """Return the pure package, or a module in it. Only there can functions be patched."""
    return import_module(f"{_PURE}.{module}" if module else _PURE)


def with_pure(module):
    """Return a copy of a module, in which `streamtrunc` is the pure package."""
    copy = module_from_spec(module.__spec__)
    sys.modules["streamtrunc"] = pure()
    try:
        module.__spec__.loader.exec_module(copy)
    finally:
        sys.modules["streamtrunc"] = streamtrunc
    return copy
