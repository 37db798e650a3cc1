"""A copy of the package inside another one works by itself, and beside the original."""

import ast
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import streamtrunc
from tests.support import INSTALLED_IN

COPY = "app.vendor.streamtrunc"
HANDLERS = f"""
from {COPY} import Handler, on_start

class Broken(Handler):
    @on_start("p")
    def add(self, element, context):
        context.add("number", 1)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    compiled = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(
        INSTALLED_IN / "streamtrunc", folder / "app/vendor/streamtrunc", ignore=compiled
    )
    (folder / "app/__init__.py").touch()
    (folder / "app/own.py").write_text(HANDLERS)
    (folder / "chain.toml").write_text('handlers = ["streamtrunc.handlers.Outline"]')
    for name in "ab":
        (folder / f"{name}.html").write_text(f"<h1>{name}</h1>")
    return folder


def python(project, *arguments, with_original=False):
    """Without `site` and its paths, Python finds the original only where it is told to."""
    environment = os.environ | {"PYTHONPATH": str(INSTALLED_IN) if with_original else ""}
    command = [sys.executable, "-S", *arguments]
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_no_module_names_the_package_in_an_import_or_as_its_module():
    for path in Path(streamtrunc.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom | ast.Assign):
                line = ast.unparse(node)
                starts = "import streamtrunc", "from streamtrunc", "__module__ = 'streamtrunc"
                assert not line.startswith(starts), f"{path.name}: {line}"


@pytest.mark.parametrize("method", ["spawn", None])
def test_the_command_runs_in_several_processes(project, method):
    program = (
        f"import multiprocessing, runpy; multiprocessing.set_start_method({method!r}, True); "
        f"runpy.run_module({COPY!r}, run_name='__main__')"
    )
    output = python(project, "-c", program, "text", "a.html", "b.html", "--jobs=2")
    assert output == "==> a.html <==\na\n==> b.html <==\nb\n"


@pytest.mark.parametrize("with_original", [False, True])
def test_a_config_file_gets_the_ready_made_handlers_of_the_copy(project, with_original):
    arguments = "-m", COPY, "run", "--config=chain.toml", "a.html"
    assert "outline.text: a\n" in python(project, *arguments, with_original=with_original)


@pytest.mark.parametrize(
    "values",
    [
        "[s.Limits(max_depth=3), s.Config({'a': 1}), s.Chain([h.Outline]).run('<h1>a')]",
        "[s.preview('<title>a'), s.ExcerptParser().parse('<p>a'), *s.paginate('<h1>a', words=1)]",
    ],
    ids=["chains", "cuts and previews"],
)
def test_values_pickle_as_those_of_their_own_copy(project, values):
    program = f"""
import pickle, streamtrunc, streamtrunc.handlers, {COPY}.handlers
for s in streamtrunc, {COPY}:
    h = s.handlers
    for value in {values}:
        assert pickle.loads(pickle.dumps(value)) == value
        assert type(value).__module__ == s.__name__
"""
    python(project, "-c", program, with_original=True)


def test_errors_and_chains_pickle_without_the_original(project):
    program = f"""
import pickle, {COPY} as s, {COPY}.handlers as h
try:
    s.ExcerptParser().result
except RuntimeError as error:
    errors = [error, *(getattr(s, name)("why") for name in s.__all__ if name.endswith("Error"))]
assert all(type(pickle.loads(pickle.dumps(error))) is type(error) for error in errors)
chain = pickle.loads(pickle.dumps(s.Chain([h.Capture({{"h": "h1"}}), h.Accessibility])))
print(len(errors), chain.run("<h1>a").metadata["h"])
"""
    assert python(project, "-c", program) == "8 ['a']\n"


def test_the_original_still_pickles_under_its_public_name():
    assert pickle.dumps(streamtrunc.LimitError, 0).startswith(b"cstreamtrunc\nLimitError\n")


def test_an_error_points_at_the_line_in_the_package_around_the_copy(project):
    program = f"""
import {COPY} as s, app.own
try:
    s.Chain([app.own.Broken]).run("<p>")
except s.HandlerError as error:
    print(error)
"""
    assert python(project, "-c", program).endswith("(own.py:7)\n")


def test_two_copies_keep_their_own_handling_of_bad_bytes_and_their_own_handlers(project):
    program = f"""
import streamtrunc, {COPY} as copy, app.own
from {COPY}._input import codecs
codecs._SEQUENCES.clear()  # As if the copy were another release.
print(ascii(streamtrunc.plain_text(b"a\\x85\\xa0b", encoding="shift_jis")))
try:
    streamtrunc.Chain([app.own.Broken])
except TypeError as error:
    print(str(error).rpartition(", ")[2])
"""
    output = python(project, "-c", program, with_original=True)
    assert output == "'a\\ufffdb'\nwhich is not a Handler of streamtrunc\n"
