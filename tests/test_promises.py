"""What the releases promised: their interface stays, and what they stored still opens.

The first release wrote the `.json`, `.pickle` and `.expected` files in `stored`, and the second
those in `stored/second`. They are never remade.
"""

import copy
import importlib
import inspect
import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import streamtrunc
from streamtrunc.handlers import Outline
from streamtrunc.testing import find_pairs

STORED = Path(__file__).parent / "stored"
PAGE, CONFIG = STORED / "Byline-page.test", STORED / "chain.toml"
HOSTS = {"jinja": "jinja2", "django": "django", "pelican": "pelican"}


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text("utf-8"))


def of_both_releases(name):
    return [*stored(name).items(), *stored(f"second/{name}").items()]


def lookup(path):
    """From a path such as `streamtrunc.handlers:Capture.setup`."""
    name, _, attributes = path.partition(":")
    if host := HOSTS.get(name.rpartition(".")[2]):
        pytest.importorskip(host)
    found = importlib.import_module(name)
    assert attributes.partition(".")[0] in found.__all__
    for attribute in attributes.split("."):
        found = getattr(found, attribute)
    return found


def command(*arguments):
    folder = Path(streamtrunc.__file__).parent.parent
    arguments = [sys.executable, "-B", "-m", "streamtrunc", *arguments]
    return subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8").stdout


def flags(name):
    """One that takes a value ends in `=`."""
    found = re.findall(r"(?m)^  (?:-h, )?(--[-\w]+)( \S)?", command(*name.split(), "--help"))
    return sorted(flag + "=" * bool(value) for flag, value in found)


def json_keys(arguments):
    words = [{"PAGE": PAGE, "CONFIG": CONFIG}.get(word, word) for word in arguments.split()]
    return sorted(json.loads(command(*words, "--json")))


def state(value):
    is_error = isinstance(value, Exception)
    kinds = [kind.__name__ for kind in type(value).__mro__ if kind.__name__.endswith("Error")]
    fields = {name: getattr(value, name) for name in vars(value)}
    return fields | ({"kinds": kinds, "message": str(value)} if is_error else {})


@pytest.mark.parametrize(("path", "released"), of_both_releases("names"))
def test_a_name_stays_with_its_parameters(path, released):
    found = lookup(path)
    if released is not None:  # Else it is no function, or its constructor is private.
        namespace = {"Limits": streamtrunc.Limits}
        old = inspect.signature(eval(f"lambda {released}: 0", namespace)).parameters
        new = inspect.signature(found).parameters
        for name, each in old.items():
            assert (new[name].kind, new[name].default) == (each.kind, each.default), name
        positional = [name for name, each in old.items() if each.kind < each.VAR_POSITIONAL]
        assert list(new)[: len(positional)] == positional
        for each in (new[name] for name in new.keys() - old.keys()):
            assert each.default is not each.empty or each.kind.name.startswith("VAR"), each


@pytest.mark.parametrize(
    "make",
    [
        streamtrunc.ExcerptParser,
        streamtrunc.PreviewParser,
        lambda: streamtrunc.Chain([Outline]).parser(),
    ],
)
def test_a_parser_is_an_html_parser_that_can_be_copied_halfway(make):
    parser = make()
    assert (parser.getpos(), parser.rawdata, parser.lasttag) == ((1, 0), "", "???")
    parser.feed("<h1>The ")
    twin = copy.deepcopy(parser)
    assert twin.parse("end") == make().parse("<h1>The end") != parser.parse("start")


def test_the_members_that_only_instances_have():
    seen = []

    class Member(streamtrunc.Handler):
        def end_document(self, context):
            seen.extend([context.url, dict(context.config), context.metadata, context.data])

    parser = streamtrunc.Chain([Member], {"a": 1}).parser(url="u")
    parser.parse("")
    assert (parser.done, seen) == (True, ["u", {"a": 1}, {}, {}])


@pytest.mark.parametrize(("name", "released"), of_both_releases("flags"))
def test_a_command_keeps_its_flags(name, released):
    assert set(released) <= set(flags(name))


@pytest.mark.parametrize(("arguments", "released"), of_both_releases("keys"))
def test_a_json_line_keeps_its_keys(arguments, released):
    assert set(released) <= set(json_keys(arguments))


def test_a_stored_config_file():
    result = streamtrunc.Chain.from_config(CONFIG).run(PAGE.read_text("utf-8"))
    released = stored("chain")
    assert result.output == released["output"]
    assert result.metadata.keys() >= released["metadata"].keys()
    del released["metadata"]["text_stats.grade"]  # A heuristic, which is free to improve.
    assert {key: result.metadata[key] for key in released["metadata"]} == released["metadata"]


def test_a_stored_test_pair(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    [pair] = find_pairs(tmp_path / "stored_handlers.py")
    pair.check()
    assert (str(pair), pair.path) == ("Byline-page", tmp_path / PAGE.name)


@pytest.mark.parametrize(("name", "released"), stored("pickled").items())
def test_a_stored_pickle(name, released):
    value = pickle.loads((STORED / "results-and-errors.pickle").read_bytes())[name]
    assert type(value).__name__ == name
    assert name not in streamtrunc.__all__ or type(value) is getattr(streamtrunc, name)
    for each in (value, pickle.loads(pickle.dumps(value))):
        assert {field: state(each)[field] for field in released} == released


def test_a_stored_part_has_its_markup_as_its_content():
    values = pickle.loads((STORED / "second/results.pickle").read_bytes())
    for name, released in stored("second/pickled").items():
        assert type(values[name]) is getattr(streamtrunc, name)
        assert {field: getattr(values[name], field) for field in released} == released
    part = values["Part"]
    assert (part.content, part.headings) == (part.html, (values["Heading"],))
    assert part == streamtrunc.Part(part.html, part.text, part.start, part.end, part.headings)
