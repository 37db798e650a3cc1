"""Seeded documents for the written forms: some full of punctuation, and some hostile."""

import random
from html import escape

from tests.support import SOUP_PARTS

_SIGNS = r"""* ** _ __ ` `` ``` ~ ~~ [ ] ( ) ! # ## - -- --- + = === > < & \ | : . , " ' $ @"""
_TEXTS = [*_SIGNS.split(), *"1. 2) &amp; &#35; <b> http://a.test é 山".split()]
_TEXTS += ["one", "two", "x", " ", " ", " "] * 5
_URLS = ["/a", "http://a.test/b_c", "/a(b", "/a)b", "/a b", "/a&copy;", "/a\\", "/<a>", "/a|b"]


def _text(choose):
    return escape("".join(choose.choices(_TEXTS, k=choose.randint(1, 6))))


def _inline(choose, marks):
    """No mark lies inside its own kind, and a space on each side lets Markdown write every one."""
    parts = []
    for _ in range(choose.randint(1, 3)):
        tag = choose.choice([*marks, "img", "", "", ""])
        url = escape(choose.choice(_URLS))
        if tag == "img":
            parts.append(f'<img src="{url}" alt="{_text(choose)}">')
        elif tag == "br":
            parts.append("a<br>")
        elif tag == "code":
            parts.append(f" <code>{_text(choose)}</code> ")
        elif tag:
            attributes = f' href="{url}" title="{_text(choose)}"' * (tag == "a")
            inner = _inline(choose, [mark for mark in marks if mark != tag])
            parts.append(f" <{tag}{attributes}>{inner}</{tag}> ")
        parts.append(_text(choose))
    return "".join(parts)


def _blocks(choose, depth):
    def line():
        return _inline(choose, ["em", "strong", "del", "a", "code", "br"])

    def block():
        tag = choose.choice(["p", "p", "h2", "pre", "table", *["ul", "ol", "blockquote"] * depth])
        if tag == "pre":
            content = "\n".join(f"x{_text(choose)}" for _ in range(choose.randint(1, 3)))
        elif tag == "table":
            content = "".join(f"<tr><{c}>a{line()}<{c}>b{line()}" for c in ("th", "td"))
        elif tag == "blockquote":
            content = _blocks(choose, depth - 1)
        elif tag in ("ul", "ol"):
            content = f"<li>{line()}</li><li>{_blocks(choose, depth - 1)}</li>"
        else:
            content = line()
        return f"<{tag}>{content}</{tag}>"

    return "\n".join(block() for _ in range(choose.randint(1, 3)))


def punctuated(seed):
    return _blocks(random.Random(seed), 1 + seed % 4 // 3)


_SCRIPT_URLS = ["javascript:a()", " JaVa\tScRiPt:a()", "&#106;avascript&colon;a()", "\x01data:,a"]
_SCRIPT_URLS += ["vbscript:a", "java\x00script:a", "\xa0javascript:a", "/a&quot; onclick=&quot;a"]
IDIOM_PARTS = [
    *('<sup><a href="#n">1</a></sup>', '<span class="sidenote">a b', '<div style="display:flex">'),
    *("\\(a^b", "\\)", '<span style="display:block">', "<code>a<br> b</code>", "$$"),
    *('<div class="fragment"><div class="line">', '<div class="code"><div><code>'),
    *("<q>", "</q>", "<s>", "</s>", "<label>", "</label>", "<kbd>", "<button>Copy</button>"),
    *('<span style="font-weight:700">', '<b style="font-weight:400">', "</span>", "</b>"),
    *('<span style="text-decoration:line-through">', '<span style="user-select:none">$ </span>'),
    *('<code style="white-space:pre">', '<div style="white-space:pre">', "a  b\n  c", "<pre>"),
    *('<span class="line">', '<span class="lineno">1</span>', '<div class="cm-content">', "<div>"),
    *('<tr><td class="blob-num" data-line-number="1"><td>', '<span class="lang">js</span>'),
    *("<table><tr><td>1<td><pre>x</pre></table>", '<a href="#a">¶</a>', '<a href="#a">↩</a>'),
    *('<h2>a<a href="/edit">edit</a>', '<li><input type="checkbox" checked>', "<blockquote>"),
    *('<li data-list="checked" class="ql-indent-1">', '<p style="mso-list:l0 level1">1.&nbsp;'),
    *("<math><mfrac><mn>1</mn><mi>*</mi></mfrac></math>", '<script type="math/tex">a_*<b</script>'),
    *('<span class="MathJax_Preview">a</span>', '<span class="math">\\(a]\\)</span>', "<p>$$a^b$$"),
    *('<img alt="🎉" class="emoji" src="e">', '<img alt="\\frac{a}{<b>}" src="f">', "$a^b$"),
    *("<img alt=a><noscript><img src=n></noscript>", "<picture><source srcset=p><img></picture>"),
    *('<video src="/v" title="]<b>"></video>', '<iframe src="//a.test/embed/1"></iframe>'),
    *('<video src="javascript:a"></video>', "<img src=p width=1 height=1>", '<p lang="ja">'),
]
HOSTILE_PARTS = [
    *IDIOM_PARTS,
    *SOUP_PARTS,
    *(f'<a href="{url}">' for url in _SCRIPT_URLS),
    *(f'<img src="{url}" alt="<b>">' for url in _SCRIPT_URLS),
    *(f"<{name}>" for name in "ol dt th thead tfoot figure figcaption code sup mark u s".split()),
    *("<img src=a onerror=b>", '<img data-src="javascript:a" srcset="data:a 1x">', "</code>"),
    *('<base href="javascript:a//">', "<a href=/a title='\"><script>'>", "<p style=a dir=rtl>"),
    *("<pre><code class='language-\"><b>'>", "<code class=language-c>", "<ol start=-3 reversed>"),
    *("<td colspan=99999 rowspan='2\"'>", "<li value=7>", "<p dir='\">'>", "&lt;script&gt;"),
    *("<table><tr><td>", "<table><tr><th>a<th>", "<ul><li>", "<dl><dt>", "\x02", "\x0f", "&#1;"),
    *("<div style='white-space:pre'>", "<details>", "<summary>", "<video>", "\ufeff"),
]


def hostile(seed):
    choose = random.Random(seed)
    return "".join(choose.choices(HOSTILE_PARTS, k=choose.randint(2, 30)))


def _touching(choose, depth):
    parts = []
    for _ in range(choose.randint(0, 4)):
        tag = choose.choice(["b", "i", "code", "s", "sup", "span", 'a href="http://a.test/"'])
        if depth and choose.random() < 0.55:
            parts.append(f"<{tag}>{_touching(choose, depth - 1)}</{tag.split()[0]}>")
        else:
            parts.append(choose.choice(["a", "1", "b ", " (c)", " ", " ", "\n", "<br>", "&nbsp;"]))
    return "".join(parts)


def touching(seed):
    """Marks that are empty, or that touch one another, or have only white space between them."""
    choose = random.Random(seed)
    return choose.choice(["<p>", "<p>", "<h2>", "<pre>", "<li>", ""]) + _touching(
        choose, 1 + seed % 3
    )


_LIVE_TEXTS = [
    *r"""<x-live> <x-live </x-live> <!-- <? <a@b.test> ]( ](/live) ![ [x] [^1] ]: ]:/live [a] ^
    &colon; &lt; &#60 &copy https://a.test/ https://a.test/_x www.a.test/ ftp://a.test/ a@b.test
    \| \\ $$ $a → { } ``` @everyone <@1> <!channel> /start || ># 🎉 。""".split(),
    *_TEXTS,
]
# A renderer may pass over one of these, and then see what follows it at the line's start.
_INVISIBLE_STARTS = ["\ufeff", "\u200b", "\u2060", "\xad", "\x01", "\xa0", "\u2003", "\x0b", "\x85"]
_BLOCK_OPENERS = ["```", "~~~", "# ", "- ", "1. ", "> ", "---", "[a]: /live", "    a", "<x-live>"]
_LIVE_URLS = [
    *_URLS,
    *'javascript&colon;a() &#106avascript:a /a](/live) /a` /a" /a*b* /__a__'.split(),
]
_LIVE_URLS += ["https://a.test/", "https://a.test/a b|c>*d*`)", "https://a.test/@everyone"]
LIVE_PARTS = [
    *IDIOM_PARTS,
    *map(escape, _LIVE_TEXTS),
    *(f'<a href="{escape(url)}">' for url in _LIVE_URLS),
    *(f"<{slash}{name}>" for name in "b i s code sup pre h2 p".split() for slash in ("", "/")),
    *("</a>", "<br>", "<li>", "<blockquote>", "<table><tr><th>a<th>", "<td>", "<img src=i alt='"),
    *("<a href=/t title='", "'>", "<span class=math>\\(", "\\)</span>"),
]


_LIVE_IDIOMS = [
    *("<q>{text}</q>", "<kbd>{text}</kbd>", '<span style="font-style:italic">{text}</span>'),
    *("<math><mtext>{text}</mtext><mi>{text}</mi></math>", "$${text}^a$$", "\\({text}=\\)"),
    *('<video src="{url}" title="{text}"></video>', '<img alt="\\frac{{a}}{{b}}{text}" src="f">'),
    *('<picture><source srcset="{url}"><img alt="{text}"></picture>', "<input type=checkbox>"),
    '<code style="white-space:pre">{text}\n{text}</code>',
]


def _live_text(choose):
    return escape("".join(choose.choices(_LIVE_TEXTS, k=choose.randint(1, 5))))


def _live_line(choose, depth=2):
    def nested(tag):
        return f"<{tag}>{_live_line(choose, depth - 1)}</{tag.split()[0]}>"

    def text():
        return _live_text(choose)

    def url():
        return escape(choose.choice(_LIVE_URLS))

    kinds = [
        *[text] * 5,
        *[lambda: f"<code>{text()}</code>"] * 2,
        lambda: f'<img src="{url()}" alt="{text()}" title="{text()}">',
        lambda: f'<span class="math">\\({text()}\\)</span>',
        lambda: "<br>",
        lambda: choose.choice(_LIVE_IDIOMS).format(text=text(), url=url()),
        *[lambda: nested(choose.choice(["b", "i", "s", "u", "sup"]))] * depth,
        *[lambda: nested(f'a href="{url()}" title="{choose.choice(["", text()])}"')] * depth,
    ]
    return "".join(choose.choice(kinds)() for _ in range(choose.randint(1, 4)))


_LIVE_BLOCKS = [
    *["<p>{}</p>"] * 4,
    *("<h2>{}</h2>", "<pre>{}\n{}</pre>", "<ul><li>{}<li><h3>{}</h3></ul>"),
    *("<blockquote><p>{}<p>{}</blockquote>", "<table><tr><th>{}<th><p>{}<p>{}</table>"),
]


def live(seed):
    """Signs, URLs and references in every place that holds text."""
    choose = random.Random(seed)
    blocks = choose.choices(_LIVE_BLOCKS, k=choose.randint(1, 2))
    return "".join(each.format(*(_live_line(choose) for _ in range(3))) for each in blocks)


def invisibly_opened(seed):
    """A line whose start is hidden behind invisible characters, and marks that may be dropped."""
    choose = random.Random(seed)
    tags = choose.choices(["b", "i", "s", "sup", "span", "code"], k=choose.randint(0, 2))
    hidden = ("".join(choose.choices(_INVISIBLE_STARTS, k=choose.randint(0, 2))) for _ in range(3))
    line = next(hidden) + "".join(f"<{tag}>{next(hidden)}" for tag in tags)
    line += escape(choose.choice(_BLOCK_OPENERS)) + choose.choice(["", "<sup>1</sup>"])
    line += "".join(f"</{tag}>" for tag in reversed(tags)) + choose.choice(["a", " ", ""])
    before = choose.choice(["<p>", "<p>", "<p>", "<p>a<br>", "<ul><li>", "<p>a</p><p>"])
    return f"{before}{line}<pre>&lt;img src=x onerror=go()&gt;</pre>"
