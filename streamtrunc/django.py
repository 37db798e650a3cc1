"""The Django filters: `"libraries": {"streamtrunc": "streamtrunc.django"}`.

A filter's one argument is a number, or options as in `"words=50 boundary=sentence"`.
"""

from __future__ import annotations

import shlex
from typing import Any

from django.template import Library
from django.utils.functional import Promise
from django.utils.safestring import mark_safe

from ._excerpt.functions import excerpt, truncate
from ._templates import evaluated, filtered

__all__ = ["register"]

_COUNTS = ("blocks", "words", "chars")
_SWITCHES = ("prose", "drop_ids")
_CONSTANTS = {"true": True, "false": False, "none": None}


def _excerpt(value: Any, argument: object = "") -> str:
    return filtered(excerpt, _as_rendered(value), _options(argument, "blocks"), mark_safe)


def _truncate_html(value: Any, argument: object = "") -> str:
    return filtered(truncate, _as_rendered(value), _options(argument, "words"), mark_safe)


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
        is_safe = name == "ellipsis" and hasattr(argument, "__html__")  # As every literal is.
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
register.filter("excerpt", _excerpt)
register.filter("truncate_html", _truncate_html)
