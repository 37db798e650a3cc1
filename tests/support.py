"""What the tests share: chunkings, a recording parser, the cases and generated markup."""

import json
import os
import random
import re
from pathlib import Path

from hypothesis import strategies as st

from benchmarks.builds import PACKAGE_FOLDER
from streamtrunc import Chain, Filter, Parser

ROOT = Path(__file__).parent.parent
# A process that a test starts must import the package from here.
INSTALLED_IN = PACKAGE_FOLDER.parent
EXAMPLES = int(os.environ.get("STREAMTRUNC_EXAMPLES", "50"))  # `.ci/run` asks for 200.


def some(documents):
    """All of them at 200 `EXAMPLES`, and otherwise that share, evenly spread."""
    return list(documents)[:: max(200 // EXAMPLES, 1)]


def seeds(count, first=0):
    """The seeds of generated documents: so many at 200 `EXAMPLES`, and in proportion otherwise."""
    return range(first, first + -(-count * EXAMPLES // 200))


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


class _Choices:
    """Reads bytes as a series of choices. A zero, like the end, chooses the first and simplest."""

    def __init__(self, data):
        self._bytes = iter(data)

    def of(self, *options):
        return options[next(self._bytes, 0) % len(options)]

    def joined(self, counts, *makers):
        """As many strings as one of `counts` says, each from one of `makers`."""
        return "".join([self.of(*makers)() for _ in range(self.of(*counts))])


def _generated(make, byte_count):
    """Hypothesis draws one string of bytes far sooner than nested values, and still shrinks it."""
    data = st.binary(min_size=byte_count, max_size=byte_count)
    return data.map(lambda drawn: make(_Choices(drawn)))


def _soup(choose):
    counts = (*range(25), *range(2, 9))
    return choose.joined(counts, lambda: choose.of(*SOUP_PARTS))


_TEXT_PARTS = (
    "one|two| | |\n|Three.|:|&amp;|&lt;|&nbsp;|&#233;|&#8217;|&copy\r\n|<!-- a-b -->|"
    "é|\u200b|山|川。|e\u0301|🇳🇴|👩\u200d🚀"
).split("|")
_FEW = (0, 1, 1, 1, 2, 2, 3, 4)


def _element(tag, content):
    return f"<{tag}>{content}</{tag.split()[0]}>"


def _inline(choose, depth=2):
    def text():
        return choose.joined(range(7), lambda: choose.of(*_TEXT_PARTS))

    def void():
        return choose.of("<br>", '<img src="i.png" />')

    def nested():
        tag = choose.of("em", "code", "strong", 'span class="x"')
        return _element(tag, _inline(choose, depth - 1))

    return choose.joined(_FEW, text, text, text, void, *[nested] * depth)


def _blocks(choose, depth=3):
    def inline():
        return _inline(choose)

    def link():
        return _element('a href="/x"', inline())

    def paragraph():
        tag = choose.of("p", "p", 'h2 id="t"', "pre", 'p class="message"')
        return _element(tag, choose.joined(_FEW, inline, inline, link))

    def textless():
        hidden = "<!-- note -->", "<script>a < b</script>", "<div hidden>no</div>"
        return choose.of("\n", "<hr>", *hidden)

    def inner():
        return _blocks(choose, depth - 1)

    def wrapper():
        return _element(choose.of("div", "blockquote"), inner())

    def items():
        tag = choose.of("ul", "ul", "ol", 'ol start="3"')
        return _element(tag, choose.joined(_FEW, lambda: _element("li", inner())))

    def table():
        rows = "<tr><td>{0}</td></tr>", "<tbody><tr><th>{0}</th><td>{0}</td></tr></tbody>"
        return _element("table", choose.of(*rows).format(inner()))

    nesting = [wrapper, items, table] * min(depth, 2)
    return choose.joined(_FEW, inline, paragraph, paragraph, textless, *nesting)


_BUDGETS = {
    "words": range(9),
    "chars": range(26),
    "blocks": (None, None, 0, 1, 2, 3),
    "boundary": ("word", "sentence"),
}
_OTHER_OPTIONS = {
    "prose": (False, True),
    "marker": ("more",),
    "drop": ("b", "div + p", "li"),
    "drop_ids": (False, True),
    "min_words": range(6),
    "read_more": ("<a href=/on>On</a>",),
    "base_url": ("https://site.test/a/",),
}


def _some_of(values):
    """Dictionaries that have any of the keys of `values`, each with one of its values."""

    def make(choose):
        is_given = choose.of((False, True), (False, False, False, True))
        return {key: choose.of(*values[key]) for key in values if choose.of(*is_given)}

    return _generated(make, 1 + 2 * len(values))


soup = _generated(_soup, 25)
well_formed = _generated(_blocks, 160)
units = st.sampled_from(["utf-8", "utf-16", "code-points"])
budgets = _some_of(_BUDGETS)
excerpt_options = _some_of(_BUDGETS | _OTHER_OPTIONS)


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
