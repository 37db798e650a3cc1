"""The shape of the package: its public names, and the direction of its imports."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import streamtrunc
from tests.support import INSTALLED_IN, ROOT

HOSTS = {"jinja": {"jinja2", "markupsafe"}, "django": {"django"}, "pelican": {"pelican"}}
MODULES = {
    ".".join(path.relative_to(INSTALLED_IN).with_suffix("").parts): ast.parse(
        path.read_text("utf-8")
    )
    for path in (INSTALLED_IN / "streamtrunc").rglob("*.py")
}


def imports(module):
    """Every module that it imports: also in a function, or only for type checking."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            inner = {f"{name}.{alias.name}" for alias in node.names} & MODULES.keys()
            yield from inner or [name]


def test_imports_follow_the_documented_layers_with_no_circles():
    table = re.findall(r"(?m)^\| (`.*?`) \|", (ROOT / "docs/architecture.md").read_text("utf-8"))
    layer = {name: row for row, names in enumerate(table) for name in re.findall(r"\w+", names)}
    graph = {module: set(imports(module)) & MODULES.keys() for module in MODULES}
    del graph["streamtrunc.__init__"]
    for module, imported in graph.items():
        for other in imported:
            assert layer[other.split(".")[1]] <= layer[module.split(".")[1]], (module, other)
    TopologicalSorter(graph).prepare()


def test_record_cut_and_write_meet_only_at_the_draft():
    shared = {"draft", "needs", "options"}
    steps = {"record", "cut", "write"}
    seen = set()
    for module in MODULES:
        _, *path = module.split(".")
        if path[0] == "_excerpt" and path[1] in steps | shared:
            seen.add(path[1])
            used = {name.split(".")[2] for name in imports(module) if "._excerpt." in name}
            assert used <= shared | {path[1]}, module
    assert seen == steps | shared


def test_only_the_standard_library_is_needed():
    for module in MODULES:
        allowed = {"streamtrunc", *sys.stdlib_module_names, *HOSTS.get(module.split(".")[1], ())}
        assert {name.split(".")[0] for name in imports(module)} <= allowed, module


def test_private_attributes_stay_in_their_module():
    for module, tree in MODULES.items():
        used = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        own = {node.attr for node in used if ast.unparse(node.value) in ("self", "super()")}
        foreign = {node.attr for node in used if re.fullmatch("_[a-z][a-z_]*", node.attr)} - own
        foreign -= {"_replace"}  # Of a named tuple.
        assert not foreign, module


def test_a_plain_excerpt_imports_little():
    code = (
        "import streamtrunc, sys; streamtrunc.truncate(b'<table>a b', words=1); print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=INSTALLED_IN, text=True
    ).split()
    assert "streamtrunc._excerpt.record.recorder" in loaded
    unneeded = (
        "typing|_chain|_article|_preview|results|paginator|split|snippet|query|forms|markdown"
    )
    assert [name for name in loaded if re.search(rf"(?:^|\.)(?:{unneeded})\b", name)] == []


def test_every_public_name_exists_and_is_documented():
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    for name in streamtrunc.__all__:
        assert getattr(streamtrunc, name).__doc__
        assert f"`{name}" in manual or f"`@{name}" in manual, name


def test_a_conversion_compiles_few_patterns():
    code = (
        "import re, html.parser, streamtrunc; re.purge(); streamtrunc.to_markdown('<p>A <b>b</b>');"
        "print(len(re._cache))"
    )
    assert 0 < int(subprocess.check_output([sys.executable, "-c", code], cwd=INSTALLED_IN)) < 25
