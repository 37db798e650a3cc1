"""Checks that both the property tests and the fuzzers run."""

from contextlib import contextmanager
from functools import reduce
from operator import methodcaller as do
from unittest.mock import patch

from benchmarks.builds import pure
from streamtrunc import Chain, HandlerError, on_element, on_end, on_start, on_text
from streamtrunc._chain import pipeline
from streamtrunc._engine.scanner import Scanner
from streamtrunc._excerpt import plan
from streamtrunc._excerpt.api import excerpt as excerpt_module
from streamtrunc._excerpt.api import parser
from tests.support import handler, random_pieces

EVENTS = [on_start, on_start, on_end, on_element, on_text]
SELECTORS = (
    "a|a[href]|b|li|img|div|p|.m|#y|[hidden]|div.tags|div.tags a|.m > *|li + li|svg|path|title|"
    "script|style|form|select|body|head|html|tr|textarea|b:first-child|*"
).split("|")
# Were any of this text to become markup, it would make a `u` element.
EDITS = [
    repr,
    do("remove"),
    do("unwrap"),
    do("rename", "span"),
    do("set_attribute", "title", '"><u>'),
    do("remove_attribute", "href"),
    *(
        do(name, text)
        for name in ("before", "after", "prepend", "append", "set_content", "replace")
        for text in ("u>", "--></title></textarea><u>")
    ),
]


# What is patched here is in modules that are never compiled, so it holds for both builds.
_ONE_TAG = Scanner._Scanner__tag


@contextmanager
def general_path():
    """Every token goes through the scanner's hooks and the full rules, and is reported."""
    with (
        patch.multiple(Scanner, parse_starttag=_ONE_TAG, parse_endtag=_ONE_TAG),
        patch.object(pipeline, "within_limits", lambda document: False),
        patch.object(parser, "find_opening", lambda *arguments: None),
        patch.object(excerpt_module, "_find_opening", lambda: lambda *arguments: None),
        patch.object(plan, "_plans", {}),
        patch.object(plan, "_may_open_plainly", lambda options: False),
    ):
        yield


@contextmanager
def counting_runs(kind):
    """Gives a list of the lengths that `Structure` or `Skim` reads without the scanner."""
    lengths, scan_into = [], Scanner._scan_into

    class Counting:
        def __init__(self, tokens):
            self._tokens = tokens

        def __getattr__(self, name):
            return getattr(self._tokens, name)

        def run(self, data, index, base):
            lengths.append(len(data) - index)  # Unless it returns, a listener stopped it.
            end = self._tokens.run(data, index, base)
            lengths[-1] = end - index
            return end

    def counted(scanner, tokens, *others):
        return scan_into(scanner, Counting(tokens) if type(tokens) is kind else tokens, *others)

    with patch.object(Scanner, "_scan_into", counted):
        yield lengths


@contextmanager
def calls_of(module, path):
    """Gives the list of each call's arguments. The calls must come through `pure()`."""
    *owners, name = path.split(".")
    owner = reduce(getattr, owners, pure(module))
    calls, function = [], getattr(owner, name)

    def noting(*arguments):
        calls.append(arguments)
        return function(*arguments)

    with patch.object(owner, name, noting):
        yield calls


def check_chain(html, rules, seed):
    """`rules` are triples from `EVENTS`, `SELECTORS` and `EDITS`."""

    def outcome(source, with_depth=seed % 2):
        seen = []

        def noting(edit):
            def callback(subject):
                seen.append(repr(subject))
                if with_depth and hasattr(subject, "depth"):
                    seen.append((subject.depth, subject.end, dict(subject.attrs)))
                edit(subject)

            return callback

        chain = Chain([handler(*((when(css), noting(edit)) for when, css, edit in rules))])
        try:
            return chain.run(source).output, seen
        except HandlerError as error:
            assert not isinstance(error.__cause__, (AssertionError, LookupError))
            return str(error), seen

    with general_path():
        expected = outcome(html)
    assert outcome(html) == expected
    assert outcome(random_pieces(html, seed, 1 + seed * 3)) == expected
