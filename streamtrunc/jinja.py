"""The Jinja filters: `Environment(extensions=["streamtrunc.jinja.Extension"])`."""

from __future__ import annotations

from typing import Any

import jinja2.ext
from markupsafe import Markup

from ._excerpt.functions import excerpt, truncate
from ._templates import filtered

__all__ = ["Extension"]


class Extension(jinja2.ext.Extension):
    """Adds the filters `excerpt` and `truncate_html`."""

    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        environment.filters.update(excerpt=_excerpt, truncate_html=_truncate_html)


def _excerpt(value: Any, blocks: int | None = 1, **options: Any) -> str:
    return filtered(excerpt, _defined(value), {"blocks": blocks, **options}, Markup)


def _truncate_html(value: Any, words: int | None = None, **options: Any) -> str:
    return filtered(truncate, _defined(value), {"words": words, **options}, Markup)


def _defined(value: Any) -> Any:
    return None if isinstance(value, jinja2.Undefined) else value
