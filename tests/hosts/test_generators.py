"""Real output of Sphinx, MkDocs Material and Python-Markdown, with the hooks from the docs."""

import os
import subprocess
import sys

import markdown
import pygments
import pytest

from streamtrunc import Chain, ExcerptParser, capture, paginate
from streamtrunc.handlers import Outline
from tests.support import INSTALLED_IN, examples

OPENING = 'The ferry leaves at ten & "never" waits.'
HEADINGS = [
    (1, "Ferry", "ferry"),
    (2, "Set up", "set-up"),
    (3, "The ticket call", "the-ticket-call"),
]

# Each of these stands between a page's title and its first real paragraph.
REST = {
    "nothing": "",
    "note": ".. note:: Not this.",
    "admonition": ".. admonition:: Own title\n\n   Not this.",
    "seealso": ".. seealso:: Not this.",
    "versionadded": ".. versionadded:: 1.0\n   Not this.",
    "deprecated": ".. deprecated:: 1.0\n   Not this.",
    "code": ".. code-block:: python\n\n   not_this()",
    "code-title": ".. code-block:: python\n   :caption: Not this.\n   :linenos:\n\n   not_this()",
    "doctest": ">>> not_this()",
    "figure": ".. figure:: a.png\n\n   Not this.\n\n   Nor this legend.",
    "image": ".. image:: a.png\n   :target: https://site.test/",
    "table": ".. list-table:: Not this.\n\n   * - Nor this sentence.\n     - Nor this.",
    "toctree": ".. toctree::\n   :caption: Not this.\n\n   nothing",
    "contents": ".. contents:: Not this.",
    "math": ".. math::\n   :label: sum\n\n   a + b",
    "rubric": ".. rubric:: Not this.",
    "sidebar": ".. sidebar:: Not this.\n\n   Nor this.",
    "topic": ".. topic:: Not this.\n\n   Nor this.",
    "epigraph": ".. epigraph::\n\n   Not this.\n\n   -- Anon",
    "fields": ":Author: Not this.",
    "label": ".. _target:",
    "signature": ".. py:function:: sail()\n\n   Not this.",
    "footnote": ".. [1] Not this.",
}
MARKDOWN = {
    "nothing": "",
    "admonition": '!!! note "Not this."\n    Nor this.',
    "code": "```python\nnot_this()\n```",
    "table": "| Not this. |\n|---|\n| Nor this sentence. |",
    "image": "[![Not this.](a.png)](https://site.test/)",
    "figure": '<figure markdown="1">\n![a](a.png)\n<figcaption>Not this.</figcaption>\n</figure>',
    "contents": "[TOC]",
    "definition": "Not this\n:   Nor this.",
    "quotation": "> Not this.",
}
MATERIAL = MARKDOWN | {
    "details": '??? tip "Not this."\n    Nor this.',
    "code-title": '``` {.python title="Not this." linenums="1"}\nnot_this()\n```',
    "tabs": '=== "Not this."\n    Nor this.\n\n=== "Or this."\n    Nor this.',
    "caption": "![a](a.png)\n/// caption\nNot this.\n///",
    "math": "$$\na + b\n$$",
    "button": "[Not this](https://site.test/){ .md-button }",
    "cards": '<div class="grid cards" markdown>\n\n- Not this.\n\n</div>',
}
EXTENSIONS = ["admonition", "attr_list", "def_list", "md_in_html", "tables"]
# Material highlights code, and so gives it a title, only with a Pygments that Pelican rules out.
HIGHLIGHTS = tuple(map(int, pygments.__version__.split(".")[:2])) >= (2, 20)
MKDOCS = f"""
site_name: Site
theme: {{name: material, font: false}}
hooks: [hooks.py]
markdown_extensions: [{", ".join(EXTENSIONS)}, toc: {{permalink: true}}, pymdownx.details,
  pymdownx.highlight: {{use_pygments: {HIGHLIGHTS}}}, pymdownx.superfences,
  pymdownx.tabbed: {{alternate_style: true}},
  pymdownx.arithmatex: {{generic: true}}, pymdownx.blocks.caption]
"""


def in_markdown(obstacle):
    return (
        f"# Ferry\n\n{obstacle}\n\n{OPENING}\n\n## Set up\n\nPack.\n\n### The `ticket` call\n\nPay."
    )


def in_rest(obstacle):
    sections = "Set up\n------\n\nPack.\n\nThe ``ticket`` call\n" + "~" * 20 + "\n\nPay."
    return f"Ferry\n=====\n\n{obstacle}\n\n{OPENING}\n\n{sections}"


def hook(word):
    return next(code for code in examples("docs/sites.md", "python") if word in code)


def outline(page):
    """Without the headings of a theme's sidebar, which come last."""
    found = Chain([Outline]).run(page).metadata
    levels = map(int, found["outline.level"])
    return list(zip(levels, found["outline.text"], found["outline.id"], strict=True))[:3]


def build(folder, files, *command):
    for name, text in {**files, "docs/a.png": ""}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    paths = [str(INSTALLED_IN), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment, check=True)
    return {path.stem: path.read_text("utf-8") for path in (folder / "site").glob("*.html")}


@pytest.fixture(scope="module")
def sphinx(tmp_path_factory):
    files = {f"docs/{name}.rst": in_rest(text) for name, text in REST.items()}
    files["docs/index.rst"] = in_rest(".. meta::\n   :description: By the author.")
    files["docs/conf.py"] = "smartquotes = False\n" + hook("html-page-context")
    pages = build(tmp_path_factory.mktemp("sphinx"), files, "sphinx", "-q", "docs", "site")
    return pages, "[role=main]"


@pytest.fixture(scope="module")
def mkdocs(tmp_path_factory):
    files = {f"docs/{name}.md": in_markdown(text) for name, text in MATERIAL.items()}
    files["docs/index.md"] = "---\ndescription: By the author.\n---\n" + in_markdown("")
    files |= {"mkdocs.yml": MKDOCS, "hooks.py": hook("on_page_content")}
    command = ("mkdocs", "build", "--quiet", "--no-directory-urls")
    return build(tmp_path_factory.mktemp("mkdocs"), files, *command), "article"


@pytest.fixture(scope="module")
def python_markdown():
    converter = markdown.Markdown(
        extensions=[*EXTENSIONS, "codehilite", "fenced_code", "toc"],
        extension_configs={"toc": {"permalink": True, "title": "Not this."}},
    )
    pages = {name: converter.reset().convert(in_markdown(text)) for name, text in MARKDOWN.items()}
    return pages, None


HOSTS = {"sphinx": REST, "mkdocs": MATERIAL, "python_markdown": MARKDOWN}
PAGES = [(host, name) for host, names in HOSTS.items() for name in names]


@pytest.mark.parametrize(("host", "name"), PAGES)
def test_prose_gives_the_first_real_paragraph(request, host, name):
    pages, within = request.getfixturevalue(host)
    assert ExcerptParser(prose=True, within=within).parse(pages[name]).text == OPENING


@pytest.mark.parametrize(("host", "name"), PAGES)
def test_headings_have_their_ids_and_no_permalink_marks(request, host, name):
    pages, within = request.getfixturevalue(host)
    assert "headerlink" in pages[name]
    *_, last = paginate(pages[name], before="h2, h3", within=within)
    assert [(each.level, each.text, each.id) for each in last.headings] == HEADINGS
    assert [each[:2] for each in outline(pages[name])] == [each[:2] for each in HEADINGS]


@pytest.mark.parametrize("host", ["sphinx", "mkdocs", "python_markdown"])
def test_the_outline_has_the_ids(request, host):
    pages, _ = request.getfixturevalue(host)
    assert {name: outline(pages[name]) for name in HOSTS[host]} == dict.fromkeys(
        HOSTS[host], HEADINGS
    )


@pytest.mark.parametrize("host", ["sphinx", "mkdocs"])
def test_the_hooks_in_the_docs(request, host):
    pages, _ = request.getfixturevalue(host)
    field = {"description": "meta[name=description]::attr(content)"}
    assert capture(pages["admonition"], field) == {"description": [OPENING]}
    assert capture(pages["index"], field) == {"description": ["By the author."]}
