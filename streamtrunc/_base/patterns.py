"""Patterns that are compiled on first use. Most documents need a third of them, or fewer."""

from __future__ import annotations

import re
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        """Return a method that becomes the compiled pattern's own when it is first called."""

        def first_call(*arguments: Any, **keywords: Any) -> Any:
            compiled = getattr(re.compile(self._source, self._flags), name)
            # Of the callables that run no Python code, only a `partial` can be given a new target.
            method.__setstate__((compiled, (), None, None))
            return compiled(*arguments, **keywords)

        if not callable(getattr(re.Pattern, name, None)):
            raise AttributeError(f"{name} is no method of a pattern")
        method: Any = partial(first_call)
        setattr(self, name, method)
        return method


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, but the result has only the methods. A call takes a few percent longer."""
    pattern: Any = _LazyPattern(source, flags)
    return pattern  # type: ignore[no-any-return]
