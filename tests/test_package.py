"""The shape of the package: its public names, and the direction of its imports."""

import ast
import sys

import streamtrunc
from tests.support import ROOT

# A module imports only from its own layer and those before it.
LAYERS = [
    "_base _errors _syntax _input _engine _select _text _output _article _excerpt _preview",
    "_chain handlers _pairs testing _fetch _templates",
    "_cli __main__ jinja django pelican",
]
LAYERS[:2] = [" ".join(LAYERS[:2])]
LAYER = {name: index for index, names in enumerate(LAYERS) for name in names.split()}
HOSTS = {"jinja": {"jinja2", "markupsafe"}, "django": {"django"}, "pelican": {"pelican"}}


def imports():
    """Pairs of a part of the package and what it imports. Its own parts start with a dot."""
    for path in (ROOT / "streamtrunc").rglob("*.py"):
        parts = path.relative_to(ROOT / "streamtrunc").with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts[0], alias.name.split(".")[0]) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and node.level in (0, len(parts)):
                yield parts[0], "." * bool(node.level) + node.module.split(".")[0]


def test_imports_go_one_way():
    for part, imported in imports():
        if imported.startswith(".") and part != "__init__":
            assert LAYER[imported[1:]] <= LAYER[part], (part, imported)


def test_only_the_standard_library_is_needed():
    for part, imported in imports():
        allowed = {"", "streamtrunc", *sys.stdlib_module_names, *HOSTS.get(part, ())}
        assert imported.split(".")[0] in allowed, (part, imported)


def test_every_public_name_exists_and_is_documented():
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    for name in streamtrunc.__all__:
        assert getattr(streamtrunc, name).__doc__
        assert f"`{name}" in manual or f"`@{name}" in manual, name
