"""The Django filters: `"libraries": {"streamtrunc": "streamtrunc.django"}`.

A filter's one argument is a number, or options as in `"words=50 boundary=sentence"`.
That of `snippet` is the query. A dictionary of options serves for all.
"""

from __future__ import annotations

import shlex
from collections.abc import Callable
from functools import partial
from typing import Any

from django.template import Library
from django.utils.functional import Promise
from django.utils.safestring import mark_safe

from ._templates import FILTERS, evaluated, filtered

__all__ = ["register"]

_COUNTS = ("blocks", "words", "chars", "min_words", "size")
_SWITCHES = ("prose", "drop_ids", "main_content", "links")
_CONSTANTS = {"true": True, "false": False, "none": None}


def _apply(function: Callable[..., Any], first: str, value: Any, argument: object = "") -> Any:
    # A query comes from a visitor, so it is never read as options.
    is_query = first == "query" and not isinstance(argument, dict)
    options = {first: argument} if is_query else _options(argument, first)
    return filtered(function, _as_rendered(value), options, mark_safe)


def _as_rendered(value: Any) -> Any:
    """Django asks whether an object's `str()` is safe, where Jinja asks only the object."""
    return value if hasattr(value, "__html__") else evaluated(value)


def _options(argument: object, count_name: str) -> dict[str, Any]:
    if isinstance(argument, dict):
        return argument
    if isinstance(argument, Promise):
        argument = str(argument)
    if not isinstance(argument, str):
        return {count_name: argument}
    words = shlex.shlex(str.__str__(argument), posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.whitespace += ","
    options = {}
    for word in words:
        name, equals, text = word.partition("=")
        name = name.replace("-", "_")
        if not equals:
            name, text = (name, "true") if name in _SWITCHES else (count_name, word)
        # Every literal in a template is marked safe.
        is_safe = name in ("ellipsis", "read_more") and hasattr(argument, "__html__")
        options[name] = mark_safe(text) if is_safe else _value(name, text)
    return options


def _value(name: str, text: str) -> object:
    if name in _SWITCHES and text.lower() not in _CONSTANTS:
        raise ValueError(f"{name} must be true or false, not {text!r}")
    if name in _COUNTS and text.removeprefix("-").isdecimal():
        return int(text)
    if name == "blocks" and text == "all":
        return None
    return _CONSTANTS.get(text.lower(), text) if name in _COUNTS + _SWITCHES else text


register = Library()
for _name in FILTERS:
    register.filter(_name, partial(_apply, *FILTERS[_name]))
