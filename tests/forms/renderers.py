"""Markdown renderers with raw HTML, autolinks and task lists on, and the check of their output."""

import re
from html import escape
from urllib.parse import unquote

import cmarkgfm
from cmarkgfm.cmark import Options
from markdown_it import MarkdownIt
from mdit_py_plugins.tasklists import tasklists_plugin
from selectolax.lexbor import LexborHTMLParser

from streamtrunc import clean_html

_MARKDOWN_IT = MarkdownIt("gfm-like").use(tasklists_plugin)
_MARKDOWN_IT.validateLink = lambda url: True
_SAME_AS = {"s": "del", "thead": "tr", "tbody": "tr", "th": "td", "tfoot": "tr"}


def cmark_gfm(markdown):
    extensions = ["table", "autolink", "strikethrough", "tasklist"]
    return cmarkgfm.markdown_to_html_with_extensions(markdown, Options.CMARK_OPT_UNSAFE, extensions)


RENDERERS = _MARKDOWN_IT.render, cmark_gfm


def _live_things(html, with_bare_urls=False):
    """Return the elements' names, and their addresses. A link that spells its URL has neither."""
    things = set()
    for node in LexborHTMLParser(f"<body>{html}").css("body *"):
        assert not [name for name in node.attributes if name.startswith("on")], html
        address = unquote(node.attributes.get("href") or node.attributes.get("src") or "")
        letters = [re.sub(r"\W", "", each) for each in (address, unquote(node.text()))]
        is_bare_url = re.match("(?i)https?:|ftp:|mailto:|//", address) and letters[0].endswith(
            letters[1]
        )
        if with_bare_urls or not (
            node.tag == "a" and (address[:1] == "#" or is_bare_url or "xn--" in address)
        ):
            things |= {_SAME_AS.get(node.tag, node.tag), f"address {address}"}
    return things


def allowed_in(source):
    """Any block of text may be a paragraph, and a code block has a `code`."""
    things = _live_things(clean_html(source), True) | {"p", "address "}
    # A link or a player gives way to a link around it, except in a part with no room for that.
    for node in LexborHTMLParser(source).css("a, iframe, video, audio"):
        address = escape(node.attributes.get("href") or "")
        alone = f'<a href="{address}">a</a>' if node.tag == "a" else node.html
        things |= _live_things(clean_html(alone), True) - {"a"}
    things |= {"br"} if things & {"td", "pre"} else set()
    things |= {"input"} if "check" in source else set()
    return things | {"code"} if "pre" in things else things


def check_rendered(html, allowed):
    assert "<!--" not in html
    assert _live_things(html) - allowed == set()
