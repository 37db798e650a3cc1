"""The compiled build behaves as the pure one does.

Compiled code checks each value against its annotation, and has no limit on recursion. So these
tests give it odd values and deep input.
"""

import copy
import inspect
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from fractions import Fraction
from importlib import import_module

import pytest

import streamtrunc
from benchmarks.builds import IS_COMPILED, PACKAGE_FOLDER, pure
from tests.forms.generated import hostile, live, punctuated
from tests.support import INSTALLED_IN, ROOT, pieces, seeds

compiled_only = pytest.mark.skipif(not IS_COMPILED, reason="STREAMTRUNC_COMPILED names no build")
PAGE = (ROOT / "examples/page.html").read_text("utf-8")
POST = (ROOT / "examples/post.html").read_text("utf-8")
IN_CHUNKS = {"format": "markdown", "size": 700, "overlap": 90, "repeat_headings": True}


def _handlers(st):
    ready = import_module(f"{st.__name__}.handlers")
    return [ready.Outline, ready.TextStats, ready.Accessibility]


JOBS = {
    "summary": lambda st, html: st.summary(html, read_more="<a href=/>On</a>"),
    "blurb": lambda st, html: st.blurb(html),
    "split": lambda st, html: st.split(html, words=40, boundary="sentence"),
    "markdown": lambda st, html: st.to_markdown(html, base_url="https://a.test/b/"),
    "clean": lambda st, html: st.clean_html(html),
    "main content": lambda st, html: st.plain_text(html, main_content=True, links=True),
    "parts": lambda st, html: st.paginate(html, **IN_CHUNKS),
    "messages": lambda st, html: st.messages(html, "slack"),
    "snippet": lambda st, html: st.snippet(html, "new release"),
    "passages": lambda st, html: st.passages(html, "what is new", size=600),
    "outline": lambda st, html: st.outline(html),
    "preview": lambda st, html: st.preview(html, need=["lead", "author", "published"]),
    "capture": lambda st, html: st.capture(html, {"a": "a::attr(href)", "b": "li + li, h2"}),
    "chain": lambda st, html: st.Chain(_handlers(st)).run(html),
}


def outcome(call, st, *arguments):
    """The classes of two packages are never equal, so this gives a result or an error as text."""
    try:
        result = call(st, *arguments)
        return repr(list(result) if isinstance(result, Iterator) else result)
    except Exception as error:
        return f"{type(error).__name__}: {error}".replace(st.__name__, "streamtrunc")


def test_the_version_names_the_build():
    command = [sys.executable, "-m", "streamtrunc", "--version"]
    has_extensions = any(PACKAGE_FOLDER.glob("_engine/loop.*.*"))
    assert subprocess.check_output(command, cwd=INSTALLED_IN, text=True) == (
        f"streamtrunc {streamtrunc.__version__} ({'compiled' if has_extensions else 'pure'})\n"
    )


@compiled_only
@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_answers_on_the_corpus_are_identical(corpus, job):
    for html in [*corpus.posts(), *corpus.pages().values()]:
        answer = outcome(job, streamtrunc, html)
        assert answer == outcome(job, pure(), html)
        assert not answer.startswith("TypeError")


class Marked(str):
    """Like `markupsafe.Markup`, it is a `str` of another class."""


class Count(int):
    pass


ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 3, 2**70, Count(2), 1.0, 2.5, Fraction(3)),
    *("", "p", Marked("p"), b"p", len, str.split, object),
    *(
        [],
        (),
        {},
        ["p"],
        [3],
        [None],
        [b"p"],
        [Marked("lead")],
        {"a": 3},
        {3: "p"},
        {"a": Marked("p")},
    ),
]
# Each call has arguments that work, of which one at a time is replaced.
CALLS = {
    **{name: {} for name in ("excerpt", "summary", "blurb", "outline", "preview", "to_markdown")},
    **{name: {"words": 9} for name in ("truncate", "split", "plain_text", "clean_html")},
    "paginate": {"size": 200, "format": "markdown"},
    "messages": {"service": "telegram"},
    "snippet": {"query": "ferry"},
    "passages": {"query": "ferry", "size": 200},
    "capture": {"fields": {"a": "p"}},
}


@compiled_only
@pytest.mark.parametrize("name", CALLS)
def test_odd_arguments_give_the_same_results_and_errors(name):
    def call(st, arguments):
        return getattr(st, name)(**arguments)

    for parameter in inspect.signature(getattr(streamtrunc, name)).parameters:
        for value in ODD_VALUES:
            arguments = {"source": POST, **CALLS[name], parameter: value}
            expected = outcome(call, pure(), arguments)
            assert outcome(call, streamtrunc, arguments) == expected, (parameter, value)


@compiled_only
@pytest.mark.parametrize("action", ["set_attribute", "rename", "before", "set_content", "replace"])
def test_a_filter_that_passes_odd_values_gets_the_same_errors(action):
    def call(st, arguments):
        class Editor(st.Filter):
            @st.on_element("p")
            def edit(self, element, context):
                getattr(element, action)(*arguments)
                return arguments

        return st.Chain([Editor]).run(POST)

    for value in ODD_VALUES:
        for arguments in (value,), ("id", value):
            assert outcome(call, streamtrunc, arguments) == outcome(call, pure(), arguments)


_VALUES = """
import pickle, sys, streamtrunc as st, streamtrunc.handlers as ready
page = "<title>Ferry</title><h1 id=a>Times</h1><p>It leaves at ten.<p>Bring a coat."
chain = st.Chain([ready.Outline, ready.Capture({"p": "h1 + p"})])
try:
    st.plain_text("<b><b><b>", limits=st.Limits(max_depth=1))
except st.LimitError as caught:
    error = caught
values = [st.preview(page), st.ExcerptParser().parse(page), *st.paginate(page, words=3)]
values += [*st.outline(page), st.ConversionParser("text").parse(page), chain.run(page)]
"""
_STORE = _VALUES + "sys.stdout.buffer.write(pickle.dumps((values, error, chain)))"
_OPEN = (
    _VALUES
    + """
stored, stored_error, stored_chain = pickle.loads(sys.stdin.buffer.read())
assert (stored, stored_chain.run(page)) == (values, values[-1])
assert (repr(stored_error), vars(stored_error)) == (repr(error), vars(error))
"""
)


@compiled_only
def test_each_build_opens_the_pickles_of_the_other(tmp_path):
    compiled = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(PACKAGE_FOLDER, tmp_path / "streamtrunc", ignore=compiled)
    for writer, reader in (tmp_path, INSTALLED_IN), (INSTALLED_IN, tmp_path):
        stored = subprocess.check_output([sys.executable, "-c", _STORE], cwd=writer)
        subprocess.run([sys.executable, "-c", _OPEN], cwd=reader, input=stored, check=True)


@pytest.mark.parametrize(
    ("outer", "unit"),
    [
        ("", "<div>"),
        ("", "<b>"),
        ("", "<ol><li>a"),
        ("", "<blockquote><dl><dd>"),
        ("<math>", "<msqrt>"),
        ("<pre>", "<span class=line>"),
        ("<p>$$", "\\sqrt{"),
        ("<script type=application/ld+json>", '{"author":['),
    ],
)
@compiled_only
def test_input_nested_to_the_limit_needs_no_deep_stack(outer, unit):
    count = (streamtrunc.Limits().max_depth - 2) // max(unit.count("<"), 1)
    html, outcomes = f"{outer}{unit * count}The ferry leaves at ten.$$", []
    usual = threading.stack_size(1 << 19)  # This is what a thread gets on macOS.
    try:
        work = (outcome(job, streamtrunc, html) for job in JOBS.values())
        thread = threading.Thread(target=outcomes.extend, args=[work])
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert outcomes == [outcome(job, pure(), html) for job in JOBS.values()]


@pytest.mark.parametrize(
    "make",
    [
        lambda: streamtrunc.ExcerptParser(blocks=None, words=60, drop="li + li", prose=True),
        lambda: streamtrunc.ConversionParser("markdown", handlers=_handlers(streamtrunc)),
        lambda: streamtrunc.ConversionParser("text", main_content=True),
        lambda: streamtrunc.PreviewParser(need=["lead", "author"]),
        lambda: streamtrunc.ExcerptParser(section="b", blocks=None),
        lambda: streamtrunc.Chain(_handlers(streamtrunc)).parser(),
    ],
    ids=["excerpt", "markdown", "main content", "preview", "section", "chain"],
)
@pytest.mark.parametrize("form", [str, str.encode])
def test_a_copy_of_a_parser_shares_nothing_with_it(make, form):
    generated = [each(seed) for each in (hostile, punctuated, live) for seed in seeds(8)]
    for html in map(form, [PAGE + "</html><!-- -->\n<p>More", *generated]):
        parser, expected = make(), make().parse(html)
        chunks = list(pieces(html, len(html) // 6 + 1))
        for index, chunk in enumerate(chunks):
            assert copy.deepcopy(parser).parse(chunks[index:]) == expected
            parser.feed(chunk)
        assert parser.parse([]) == expected


def test_a_copy_of_a_part_parser_gives_the_same_parts():
    parser, half = streamtrunc.PartParser(size=200, format="markdown"), len(PAGE) // 2
    parser.feed(PAGE[:half])
    for each, rest in (copy.deepcopy(parser), PAGE[half:]), (parser, "<p>Another end"):
        each.feed(rest)
        each.close()
        expected = streamtrunc.paginate(PAGE[:half] + rest, size=200, format="markdown")
        assert list(each.read_parts()) == list(expected)


def test_a_unit_that_raises_stop_iteration_loses_no_parts_in_silence():
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(streamtrunc.paginate(POST, size=50, unit=lambda text: next(iter(()))))
