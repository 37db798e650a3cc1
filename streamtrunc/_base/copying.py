"""Deep copies of a parser.

`copy.deepcopy` takes a compiled method for a mere function, so the copy would go on calling the
original's objects. So each that the parser holds is first swapped for an equal method of Python's
kind. A compiled closure cannot be copied at all, so it is shared, as Python's own are.
"""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Iterator
from copy import copy, deepcopy
from functools import partial
from inspect import isbuiltin, isroutine
from types import MethodType
from typing import Any

from .record import is_own_module

_HOLDERS = (list, tuple, dict, set, deque, partial, MethodType)


def copy_of(parser: Any, memo: dict[int, Any]) -> Any:
    for value in _state_of(parser):
        if isinstance(value, partial) and _is_compiled_method(value.func):
            state = _rebound(value.func), value.args, value.keywords, None
            value.__setstate__(state)  # type: ignore[attr-defined]
        elif isroutine(value) and not isinstance(value, MethodType):
            memo[id(value)] = value
        elif _is_state(value) and isinstance(attributes := value.__getstate__(), dict):
            for name, held in attributes.items():
                if _is_compiled_method(held):
                    setattr(value, name, _rebound(held))
    twin = memo[id(parser)] = copy(parser)
    vars(twin).update(deepcopy(vars(parser), memo))
    return twin


def _is_compiled_method(value: Any) -> bool:
    return isbuiltin(value) and _is_state(value.__self__)


def _rebound(method: Any) -> MethodType:
    return MethodType(getattr(type(method.__self__), method.__name__), method.__self__)


def _is_state(value: Any) -> bool:
    """Return whether it is one of our objects, and has no way of its own to be copied."""
    return is_own_module(type(value).__module__) and not hasattr(value, "__deepcopy__")


def _state_of(parser: Any) -> Iterator[Any]:
    """Yield all that a parser holds. The search does not enter a user's objects."""
    seen: dict[int, object] = {}  # It keeps each alive, so that no other can get its id.
    unseen = list(vars(parser).values())
    while unseen:
        if id(value := unseen.pop()) not in seen:
            seen[id(value)] = value
            yield value
            if isinstance(value, _HOLDERS) or (_is_state(value) and not isroutine(value)):
                unseen += gc.get_referents(value)
