"""The Jinja filters: `Environment(extensions=["streamtrunc.jinja.Extension"])`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import jinja2.ext
from markupsafe import Markup

from ._templates import FILTERS, filtered

__all__ = ["Extension"]


class Extension(jinja2.ext.Extension):
    """Adds `excerpt`, `excerpt_text`, `truncate_html`, `split_html`, `plain_text` and `snippet`."""

    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        environment.filters.update({name: partial(_apply, *FILTERS[name]) for name in FILTERS})


def _apply(
    function: Callable[..., Any], first: str, value: Any, /, *arguments: Any, **options: Any
) -> Any:
    if len(arguments) + (first in options) > 1:
        raise TypeError(f"give {first} once, and the other options by name")
    if arguments:
        options[first] = arguments[0]
    if first == "query":  # A search page may be shown before anything is typed.
        options[first] = _defined(options.get(first))
    return filtered(function, _defined(value), options, Markup)


def _defined(value: Any) -> Any:
    return None if isinstance(value, jinja2.Undefined) else value
