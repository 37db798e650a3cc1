"""The Pelican plugin: `PLUGINS = ["streamtrunc.pelican"]`, with options in `STREAMTRUNC`."""

from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import Any

from pelican import signals
from pelican.contents import Article, Page

from . import (
    Chain,
    Context,
    Element,
    Filter,
    excerpt,
    on_start,
    plain_text,
    summary,
)
from ._templates import plain_options
from ._text.units import MEASURES
from ._text.words import find_words
from .jinja import Extension

__all__ = ["register"]

# The classes are those of Python-Markdown and docutils.
_DEFAULTS: dict[str, Any] = {
    "min_words": 1,  # With this, a colon brings what it introduces.
    "skip": ".message, .admonition, .figure, .topic, .sidebar, .toc, .footnote",
    "drop": "sup[id^=fnref], a.footnote-reference",
    "drop_ids": False,
    "words": None,
    "boundary": None,
}
_WORDS_WITHOUT_PARAGRAPH = 50
_MOST_WORDS = 120  # For a summary that has grown past its first paragraph.


class _LinkToPost(Filter):
    """A link to `#part` would lead nowhere on an index page."""

    @on_start('a[href^="#"]')
    def link(self, element: Element, context: Context) -> None:
        element.set_attribute("href", f"{context.url}{element.attrs['href']}")


_link_to_post = Chain([_LinkToPost]).run


def register() -> None:
    """Connect the plugin to a build. Pelican calls this for each entry of `PLUGINS`."""
    signals.generator_init.connect(_add_filters)
    signals.generator_init.connect(_add_early_summaries)
    signals.all_generators_finalized.connect(_add_summaries)


def _add_filters(generator: Any) -> None:
    own_filters = generator.settings["JINJA_FILTERS"]
    generator.env.add_extension(Extension)
    generator.env.filters.update(own_filters)


def _add_early_summaries(generator: Any) -> None:
    """Other plugins read and store `summary` from the moment that a post exists."""
    Article.get_summary = Page.get_summary = _summary_method(generator.settings)


def _add_summaries(generators: list[Any]) -> None:
    """Bind the method to each post, since another plugin's class or a subsite may lack it."""
    method = _summary_method(generators[0].settings)
    for content in generators[0].context["generated_content"].values():
        if hasattr(content, "get_summary"):
            content.get_summary = MethodType(method, content)


def _summary_method(settings: dict[str, Any]) -> Callable[[Any, str], str]:
    try:
        options = plain_options({**settings.get("STREAMTRUNC", {})})
        summary("", **options)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the setting STREAMTRUNC is wrong: {error}") from error

    # A stored `_summary` would fix its links, which differ from page to page under RELATIVE_URLS.
    # So the summary is made when it is asked for, as Pelican's own is.
    def get_summary(content: Any, site_url: str) -> str:
        return _summary(content, options, site_url)

    return get_summary


def _summary(content: Any, options: dict[str, Any], site_url: str) -> str:
    if "summary" in content.metadata:
        return str(content.metadata["summary"])
    html = content.get_content(site_url) or ""
    chosen = _DEFAULTS | options

    def linked(markup: str) -> str:
        return str(_link_to_post(markup, f"{site_url}/{content.url}").output)

    result = summary(html, **chosen)
    if "words" not in options and (bound := _bound(html, result, options)):
        chosen = _DEFAULTS | bound | options
        result = summary(html, **chosen)
    result, size, unit = linked(result), options.get("size"), options.get("unit", "utf-8")
    measure = unit if callable(unit) else MEASURES[unit]
    if size is None or measure(result) <= size:
        return result
    # The links to `#part` have grown by the post's address, so the cut has to measure them too.
    chosen["unit"] = lambda markup: measure(linked(markup))
    return linked(summary(html, **chosen))


def _bound(html: str, result: str, options: dict[str, Any]) -> dict[str, Any]:
    """Return the budget for a summary that is long, unless it is just the first paragraph."""
    count = len(find_words(plain_text(result)))
    if count <= _WORDS_WITHOUT_PARAGRAPH:
        return {}
    chosen = _DEFAULTS | options
    if "prose" not in options and not excerpt(html, prose=True, skip=chosen["skip"]):
        return {"words": _WORDS_WITHOUT_PARAGRAPH}
    may_have_grown = count > _MOST_WORDS and options.keys().isdisjoint(("blocks", "min_words"))
    chosen["min_words"] = None
    if may_have_grown and result != summary(html, **chosen):
        return {"words": _MOST_WORDS, "boundary": "sentence"}
    return {}
