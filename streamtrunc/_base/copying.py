"""Deep copies of a parser.

`copy.deepcopy` takes a compiled method for a mere function, so the copy would go on calling the
original's objects. It cannot copy a compiled closure at all. So both are put in its memo first.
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
    twin = memo[id(parser)] = copy(parser)
    unfilled = []
    for routine in filter(isroutine, _state_of(parser)):
        if isbuiltin(routine) and _is_state(owner := routine.__self__):
            if id(owner) not in memo:
                memo[id(owner)] = type(owner).__new__(type(owner))
                unfilled.append(owner)
            memo[id(routine)] = getattr(memo[id(owner)], routine.__name__)
        elif not isinstance(routine, MethodType):
            memo[id(routine)] = routine
    vars(twin).update(deepcopy(vars(parser), memo))
    for owner in unfilled:
        memo[id(owner)].__setstate__(deepcopy(owner.__getstate__(), memo))
    return twin


def _is_state(value: Any) -> bool:
    """Return whether it is one of our objects, and has no way of its own to be copied."""
    return is_own_module(type(value).__module__) and not hasattr(value, "__deepcopy__")


def _state_of(parser: Any) -> Iterator[Any]:
    """Yield all that a parser holds. The search does not enter a user's objects."""
    seen: set[int] = set()
    unseen = list(vars(parser).values())
    while unseen:
        if id(value := unseen.pop()) not in seen:
            seen.add(id(value))
            yield value
            if isbuiltin(value):
                unseen.append(value.__self__)
            elif isinstance(value, _HOLDERS) or (_is_state(value) and not isroutine(value)):
                unseen += gc.get_referents(value)
