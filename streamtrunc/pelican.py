"""The Pelican plugin: `PLUGINS = ["streamtrunc.pelican"]`, with options in `STREAMTRUNC`."""

from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import Any

from pelican import signals
from pelican.contents import Article, Page

from . import Chain, Context, Element, ExcerptParser, Filter, capture, excerpt, on_start, plain_text
from ._cues.notices import is_lead_in
from ._templates import plain_options
from ._text.sentences import ends_with_stop, introduces
from ._text.units import MEASURES
from ._text.words import find_words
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
_MOST_CODE_LINES = 8
_MOST_WORDS = 120  # For a summary that has grown past its first paragraph.
_MOST_STEPS = 3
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
    chosen = _standing_alone(html, chosen, may_go_on=options.keys().isdisjoint(_LENGTHS))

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


def _standing_alone(html: str, options: dict[str, Any], may_go_on: bool) -> dict[str, Any]:
    """Return options with which the excerpt shows little code, and does not end on a colon.

    With `may_go_on`, it also goes on past a greeting or a note, and has a bound on its length.
    """
    if options.get("min_words") is None:
        return options
    summary = _bare_excerpt(html, options)
    for _ in range(_MOST_STEPS if may_go_on else 0):
        last_line = plain_text(summary).rpartition("\n")[2]
        if not (introduces(last_line) or is_lead_in(last_line)):
            break
        options = options | {"min_words": _word_count(summary) + 1}
        summary = _bare_excerpt(html, options)
    may_bound = may_go_on and "words" not in options
    if may_bound and summary != _bare_excerpt(html, options | {"min_words": None}):  # It has grown.
        options, summary = _bounded(html, options)
    return _without_long_code(html, options, summary)


def _bounded(html: str, options: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """End on a sentence. A list that is cut elsewhere gets an ellipsis, or it would seem whole."""
    by_sentence = {"words": _MOST_WORDS, "boundary": "sentence"} | options
    summary = _bare_excerpt(html, by_sentence)
    if ends_with_stop(plain_text(summary)) or summary == _bare_excerpt(html, options):
        return by_sentence, summary
    by_word = {"words": _MOST_WORDS} | options
    return by_word, _bare_excerpt(html, by_word)


def _without_long_code(html: str, options: dict[str, Any], summary: str) -> dict[str, Any]:
    """End on the sentence before the colon or, if there is none, on the code's first lines."""
    lines = 0
    for code in capture(summary, {"code": "pre::html"})["code"] if "pre" in summary.lower() else ():
        own_lines = plain_text(code).splitlines()
        if lines + len(own_lines) > _MOST_CODE_LINES:
            words = _word_count(summary[: summary.index(code)])
            shorter = options | {"words": words, "boundary": "sentence"}
            if words and not introduces(plain_text(_bare_excerpt(html, shorter)).removesuffix("…")):
                return shorter
            first_lines = " ".join(own_lines[: max(_MOST_CODE_LINES - lines, 1)])
            return options | {"words": words + len(find_words(first_lines)), "boundary": "word"}
        lines += len(own_lines)
    return options


def _bare_excerpt(html: str, options: dict[str, Any]) -> str:
    return excerpt(html, **{name: options[name] for name in options.keys() - {"read_more"}})


def _word_count(html: str) -> int:
    return len(find_words(ExcerptParser(blocks=None, skip=None).parse(html).text))
