"""What the tests share: chunkings, a recording parser, the cases and generated markup."""

import json
import random
import re
from pathlib import Path

from hypothesis import strategies as st

from streamtrunc import Chain, Filter, Parser

ROOT = Path(__file__).parent.parent


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def examples(page, language):
    """The fenced blocks of one language in a page of the docs."""
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))


def pieces(data, size=1):
    return [data[i : i + size] for i in range(0, len(data), size)] or [data]


def random_pieces(data, seed, longest=12):
    sizes = random.Random(seed)
    chunks, position = [data[:0]], 0
    while position < len(data):
        size = sizes.randint(1, longest)
        chunks.append(data[position : position + size])
        position += size
    return chunks


def every_form(html):
    """The same document as `str` and as bytes: whole, by ones, and in random pieces."""
    for data in (html, html.encode()):
        yield from (data, pieces(data), random_pieces(data, 1))


class Recorder(Parser):
    """Records (kind, value, depth, span), with the pieces of a text joined."""

    def reset(self):
        super().reset()
        self.events = []

    def handle_starttag(self, tag, attrs):
        self.events.append(("start", (tag, attrs), self.depth, self.span))

    def handle_endtag(self, tag):
        self.events.append(("end", tag, self.depth, self.span))

    def handle_comment(self, data):
        self.events.append(("comment", data, self.depth, self.span))

    def handle_data(self, data):
        start, end = self.span
        if self.events and self.events[-1][0] == "text" and self.events[-1][2] == self.depth:
            _, before, _, (start, _) = self.events.pop()
            data = before + data
        self.events.append(("text", data, self.depth, (start, end)))


def events(source, **options):
    recorder = Recorder(**options)
    recorder.parse(source)
    return recorder.events


def outline(source, **options):
    """The body as tidy markup, with every implied tag written."""
    forms = {"start": "<{0[0]}>", "end": "</{}>", "text": "{}", "comment": "<!--{}-->"}
    markup = "".join(forms[kind].format(value) for kind, value, *_ in events(source, **options))
    return markup.removeprefix("<html><head></head><body>").removesuffix("</body></html>")


_NAMES = (
    "a b i em span p div ul li dl dd h1 h2 pre br hr img table tr td tbody caption colgroup col "
    "form button select option template script style title textarea xmp noscript iframe svg math "
    "mi desc foreignObject path html head body meta article x-y P DIV object nobr ruby rt input"
).split()
SOUP_PARTS = [
    *(f"<{name}>" for name in _NAMES),
    *(f"</{name}>" for name in _NAMES),
    *"< > </ <! <? <!-- --> --!> - & &amp &amp; &#6 &#x 5; &not in; = ' \" / ; ]]>".split(),
    *("<![CDATA[", "<!doctype html>", "<!--more-->", "<plaintext>", "<frameset>", "</>", "<image>"),
    *(
        "<p class=message>",
        '<div class="message">',
        "<div class='m tags'>",
        "<a href=x id=y>",
        "<p hidden>",
        "<path/>",
        "<a ",
    ),
    *(
        " ",
        "\n",
        "\r\n",
        "\r",
        "\0",
        "one",
        "two ",
        " Three. ",
        "é",
        "山川",
        "&nbsp;",
        "e\u0301",
        "🇳🇴",
    ),
    *("one", "two ", "<p>", "</p>", "<b>", "<div>", "</div>", "<li>") * 4,
]
soup = st.lists(st.sampled_from(SOUP_PARTS), max_size=24).map("".join)

_TEXT = st.lists(
    st.sampled_from(
        "one|two| | |\n|Three.|:|&amp;|&lt;|&nbsp;|&#233;|&#8217;|<!-- a-b -->|"
        "é|\u200b|山|川。|e\u0301|🇳🇴|👩\u200d🚀".split("|")
    ),
    max_size=6,
).map("".join)


def _wrapped(tags, content):
    return st.builds(lambda tag, inner: f"<{tag}>{inner}</{tag.split()[0]}>", tags, content)


def _sequence(*items):
    return st.lists(st.one_of(*items), max_size=4).map("".join)


_INLINE = st.recursive(
    _sequence(_TEXT, _TEXT, st.sampled_from(["<br>", '<img src="i.png" />'])),
    lambda inner: _sequence(
        _TEXT, _wrapped(st.sampled_from(["em", "code", "strong", 'span class="x"']), inner)
    ),
    max_leaves=4,
)
_LEAF_BLOCK = _wrapped(
    st.sampled_from(["p", "p", 'h2 id="t"', "pre", 'p class="message"']),
    _sequence(_INLINE, _wrapped(st.just('a href="/x"'), _INLINE)),
)
well_formed = st.recursive(
    _sequence(_LEAF_BLOCK, _LEAF_BLOCK, _INLINE, st.sampled_from(["\n", "<hr>"])),
    lambda inner: _sequence(
        _LEAF_BLOCK,
        _wrapped(st.sampled_from(["div", "blockquote"]), inner),
        _wrapped(st.just("ul"), _sequence(_wrapped(st.just("li"), inner))),
        _wrapped(
            st.sampled_from(["ol", 'ol start="3"']), _sequence(_wrapped(st.just("li"), inner))
        ),
        inner.map("<table><tr><td>{}</td></tr></table>".format),
        inner.map("<table><tbody><tr><th>{0}</th><td>{0}</td></tr></tbody></table>".format),
        st.sampled_from(["<!-- note -->", "<script>a < b</script>", "<div hidden>no</div>"]),
    ),
    max_leaves=4,
)
units = st.sampled_from(["utf-8", "utf-16", "code-points"])
budgets = st.fixed_dictionaries(
    {},
    optional={
        "words": st.integers(0, 8),
        "chars": st.integers(0, 25),
        "blocks": st.none() | st.integers(0, 3),
        "boundary": st.sampled_from(["word", "sentence"]),
    },
)
excerpt_options = st.builds(
    lambda budget, others: budget | others,
    budgets,
    st.fixed_dictionaries(
        {},
        optional={
            "prose": st.booleans(),
            "marker": st.just("more"),
            "drop": st.sampled_from(["b", "div + p", "li"]),
            "drop_ids": st.booleans(),
            "min_words": st.integers(0, 5),
            "read_more": st.just("<a href=/on>On</a>"),
            "base_url": st.just("https://site.test/a/"),
        },
    ),
)


def handler(*rules, base=Filter):
    """A handler from pairs of a decorator and a function of the subject alone."""
    made = base()
    made.rules = [subscribe(lambda subject, _, f=f: f(subject)) for subscribe, f in rules]
    return made


def rewritten(html, *rules):
    """The output of one filter, which is checked to be the same in every form of the input."""
    outputs = [Chain([handler(*rules)]).run(form).output for form in every_form(html)]
    assert outputs == [outputs[0]] * 3 + [outputs[0].encode()] * 3
    return outputs[0]


PARAGRAPH = f"<p>{'The ferry leaves the quay at dawn. ' * 12}</p>"


def meta(**tags):
    return "".join(f'<meta name="{n.replace("__", ":")}" content="{v}">' for n, v in tags.items())


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


HEAD_PARTS = [
    *(meta(og__title="A &amp; é"), meta(description="d\r\n"), "<meta content=x property=og:image>"),
    *('<link rel="stylesheet" href="a">', '<link href="b" rel="icon">', "<title>t</title>"),
    *(json_ld({"@type": "Article", "author": "J"}), '<script async src="s">a<b</script>'),
    *("<style>a{}</style>", "<!-- c -->", "<head>", f"<h1>t</h1>{PARAGRAPH * 5}", PARAGRAPH),
]
