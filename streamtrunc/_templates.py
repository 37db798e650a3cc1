"""What the template filters of every host have in common."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ._syntax.references import unescape

_TEXT_OPTIONS = ("ellipsis", "marker", "boundary", "skip", "within", "drop", "base_url")


def filtered(
    function: Callable[..., str],
    value: Any,
    options: dict[str, Any],
    mark_safe: Callable[[str], str],
) -> str:
    """The result is marked safe only where the value was."""
    is_safe = hasattr(value, "__html__")
    # Never as a source of another kind: a template must not open a path.
    html = value.__html__() if is_safe else "" if value is None else value
    source = html if isinstance(html, bytes) else str.__str__(str(html))
    result = function(source, **plain_options(options))
    return mark_safe(result) if is_safe else result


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
