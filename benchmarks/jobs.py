"""Each job, as streamtrunc does it, with its baseline from the standard library."""

from functools import partial
from io import BytesIO

from benchmarks import answers, stock
from benchmarks.job import COUNTER, OURS, STOCK, WHOLE, Job
from streamtrunc import (
    Chain,
    ExcerptParser,
    Filter,
    blurb,
    capture,
    clean_html,
    excerpt,
    messages,
    on_element,
    on_start,
    paginate,
    plain_text,
    preview,
    snippet,
    split,
    summary,
    to_markdown,
    truncate,
)

JOBS = {}
CHUNK = 1 << 16
_BASELINES = {COUNTER: stock.first_element, STOCK: stock.do_nothing, WHOLE: to_markdown}


def _add(key, title, function, *, reads, baseline=None, **details):
    job = JOBS[key] = Job(title, reads, **details)
    job.by(OURS)(lambda: function)
    if baseline:
        job.by(baseline)(lambda: _BASELINES[baseline])


def chunks(html, size=CHUNK):
    data = html.encode()
    return [data[start : start + size] for start in range(0, len(data), size)]


def _small_chunks(html):
    """Most posts would fit in one chunk of the usual size."""
    return chunks(html, 1024)


def _rewound(file):
    file.seek(0)
    return file


def summary_of(page):
    return page.title, page.description


def _capturing(*selectors):
    fields = {css: css for css in selectors}

    def values(source):
        # As an HTTP header would say it: the corpus is UTF-8, whatever its pages declare.
        encoding = None if isinstance(source, str) else "utf-8"
        first, *others = capture(source, fields, encoding=encoding).values()
        return sum(others, first)

    return values


class MarkLinks(Filter):
    @on_start("a[href]")
    def link(self, element, context):
        element.set_attribute("rel", "x-checked")


class NameHeadings(Filter):
    @on_element("h1, h2, h3")
    def heading(self, element, context):
        element.set_attribute("id", "x-" + "-".join(element.text.lower().split()))


_MARK_LINKS, _NAME_HEADINGS = Chain([MarkLinks]), Chain([NameHeadings])

_FIRST = {"reads": "posts", "baseline": COUNTER, "check": answers.MARKUP}
_add("excerpt", "First element of a post", excerpt, **_FIRST)
_add("excerpt-chunks", "`excerpt` from 1 kB chunks", excerpt, source=_small_chunks, **_FIRST)
_add(
    "excerpt-options",
    "`excerpt` with `prose`, `skip` and `drop`",
    lambda html: excerpt(html, prose=True, skip=".message, .note", drop="img, .footnote"),
    **_FIRST,
)
for suffix, reads in (("", "posts"), ("-brief", "brief posts")):
    remark = ", where the post opens with one sentence" if suffix else ""
    _add(
        f"excerpt-file{suffix}",
        f"`excerpt` from a binary file in memory{remark}",
        lambda file: excerpt(_rewound(file)),
        source=lambda html: BytesIO(html.encode()),
        **_FIRST | {"reads": reads},
    )
    _add(
        f"excerpt-parser{suffix}",
        f"`ExcerptParser().parse(post).text`{remark}",
        lambda html: ExcerptParser().parse(html).text,
        **_FIRST | {"reads": reads, "check": answers.TEXT_OF_MARKUP},
    )


def _fifty_words(source):
    return truncate(source, words=50)


_add("truncate", "First 50 words of a post", _fifty_words, check=answers.OPENING, reads="posts")
_add(
    "truncate-chunks",
    "50 words from 1 kB chunks",
    _fifty_words,
    source=_small_chunks,
    check=answers.OPENING,
    reads="posts",
)
_add(
    "truncate-options",
    '50 words with `boundary="sentence"`, `drop` and `base_url`',
    lambda html: truncate(
        html, words=50, boundary="sentence", drop="img, .footnote", base_url="https://blog.test/a/"
    ),
    reads="posts",
)
_add(
    "truncate-marker",
    "50 words, with a `marker` that the post lacks",
    lambda html: truncate(html, words=50, marker="read-on"),
    check=answers.OPENING,
    reads="posts",
)
_add(
    "truncate-chars",
    "`chars=300`",
    lambda html: truncate(html, chars=300),
    check=answers.OPENING,
    reads="posts",
)
_add(
    "truncate-size",
    "`size=1000`, beside 300 characters",
    lambda html: truncate(html, size=1000),
    reads="posts",
)

_POST = {"reads": "posts", "baseline": STOCK}
_add(
    "split",
    "`split(post, words=50)`",
    lambda html: split(html, words=50),
    found=all,
    **_POST,
)
_add(
    "paginate-words",
    "`paginate(post, words=200)`",
    lambda html: [part.html for part in paginate(html, words=200)],
    found=lambda parts: len(parts) > 1,
    **_POST,
)
_add(
    "paginate-size",
    "A post in parts of 4,096 UTF-16 units",
    lambda html: [part.text for part in paginate(html, size=answers.MESSAGE_SIZE, unit="utf-16")],
    check=answers.MESSAGES,
    note="LangChain's `HTMLSemanticPreservingSplitter` gives text, and counts its characters. It "
    "can keep chosen elements whole, which streamtrunc cannot. streamtrunc "
    "makes each part's markup as well as its text, and counts the markup.",
    **_POST,
)
_add(
    "text",
    "A post as plain text",
    plain_text,
    check=answers.LETTERS,
    note="html2text can wrap lines. inscriptis aligns the columns of tables "
    "and can annotate the text. streamtrunc does neither.",
    **_POST,
)
_add(
    "markdown",
    "A post as Markdown",
    to_markdown,
    check=answers.RENDERED,
    note="`python -m benchmarks.roundtrip` tells whose Markdown is right.",
    **_POST,
)
_add(
    "clean",
    "A post as clean HTML",
    clean_html,
    check=answers.TEXT_OF_MARKUP,
    note="nh3 can be told which tags to allow. streamtrunc drops footnotes' back-links. "
    "Answers are the same if they have the same text.",
    **_POST,
)
_add(
    "paginate-markdown",
    "A post in Markdown parts of 2,000 bytes",
    lambda html: [part.content for part in paginate(html, size=2000, format="markdown")],
    found=lambda parts: len(parts) > 1,
    reads="posts",
)
for key, title, options in (
    ("prose-parts", "", {}),
    (
        "prose-parts-overlap",
        ", with an overlap and repeats",
        {"overlap": 150, "repeat_headings": True, "repeat_table_headers": True},
    ),
):
    _add(
        key,
        f"A post of prose in Markdown parts of 1,000 bytes{title}",
        lambda html, options=options: list(paginate(html, size=1000, format="markdown", **options)),
        found=lambda parts: len(parts) > 1,
        note="Under a tenth of these posts' markup is code or tables.",
        reads="prose posts",
        baseline=WHOLE,
    )
_add("summary", "A post's summary", summary, reads="posts")
JOBS["summary"].by("`excerpt` with the same options")(
    lambda: partial(excerpt, **summary.__kwdefaults__)
)
_add(
    "markdown-size",
    "`to_markdown(post, size=500)`",
    partial(to_markdown, size=500),
    reads="posts",
    baseline=WHOLE,
)
for service in ("telegram", "discord", "slack"):
    _add(
        f"messages-{service}",
        f"A post's messages for {service.title()}",
        lambda html, service=service: list(messages(html, service)),
        reads="posts",
        baseline=WHOLE,
    )
_add("blurb", "`blurb`, beside 160 characters", blurb, reads="posts")
_add(
    "snippet",
    '`snippet(post, "stable release")`',
    lambda html: snippet(html, "stable release"),
    found=lambda html: "<mark>" in html,
    **_POST,
)

_PAGE = {"reads": "pages", "baseline": STOCK}
_VALUES = _PAGE | {"check": answers.VALUES, "found": any}
_add("preview", "Title and description of a page", lambda h: summary_of(preview(h)), **_VALUES)
_add("links", "Every `a::attr(href)` of a page", _capturing("a::attr(href)"), **_VALUES)
_add(
    "title-and-links",
    "`title` and every `a::attr(href)` at once",
    _capturing("title", "a::attr(href)"),
    **_VALUES,
)
for key, css in (
    ("link-text", "a"),
    ("paragraph-text", "div p"),
    ("child-classes", "body > div::attr(class)"),
):
    _add(key, f"`{css}` from a page's 64 kB chunks", _capturing(css), source=chunks, **_VALUES)
_add(
    "heading-ids",
    "Giving headings ids, from a page's 64 kB chunks",
    lambda source: _NAME_HEADINGS.run(source, encoding="utf-8").output,
    source=chunks,
    found=lambda output: b' id="x-' in output,
    **_PAGE,
)
_add("page-text", "A page's whole text, by capturing `body`", _capturing("body"), **_VALUES)
_add(
    "excerpt-page-text",
    "`ExcerptParser(blocks=None).parse(page).text`",
    lambda html: ExcerptParser(blocks=None).parse(html).text,
    **_PAGE,
)
_add(
    "rewrite",
    "Setting `rel` on every link of a page",
    lambda html: _MARK_LINKS.run(html).output,
    check=answers.LINKS_AND_TEXT,
    found=lambda output: 'rel="x-checked"' in output,
    **_PAGE,
)
_add(
    "main-content",
    "A page's main content as plain text",
    lambda html: plain_text(html, main_content=True),
    check=answers.ARTICLE,
    note="trafilatura can also extract readers' comments, drop repeated text, and write Markdown "
    "or XML. [Which tool is right more often](main-content.md#scores) is another measure.",
    **_PAGE,
)


def _in_chunks(**options):
    options |= {"main_content": True, "format": "markdown", "size": answers.CHUNK_SIZE}
    return lambda html: [part.content for part in paginate(html, **options)]


_MANUAL = {"reads": "manual pages", "found": lambda parts: len(parts) > 1}
_add(
    "page-chunks",
    "From a manual's page to Markdown chunks of 1,000 bytes",
    _in_chunks(),
    check=answers.CHUNKS,
    note="Each peer finds the main content and writes it, and semantic-text-splitter cuts that.",
    **_MANUAL,
)
_add(
    "page-chunks-overlap",
    'The same chunks with overlap, repeats and `before="h2"`',
    _in_chunks(overlap=100, repeat_headings=True, repeat_table_headers=True, before="h2"),
    **_MANUAL,
)


def _main_markdown(html):
    return [to_markdown(html, main_content=True)]


for key in ("page-chunks", "page-chunks-overlap"):
    JOBS[key].by(WHOLE)(lambda: _main_markdown)
