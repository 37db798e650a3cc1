"""Nesting: implied tags, scopes, svg and math, and the departures that the docs list."""

import re
from collections import Counter

import pytest

from streamtrunc import LimitError, Limits
from tests.html5lib_data import tree_tests
from tests.support import ROOT, events, outline


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>a<br>b<p>c", "<p>a<br></br>b</p><p>c</p>"),
        ("<ul><li>a<ul><li>b</ul><li>c</ul>", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("<dl><dt>a<dd>b<dt>c</dl>", "<dl><dt>a</dt><dd>b</dd><dt>c</dt></dl>"),
        ("<table><td>a<td>b", "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>"),
        ("<div/>a</span></div>", "<div>a</div>"),
        (
            "<svg><path/><title><b>t</b></title></svg>",
            "<svg><path></path><title><b>t</b></title></svg>",
        ),
        ("<svg><g><p>a", "<svg><g></g></svg><p>a</p>"),
        ("<h1>a</h2>b", "<h1>a</h1>b"),
        ("a</p></br>", "a<p></p><br></br>"),
        ("<div>a</body>b</div>", "<div>ab</div>"),
        ("<a>1<a>2", "<a>1</a><a>2</a>"),
        ("<b><p>1</b>2</p>3", "<b><p>12</p></b>3"),
        ("<p><b>1<p>2", "<p><b>1</b></p><p>2</p>"),
        ("<table><div>a</div></table>", "<table><div>a</div></table>"),
        ("<tr><td>a<td>b</tr>", "<tr><td>a</td><td>b</td></tr>"),
        ("<noscript><p>a</p></noscript>", "<noscript><p>a</p></noscript>"),
    ],
)
def test_nesting(html, expected):
    assert outline(html) == expected


def test_the_body_ends_at_its_end_tag_where_nothing_follows():
    html = "<body><p>a</body>\n</html>\n"
    ends = [(tag, html[slice(*span)]) for kind, tag, _, span in events(html) if kind == "end"]
    assert ends == [("head", ""), ("p", ""), ("body", "</body>"), ("html", "</html>")]


def test_max_depth():
    assert events("<div>" * 5, limits=Limits(max_depth=5))
    with pytest.raises(LimitError, match="max_depth=5 at offset 25"):
        events("<div>" * 6, limits=Limits(max_depth=5))


def expected_elements(document):
    """Level and name of each element. A template's content counts as its children."""
    contents = []
    for match in re.finditer(r"(?m)^\| ( *)(?:<(?!!)(?:svg |math )?(.*)>|content)$", document):
        level = len(match[1]) // 2
        contents = [outer for outer in contents if outer < level]
        if match[2]:
            yield level - len(contents), match[2].lower()
        else:
            contents.append(level)


def our_elements(html):
    level = 0
    for kind, value, *_ in events(html):
        if kind == "start":
            yield level, value[0]
        level += (kind == "start") - (kind == "end")


# Each departure that docs/limits.md lists, by the markup that brings it about. The first counts.
FORMATTING = r"<(a|b|i|s|u|em|font|nobr|code|strike)[ >]"
METADATA = "base|link|meta|noframes|script|style|template|title"
DEPARTURES = {
    "Late `frameset`": r"(?s).<frameset",
    "Table parts in a `template`": r"<template>.*<(tr|td|col|tbody|thead)",
    "Metadata after `</head>`": rf"(?s)</head>.*<({METADATA})",
    "No-quirks mode": r"<p><table>",
    "No foster parenting": r"<table",
    "No adoption agency": FORMATTING,
    "Table parts outside a table": r"<(t[rdh]|tbody|thead|tfoot|caption|col)>",
    "`noscript` opening a fragment": r"^<noscript>",
}


def test_tree_construction_departs_only_as_documented(corpus):
    outcomes = Counter()
    for test in tree_tests(corpus):
        if "document-fragment" in test or "script-on" in test:
            continue
        html = test["data"]
        if list(our_elements(html)) == list(expected_elements(test["document"])):
            outcomes["Same nesting"] += 1
        else:
            kinds = [kind for kind, sign in DEPARTURES.items() if re.search(sign, html, re.I)]
            assert kinds, html
            outcomes[kinds[0]] += 1
    documented = (ROOT / "docs/limits.md").read_text("utf-8")
    for kind, count in outcomes.items():
        assert f"| {kind} | {count:,} |" in documented, outcomes
