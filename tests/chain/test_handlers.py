"""The ready-made handlers."""

import pytest

from streamtrunc import Chain, ConfigError, ExcerptParser
from streamtrunc._syntax.elements import HTML_FLAGS
from streamtrunc.handlers import (
    Accessibility,
    Breadcrumbs,
    Capture,
    CleanTitle,
    FlaggedPhrases,
    InjectMeta,
    Outline,
    TextStats,
)
from tests.support import every_form


def metadata(handler, html, config=None):
    chain = Chain([handler], config)
    first, *others = (chain.run(form).metadata for form in every_form(html))
    assert all(other == first for other in others)
    return first


def test_arguments_come_before_the_config():
    config = {"capture": {"custom": {"b": "b"}}}
    assert metadata(Capture, "<b>1</b><i>2</i>", config) == {"custom.b": ["1"]}
    assert metadata(Capture({"i": "i"}), "<b>1</b><i>2</i>", config) == {"i": ["2"]}


TAG = '<meta name="b" content="&quot;&lt;é">'


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>t</title>\n{}</head><body>",
        "<!doctype html><title>t</title>{}<p>",
        "{}",
        "<html>{}<body>",
        "<head><noscript><link></noscript>{}</head>",
        "<head>{}<noscript><img src=pixel></noscript></head>",
    ],
)
def test_inject_meta(page):
    body = '<b>"&lt;é</b>' * 2
    chain = Chain([Capture({"b": "b"}), InjectMeta, Capture({"seen": "head > meta::attr(name)"})])
    for form in every_form(page.format("") + body):
        result = chain.run(form)
        assert result.output in (page.format(TAG) + body, (page.format(TAG) + body).encode())
        assert result.metadata["seen"] == ["b"]


def test_clean_title():
    chain = Chain([CleanTitle], {"clean_title.patterns": [r"\s*\| Site$", "^News:"]})
    html = "<svg><title>a | Site</title></svg><title>News: A &amp; b\n | Site</title>"
    assert chain.run(html).output == "<svg><title>a | Site</title></svg><title>A &amp; b</title>"
    for pattern in (" | Site", " | Site$"):
        assert Chain([CleanTitle(pattern)]).run("<title>A b | Site").output == "<title>A b"
    assert chain.run("<title> &#65; </title>").output == "<title> &#65; </title>"


@pytest.mark.parametrize(
    "trail",
    [
        "<nav aria-label=Breadcrumb><ol class=breadcrumb><li><a>Home</a> ›<li>Maps</ol></nav>",
        "<div class=breadcrumb-icon></div><p id=breadcrumbs><a>Home</a> / <a>Maps</a></p>",
    ],
)
def test_breadcrumbs(trail):
    html = f"<body class=breadcrumbs><div class=has-breadcrumbs><a>Menu</a>{trail * 2}"
    assert metadata(Breadcrumbs, html) == {"breadcrumbs": ["Home", "Maps"]}


def test_outline():
    assert metadata(Outline(2), "<h1 id=a>One</h1><h3>No</h3><h2>T<i>wo</h2>") == {
        "outline.level": ["1", "2"],
        "outline.id": ["a", ""],
        "outline.text": ["One", "Two"],
    }


def test_text_stats():
    html = "<title>no</title><p>The c<b>a</b>t sat.<p hidden>no<p>It liked the table<style>no"
    assert metadata(TextStats(2), html) == {
        "text_stats.words": ["7"],
        "text_stats.minutes": ["4"],
        "text_stats.grade": [f"{0.39 * 7 / 2 + 11.8 * 8 / 7 - 15.59:.1f}"],
    }
    assert metadata(TextStats, "山川 a")["text_stats.words"] == ["3"]
    assert metadata(TextStats, "") == {"text_stats.words": ["0"], "text_stats.minutes": ["0"]}


def test_text_stats_counts_words_as_excerpts_do():
    for name in HTML_FLAGS:
        html = f"a<{name}>b</{name}>c ｶﾅ"
        text = ExcerptParser(blocks=None).parse(html).text
        count = len(text.replace("ｶﾅ", "x x").split())
        assert name == "plaintext" or metadata(TextStats, html)["text_stats.words"] == [str(count)]


def test_a_long_block_is_read_in_passages():
    html = "<b>" + "wo</b>rd <b>" * 40_000
    assert Chain([TextStats]).run(html).metadata["text_stats.words"] == ["40000"]


def test_flagged_phrases(tmp_path):
    html = "<p>CLICK\n <b>he</b>re: category, C++, 富士山です</p><p>buy</p><p>now<script>spam"
    phrases = ["spam", "cat", "buy now", "click here", "c++", "富士"]
    expected = {"flagged_phrases": ["click here", "c++", "富士"]}
    assert metadata(FlaggedPhrases(phrases), html) == expected
    (tmp_path / "list").write_text("\r\n\r\n".join(reversed(phrases)), "utf-8-sig")
    assert metadata(FlaggedPhrases, html, {"flagged_phrases.file": tmp_path / "list"}) == expected


def test_accessibility():
    html = "<h1>a</h1><h3>b</h3><img src=x><a href=y><img alt=''></a>"
    assert metadata(Accessibility, html) == {
        "accessibility.missing_lang": ["0"],
        "accessibility.skipped_heading": ["10"],
        "accessibility.missing_alt": ["20"],
        "accessibility.unnamed_link": ["31"],
        "accessibility.missing_title": ["0"],
    }
    sound = (
        "<html lang=en><title>t</title><h2></h2><h3></h3><h1></h1><a href=a><img alt=A></a>"
        "<a href=b aria-label=B></a><a href=c><svg><title>C</title></svg></a><a name=d></a>"
    )
    assert metadata(Accessibility, sound) == {}


@pytest.mark.parametrize(
    ("handler", "config", "cause"),
    [
        (Capture, {}, "needs a setting"),
        (CleanTitle, {}, "needs the setting 'clean_title.patterns'"),
        (CleanTitle, {"clean_title.patterns": "^("}, "has a bad one"),
        (FlaggedPhrases, {"flagged_phrases.file": "missing.txt"}, "missing.txt"),
        (Outline, {"outline.max_level": 7}, "from 1 to 6"),
        (TextStats, {"text_stats.words_per_minute": 0}, "above 0"),
    ],
)
def test_bad_settings(handler, config, cause):
    with pytest.raises(ConfigError, match=cause):
        Chain([handler], config)


def test_all_together_on_real_pages(corpus):
    readers = [Accessibility, Breadcrumbs, Outline, TextStats, FlaggedPhrases(["the"])]
    chain = Chain([*readers, CleanTitle("x"), InjectMeta, Capture({"m": "meta::attr(name)"})])
    for page in list(corpus.pages().values())[::4]:
        assert "text_stats.words" in chain.run(page, encoding="utf-8").metadata["m"]


def test_an_outline_leaves_out_permalinks_and_takes_the_ids_of_sections():
    html = (
        '<section id=a><span id=x></span><h1>C#<a href="#a">#</a></h1><section id=b>'
        '<h2><a href="#b">§</a> <a href="#toc">B</a></h2><h3>C</h3></section></section>'
        "<section id=d><p>text</p><h2>D</h2></section>"
    )
    found = metadata(Outline, html)
    assert found["outline.text"] == ["C#", "B", "C", "D"]
    assert found["outline.id"] == ["a", "b", "", ""]


def test_nested_breadcrumbs_are_steps_in_order():
    html = "<ul class=breadcrumb><li>Home<ul><li>News<ul><li>Today</ul></ul></ul>"
    assert metadata(Breadcrumbs, html) == {"breadcrumbs": ["Home", "News", "Today"]}


def test_every_reader_of_displayed_text_agrees():
    html = (
        '<p>one <symbol>two</symbol> three<i style="display:none"> x</i> <ruby>四<rt>y</rt></ruby>'
    )
    assert ExcerptParser().parse(html).text == "one two three 四"
    assert metadata(Capture({"p": "p"}), html) == {"p": ["one two three 四"]}
    assert metadata(TextStats, html)["text_stats.words"] == ["4"]
