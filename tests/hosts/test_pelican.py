"""Builds a real Pelican site."""

import os
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from streamtrunc import plain_text
from tests.support import INSTALLED_IN, examples

FILES = {
    "content/tides.md": """Title: Tides
Date: 2024-01-02

<div class="message">Old post.</div>

See [the moon]({filename}moon.rst)[^1] and ![a chart]({static}chart.png).

Second paragraph.

[^1]: A note.
""",
    "content/moon.rst": """Moon
####

:date: 2024-01-01

Phases
======

It pulls `the tides <{filename}tides.md>`_ [1]_.

More.

.. [1] A note.
""",
    "content/own.md": "Title: Own\nDate: 2024-01-03\nSummary: By the author.\n\nNot this.",
    "content/chart.png": "",
    "theme/templates/index.html": "{% for a in articles %}[{{ a.summary }}]\n{% endfor %}",
    "theme/templates/category.html": "{% include 'index.html' %}",
    "theme/templates/article.html": "{{ article.content }}[{{ article.content|truncate_html(1) }}]",
}
SETTINGS = """
PATH, THEME, SITEURL, TIMEZONE = "content", "theme", "https://site.test", "UTC"
ARTICLE_URL = ARTICLE_SAVE_AS = "posts/{slug}.html"
FEED_ALL_ATOM = "feed.xml"
PLUGINS = ["streamtrunc.pelican"]
"""


RECOMMENDED = next(code for code in examples("docs/sites.md", "python") if "STREAMTRUNC" in code)


def build(folder, settings, fatal="errors"):
    for name, text in {**FILES, "pelicanconf.py": SETTINGS + settings}.items():
        if not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
    command = [sys.executable, "-m", "pelican", "--fatal", fatal]
    environment = os.environ | {"PYTHONPATH": str(INSTALLED_IN), "COLUMNS": "200"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def summaries(root):
    return [
        "<p>By the author.</p>",
        f'<p>See <a href="{root}/posts/moon.html">the moon</a> and '
        f'<img alt="a chart" src="{root}/chart.png">.</p>',
        '<p>It pulls <a class="reference external" '
        f'href="{root}/posts/tides.html">the tides</a> .</p>',
    ]


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("cached", [False, True])
def test_index_feed_and_articles(tmp_path, relative, cached):
    settings = f"RELATIVE_URLS = {relative}\nCACHE_CONTENT = LOAD_CONTENT_CACHE = {cached}"
    site = "https://site.test"
    for _ in range(1 + cached):
        built = build(tmp_path, settings)
        assert built.returncode == 0, built.stdout + built.stderr
        output = tmp_path / "output"
        for page, root in (("index.html", "."), ("category/misc.html", "..")):
            expected = [f"[{each}]" for each in summaries(root if relative else site)]
            assert (output / page).read_text("utf-8").splitlines() == expected
        feed = ElementTree.parse(output / "feed.xml").findall(".//{*}summary")
        assert [entry.text for entry in feed] == summaries(site)
        article = (output / "posts/tides.html").read_text("utf-8")
        assert f'href="{".." if relative else site}/posts/moon.html"' in article
        assert "Second paragraph." in article
        assert article.endswith('[<div class="message">Old…</div>]')


def test_the_generator_cache_keeps_no_stale_summary(tmp_path):
    cache = "CACHE_CONTENT = LOAD_CONTENT_CACHE = True\nCONTENT_CACHING_LAYER = 'generator'\n"
    build(tmp_path, cache)
    (tmp_path / "pelicanconf.py").unlink()
    build(tmp_path, cache + "STREAMTRUNC = {'words': 1}")
    assert "[<p>See…</p>]" in (tmp_path / "output/index.html").read_text("utf-8")


def test_the_settings_in_the_docs(tmp_path):
    settings = RECOMMENDED + """STREAMTRUNC["read_more"] = '<a href="#">Read more</a>'"""
    posts = {
        "long": "Five words make a sentence. " * 30,
        "marked": 'Say "&lt;".\n\n<!--more-->\n\nNot this.',
        "capped": "word " * 2000 + "\n\n<!--more-->",
    }
    for folder in ("content", "theme/templates"):
        (tmp_path / folder).mkdir(parents=True)
    for name, text in posts.items():
        (tmp_path / f"content/{name}.md").write_text(f"Title: {name}\nDate: 2020-01-01\n\n{text}")
    (tmp_path / "theme/templates/article.html").write_text(examples("docs/sites.md", "jinja")[0])
    assert build(tmp_path, settings).returncode == 0
    index = (tmp_path / "output/index.html").read_text("utf-8")
    more = '<a href="https://site.test/posts/{}.html#">Read more</a></p>]'.format
    assert "Second paragraph." in index
    assert "[<p>" + "Five words make a sentence. " * 24 + more("long") in index
    assert '[<p>Say "&lt;". ' + more("marked") in index
    [capped] = [line[1:-1] for line in index.splitlines() if line.endswith(more("capped"))]
    assert 3990 < len(capped.encode()) <= 4000
    article = (tmp_path / "output/posts/marked.html").read_text("utf-8")
    assert article == '<meta name="description" content="Say &#34;&lt;&#34;. Not this.">'


def test_the_default_theme_shows_one_link_for_each_summary(tmp_path):
    assert build(tmp_path, RECOMMENDED + "THEME = 'notmyidea'").returncode == 0
    index = (tmp_path / "output/index.html").read_text("utf-8").lower()
    assert index.count("read more") == 2  # The newest of the three posts is shown whole.


def test_notes_lists_and_links_within_a_post(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content/list.md").write_text("Title: List\nDate: 2020-01-01\n\n* [a](#b)")
    note = (
        "Note\n####\n\n:date: 2020-01-01\n\n.. contents::\n\n.. note:: Old.\n\nA\n=\n\nReal text."
    )
    (tmp_path / "content/note.rst").write_text(note)
    build(tmp_path, "STREAMTRUNC = {'words': 1}")
    index = (tmp_path / "output/index.html").read_text("utf-8")
    assert '<li><a href="https://site.test/posts/list.html#b">a</a></li>' in index
    assert "[<p>Real…</p>]" in index


@pytest.mark.parametrize("unit", ["utf-8", "code-points"])
def test_size_holds_after_links_are_rewritten(tmp_path, unit):
    (tmp_path / "content").mkdir()
    (tmp_path / "content/n.md").write_text(
        "Title: N\nDate: 2020-01-01\n\n" + "[é](#a) " * 30, "utf-8"
    )
    options = {"size": 190, "unit": unit, "read_more": '<a href="#">On</a>'}
    build(tmp_path, f"STREAMTRUNC = {options}")
    summary = (tmp_path / "output/index.html").read_text("utf-8").splitlines()[-1][1:-1]
    link = '<a href="https://site.test/posts/n.html#a">é</a>'
    assert len(summary.encode() if unit == "utf-8" else summary) <= 190
    assert summary.count(link[:-4]) == 2
    assert summary.endswith(' <a href="https://site.test/posts/n.html#">On</a></p>')


def test_a_post_without_a_paragraph_gets_more_than_the_link(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content/list.md").write_text("Title: L\nDate: 2020-01-01\n\n# A\n\n* b\n\n# C")
    build(tmp_path, "STREAMTRUNC = {'read_more': '<i>On</i>'}")
    assert "[<ul>\n<li>b</li>\n</ul><i>On</i>]" in (tmp_path / "output/index.html").read_text(
        "utf-8"
    )


EARLIER = """
from pelican import signals

def posts(sender):
    sender = sender[0] if isinstance(sender, list) else sender
    return sender.articles if hasattr(sender, "articles") else [sender]

def visit(sender):
    for post in posts(sender):
        if getattr(post, "title", "") == "Tides":
            %s

def register():
    signals.%s.connect(visit)
"""


@pytest.mark.parametrize(
    ("action", "signal"),
    [
        ("post.summary", "content_object_init"),
        ("post._summary = post.summary", "content_object_init"),
        ("post._summary = post.summary", "article_generator_finalized"),
        ("post.metadata['summary'] = post.summary", "all_generators_finalized"),
    ],
)
def test_an_earlier_plugin_reads_our_summary(tmp_path, action, signal):
    (tmp_path / "earlier.py").write_text(EARLIER % (action, signal))
    plugins = "PLUGIN_PATHS = ['.']\nPLUGINS.insert(0, 'earlier')\n"
    built = build(tmp_path, plugins + "STREAMTRUNC = {'words': 1}")
    assert built.returncode == 0, built.stdout + built.stderr
    assert "[<p>See…</p>]" in (tmp_path / "output/index.html").read_text("utf-8")


def test_a_theme_joins_markup_and_sets_a_link(tmp_path):
    (tmp_path / "theme/templates").mkdir(parents=True)
    (tmp_path / "theme/templates/article.html").write_text(
        '{% set more %}<a href="/{{ article.url }}">On</a>{% endset %}'
        '{{ "<hr>" + article.content|snippet("not") + article.content|excerpt(words=1, '
        "read_more=more) }}"
    )
    build(tmp_path, "")
    expected = '<hr><mark>Not</mark> this.<p>Not… <a href="/posts/own.html">On</a></p>'
    assert (tmp_path / "output/posts/own.html").read_text("utf-8") == expected


def test_with_no_settings_a_summary_stands_alone(tmp_path):
    code = "\n    step()" * 30
    posts = {
        "Hello all!\n\nWe sail.\n\nNo.": "[<p>We sail.</p>",
        "Bring:\n\n* tea\n\nNo.": "<p>Bring:</p>\n<ul>\n<li>tea</li>\n</ul>",
        "Bring this:\n\nSome tea.\n\nNo.": "<p>Bring this:</p>\n<p>Some tea.</p>",
        f"We sail. Run:\n{code}": "<p>We sail.</p>",
        "Crew:\n\n" + "* Ada the cook\n" * 50: "<li>Ada the cook…</li></ul>",
    }
    (tmp_path / "content").mkdir()
    for number, text in enumerate([*posts, f"Run:\n{code}"]):
        (tmp_path / f"content/{number}.md").write_text(
            f"Title: {number}\nDate: 2020-01-01\n\n{text}"
        )
    build(tmp_path, "")
    index = (tmp_path / "output/index.html").read_text("utf-8")
    assert [summary for summary in posts.values() if f"{summary}]" not in index] == []
    assert index.count("step") == 8


def test_few_real_summaries_end_on_a_colon(corpus):
    from streamtrunc.pelican import _summary

    def summary(html):
        post = SimpleNamespace(metadata={}, get_content=lambda _: html, url="a.html")
        return plain_text(_summary(post, {}, "")).rstrip("…")

    endings = [summary(html)[-1] for html in corpus.posts()]
    assert endings.count(":") < len(endings) / 100


def test_a_wrong_setting_is_named(tmp_path):
    built = build(tmp_path, "STREAMTRUNC = {'words': -1}")
    assert built.returncode != 0
    assert "STREAMTRUNC is wrong: words must be 0 or more" in built.stdout + built.stderr
