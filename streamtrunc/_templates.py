"""What the template filters of every host have in common."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from . import ExcerptParser, excerpt, plain_text, snippet, split, truncate
from ._syntax.references import escape_text, unescape

_TEXT_OPTIONS = "ellipsis marker boundary skip within drop base_url read_more unit query".split()


def _excerpt_text(source: str | bytes, **options: Any) -> str:
    return " ".join(ExcerptParser(**options).parse(source).text.splitlines())


# Each filter's function, and the option that a lone argument stands for.
FILTERS: dict[str, tuple[Callable[..., Any], str]] = {
    "excerpt": (excerpt, "blocks"),
    "excerpt_text": (_excerpt_text, "blocks"),
    "truncate_html": (truncate, "words"),
    "split_html": (split, "words"),
    "plain_text": (plain_text, "words"),
    "snippet": (snippet, "query"),
}


def filtered(
    function: Callable[..., Any],
    value: Any,
    options: Mapping[str, Any],
    mark_safe: Callable[[str], str],
) -> Any:
    """Markup is safe only where the value was, text never, and a snippet always."""
    is_safe = hasattr(value, "__html__")
    # Never as a source of another kind: a template must not open a path.
    html = value.__html__() if is_safe else "" if value is None else value
    source = html if isinstance(html, bytes) else str.__str__(str(html))
    plain = plain_options(options)
    if hasattr(options.get("read_more"), "__html__"):
        plain["read_more"] = options["read_more"].__html__()
    elif isinstance(text := plain.get("read_more"), str) and not hasattr(text, "__html__"):
        plain["read_more"] = escape_text(text)
    result = function(source, **plain)
    if function is snippet or (is_safe and function in (excerpt, truncate)):
        return mark_safe(result)
    return tuple(map(mark_safe, result)) if is_safe and function is split else result


def plain_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """With lazy strings evaluated, and a safe ellipsis as the text that it shows."""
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
    is_plain = issubclass(kind, str | bytes) or kind.__str__ is object.__str__
    return value if is_plain else str(value)
