"""What the template filters of every host have in common."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from . import (
    ExcerptParser,
    blurb,
    clean_html,
    excerpt,
    plain_text,
    snippet,
    split,
    summary,
    to_markdown,
    truncate,
)
from ._syntax.references import escape_text, unescape

_TEXT_OPTIONS = """ellipsis marker boundary skip within section drop base_url read_more unit
query""".split()


class Gives(Enum):
    """What a filter's result is, which decides whether it is escaped."""

    SOURCE_MARKUP = auto()  # It is as safe as the input was.
    SAFE_MARKUP = auto()  # It is written afresh, so it is safe for any input.
    TEXT = auto()  # It is never safe, since `&lt;` in the input has become `<`.


class TemplateFilter(NamedTuple):
    function: Callable[..., Any]
    lone_argument: str  # The option that an argument without a name stands for.
    gives: Gives
    # For a function that needs a budget, this makes the result where the budget is left empty.
    uncut: Callable[[str | bytes], Any] | None = None


def _excerpt_text(source: str | bytes, **options: Any) -> str:
    return " ".join(ExcerptParser(**options).parse(source).text.splitlines())


def _whole(source: str | bytes) -> str:
    return source.decode(errors="replace") if isinstance(source, bytes) else source


FILTERS = {
    "summary": TemplateFilter(summary, "words", Gives.SOURCE_MARKUP),
    "excerpt": TemplateFilter(excerpt, "blocks", Gives.SOURCE_MARKUP),
    "excerpt_text": TemplateFilter(_excerpt_text, "blocks", Gives.TEXT),
    "truncate_html": TemplateFilter(truncate, "words", Gives.SOURCE_MARKUP, _whole),
    "split_html": TemplateFilter(split, "words", Gives.SOURCE_MARKUP, lambda s: (_whole(s), "")),
    "plain_text": TemplateFilter(plain_text, "words", Gives.TEXT),
    "to_markdown": TemplateFilter(to_markdown, "words", Gives.TEXT),
    "clean_html": TemplateFilter(clean_html, "words", Gives.SAFE_MARKUP),
    "blurb": TemplateFilter(blurb, "size", Gives.TEXT),
    "snippet": TemplateFilter(snippet, "query", Gives.SAFE_MARKUP),
}


def apply_filter(
    row: TemplateFilter, value: Any, options: Mapping[str, Any], mark_safe: Callable[[str], str]
) -> Any:
    """Call a filter's function, and mark the result where it is safe."""
    was_safe = hasattr(value, "__html__")
    html = value.__html__() if was_safe else "" if value is None else value
    # Any other object becomes a string, because a template must not open a path or a file.
    source = html if isinstance(html, bytes) else str.__str__(str(html))
    plain = plain_options(options)
    if hasattr(options.get("read_more"), "__html__"):
        plain["read_more"] = options["read_more"].__html__()
    elif isinstance(text := plain.get("read_more"), str) and not hasattr(text, "__html__"):
        plain["read_more"] = escape_text(text)
    result = row.function(source, **plain)
    if row.gives is Gives.SAFE_MARKUP or (was_safe and row.gives is Gives.SOURCE_MARKUP):
        return tuple(map(mark_safe, result)) if isinstance(result, tuple) else mark_safe(result)
    return result


def plain_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Evaluate lazy strings, and turn an ellipsis that is marked safe into the text it shows."""
    plain = {
        name: evaluated(value) if name in _TEXT_OPTIONS else value
        for name, value in options.items()
    }
    if any(hasattr(each.get("ellipsis"), "__html__") for each in (options, plain)):
        plain["ellipsis"] = unescape(str.__str__(str(plain["ellipsis"])))
    return plain


def evaluated(value: Any) -> Any:
    """An object that stands for a string, such as a lazy translation, becomes that string."""
    kind: Any = type(value)
    is_plain = issubclass(kind, str | bytes) or callable(value) or kind.__str__ is object.__str__
    return value if is_plain else str(value)
