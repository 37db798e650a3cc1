"""The Jinja filters: `Environment(extensions=["streamtrunc.jinja.Extension"])`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import jinja2.ext
from jinja2.lexer import Token, TokenStream
from jinja2.nodes import EvalContext
from markupsafe import Markup, escape

from ._templates import FILTERS, Gives, TemplateFilter, apply_filter

__all__ = ["Extension"]


class Extension(jinja2.ext.Extension):
    """Adds streamtrunc's filters, such as `excerpt`, `truncate_html` and `plain_text`."""

    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        environment.filters.update(_FILTERS)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        """Add a last filter to the `filter` and `set` blocks that need one.

        Jinja trusts whatever a block's filters return, so text must be escaped there. Escaping it
        in the text filters would spoil it for `length`, `tojson` and `urlencode` everywhere else.
        """
        tokens = list(stream)
        has_read_more = any(token.value == "read_more" for token in tokens)
        tag: list[Token] = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            # Jinja allows a colon before a tag's end, and the last filter must come before that.
            is_last_colon = token.type == "colon" and following and following.type == "block_end"
            if token.type == "block_end" or is_last_colon:
                if _opens_block(tag) and any(map(self._names_text_filter, tag)):
                    yield from _piped("_streamtrunc_escape", token)
                elif _opens_block(tag) and has_read_more and tag[0].value == "set":
                    yield from _piped("_streamtrunc_captured", token)
                tag = []
            elif token.type == "block_begin":
                tag = []
            else:
                tag.append(token)
            yield token

    def _names_text_filter(self, token: Token) -> bool:
        # A site may give one of our filters another name, or one of our names to its own filter.
        return self.environment.filters.get(token.value) in _TEXT_FILTERS


def _opens_block(tag: list[Token]) -> bool:
    if tag and tag[0].test("name:set"):
        return next((t.type for t in tag if t.type in ("assign", "pipe")), "") != "assign"
    return bool(tag) and tag[0].test("name:filter")


def _piped(name: str, place: Token) -> tuple[Token, Token]:
    return Token(place.lineno, "pipe", "|"), Token(place.lineno, "name", name)


class _Html(str):
    """Markup for use without autoescape. Unlike `Markup`, it does not escape what it joins."""

    def __html__(self) -> str:
        return self


class _Captured(str):
    """The content of a `set` block without autoescape, which `read_more` takes as markup."""


@jinja2.pass_eval_context
def _escape_block(context: EvalContext, value: Any) -> Any:
    return escape(value) if context.autoescape else value


def _capture_block(value: Any) -> Any:
    return _Captured(value) if type(value) is str else value


def _jinja_filter(row: TemplateFilter) -> Callable[..., Any]:
    lone = row.lone_argument

    @jinja2.pass_eval_context
    def apply(context: EvalContext, value: Any, /, *arguments: Any, **options: Any) -> Any:
        if len(arguments) + (lone in options) > 1:
            raise TypeError(f"give {lone} once, and the other options by name")
        if arguments:
            options[lone] = arguments[0]
        if lone == "query":  # A search page may be shown before anything is typed.
            options[lone] = _defined(options.get(lone))
        if isinstance(options.get("read_more"), _Captured):
            options["read_more"] = _Html(options["read_more"])
        return apply_filter(row, _defined(value), options, Markup if context.autoescape else _Html)

    return apply


def _defined(value: Any) -> Any:
    return None if isinstance(value, jinja2.Undefined) else value


_FILTERS = {name: _jinja_filter(row) for name, row in FILTERS.items()}
_TEXT_FILTERS = [_FILTERS[name] for name, row in FILTERS.items() if row.gives is Gives.TEXT]
_FILTERS |= {"_streamtrunc_escape": _escape_block, "_streamtrunc_captured": _capture_block}
