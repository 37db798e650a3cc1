"""What the template filters of every host have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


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
    result = function(html if isinstance(html, bytes) else str.__str__(str(html)), **options)
    return mark_safe(result) if is_safe else result
