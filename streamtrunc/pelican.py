"""The Pelican plugin: `PLUGINS = ["streamtrunc.pelican"]`, with options in `STREAMTRUNC`."""

from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import Any

from pelican import signals
from pelican.contents import Article, Page

from . import Chain, Context, Element, Filter, excerpt, on_start
from ._summary import standing_alone
from ._templates import plain_options
from ._text.units import MEASURES
from .jinja import Extension

__all__ = ["register"]

# The classes are those of Python-Markdown and docutils.
_DEFAULTS: dict[str, Any] = {
    "prose": True,
    "min_words": 1,  # With this, a colon brings what it introduces.
    "skip": ".message, .admonition, .figure, .topic, .sidebar, .toc, .footnote",
    "drop": "sup[id^=fnref], a.footnote-reference",
}
_WORDS_WITHOUT_PARAGRAPH = 50
_LENGTHS = ("blocks", "min_words")
_UNADORNED: dict[str, Any] = {"size": None, "read_more": None}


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
        excerpt("", **options)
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
    # A small `size` empties any excerpt and `read_more` fills any, so the probe has neither.
    if "prose" not in options and not excerpt(html, **chosen | _UNADORNED):
        start = {"prose": False, "blocks": 1, "words": _WORDS_WITHOUT_PARAGRAPH}
        chosen = _DEFAULTS | start | options
    chosen = standing_alone(html, chosen, may_go_on=options.keys().isdisjoint(_LENGTHS))

    def linked(summary: str) -> str:
        return str(_link_to_post(summary, f"{site_url}/{content.url}").output)

    summary, size = linked(excerpt(html, **chosen)), options.get("size")
    unit = options.get("unit", "utf-8")
    measure = unit if callable(unit) else MEASURES[unit]
    if size is None or measure(summary) <= size:
        return summary
    # The links to `#part` have grown by the post's address, so the cut has to measure them too.
    chosen["unit"] = lambda summary: measure(linked(summary))
    return linked(excerpt(html, **chosen))
