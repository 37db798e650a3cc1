"""The Django filters: `"libraries": {"streamtrunc": "streamtrunc.django"}`.

A filter's one argument is a number, or options as in `"words=50 boundary=sentence"`.
That of `snippet` is the query. A dictionary of options serves for all.
"""

from __future__ import annotations

import inspect
import shlex
from collections.abc import Callable
from typing import Any

from django.template import Library, Node
from django.template.defaulttags import FilterNode
from django.utils.functional import Promise
from django.utils.html import escape
from django.utils.safestring import mark_safe

from ._templates import FILTERS, Gives, TemplateFilter, apply_filter, evaluated

__all__ = ["register"]

_COUNTS = ("blocks", "words", "chars", "min_words", "size", "start", "end")
_SWITCHES = ("prose", "drop_ids", "main_content", "links", "images")
_CONSTANTS = {"true": True, "false": False, "none": None}
_NO_ARGUMENT = object()


def _django_filter(row: TemplateFilter) -> Callable[..., Any]:
    def apply(value: Any, argument: object = _NO_ARGUMENT, autoescape: bool = False) -> Any:
        chosen, is_given = row, argument is not _NO_ARGUMENT
        if row.lone_argument == "query" and not isinstance(argument, dict):
            # A query comes from a visitor, so it is never read as options.
            options = {"query": argument if is_given else ""}
        else:
            options = _options(argument, row.lone_argument) if is_given else {}
        if row.uncut and is_given and all(each is None for each in options.values()):
            chosen, options = row._replace(function=row.uncut), {}
        result = apply_filter(chosen, _as_rendered(value), options, mark_safe)
        needs_escaping = autoescape and row.gives is Gives.TEXT and _is_in_filter_tag()
        return escape(result) if needs_escaping else result

    return apply


def _is_in_filter_tag() -> bool:
    """Whether `{% filter %}` is the tag that called, which prints its result without escaping it.

    Django tells a filter nothing of its tag, so only the call stack can. Escaping text everywhere
    would spoil it for `length` and `urlencode`, and escape it twice after `upper`.
    """
    frame = inspect.currentframe()
    while frame and (frame := frame.f_back):
        if isinstance(node := frame.f_locals.get("self"), Node):
            return isinstance(node, FilterNode)
    return False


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
        if name in _COUNTS and not text:  # An empty variable was joined to the option's name.
            continue
        # Django marks a whole literal as safe, so the markup in its options is the author's own.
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
for _name, _row in FILTERS.items():
    register.filter(_name, _django_filter(_row), needs_autoescape=True)
