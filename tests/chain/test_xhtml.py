"""A filter's output reads one way: a browser and `truncate` see the elements that it saw."""

import random

import pytest

from streamtrunc import Chain, capture, on_start, on_text, truncate
from tests.support import handler, rewritten, seeds

ROOT = '<html xmlns="http://www.w3.org/1999/xhtml"><body>'
DECLARED = '<?xml version="1.0"?>' + ROOT
DISARM = on_start("*"), lambda element: element.remove_attribute("onerror")
LIVE = "<img src=x onerror=go()>"


@pytest.mark.parametrize(
    ("start", "body", "expected"),
    [
        (ROOT, f"<style/>{LIVE}</style>", "<style></style><img src=x></style>"),
        (ROOT, '<script src="a" />b', '<script src="a" ></script>b'),
        (DECLARED, '<a id="a"/><br/><![CDATA[a & b]]>', '<a id="a"/><br/><![CDATA[a & b]]>'),
        (DECLARED, "<p><![CDATA[a <b> & c]]>d", "<p>a &lt;b&gt; &amp; cd"),
        (DECLARED, "<p><![CDATA[a > b", "<p>a &gt; b"),
        (DECLARED, "<svg><text><![CDATA[a<b]]></text></svg>", None),
        ("<html><body>", f"<style/>{LIVE}</style>", None),
    ],
)
def test_only_what_would_read_in_two_ways_is_changed(start, body, expected):
    assert rewritten(start + body, DISARM) == start + (expected or body)
    assert rewritten(start + body, (on_start("q"), print)) == start + (
        expected.replace("<img src=x>", LIVE) if expected else body
    )


def test_cdata_is_text_to_a_filter():
    shout = on_text("p"), lambda text: text.replace(text.text.upper())
    assert (
        rewritten(f"{DECLARED}<p>a<![CDATA[<b>]]>c</p>", shout) == f"{DECLARED}<p>A&lt;B&gt;C</p>"
    )


def test_readers_go_on_reading_as_a_browser_does():
    assert capture(f"{ROOT}<style/>{LIVE}</style>", {"a": "img::attr(src)"}) == {"a": []}


_PARTS = [
    *(f"<{name}{slash}>" for name in "style title div svg span".split() for slash in ("", "/")),
    *(f"</{name}>" for name in "style title div svg span foreignObject".split()),
    *("<![CDATA[", "]]>", ">", '<a title="', '">', "<foreignObject>", "<!--", "-->", "<math>"),
    *("<plaintext/>", "<textarea/>", "<xmp/>", "<table/>", "<p>", LIVE, LIVE, LIVE),
]


@pytest.mark.parametrize("start", [ROOT, DECLARED, '<?xml version="1.0"?><!DOCTYPE html [<!a>'])
def test_nothing_that_a_filter_has_disarmed_comes_alive(lexbor, start):
    chain = Chain([handler(DISARM)])
    for seed in seeds(2500):
        choose = random.Random(seed)
        html = start + "".join(choose.choices(_PARTS, k=choose.randint(2, 9)))
        output = chain.run(html).output
        for markup in (output, truncate(output, words=99)):
            assert not lexbor(markup).css("[onerror]"), (html, markup)
