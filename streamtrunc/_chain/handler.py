"""The base classes of handlers, and the decorators that subscribe their methods."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .._base.record import PACKAGE
from .._select.matcher import compile_selectors

if TYPE_CHECKING:
    from .config import Config
    from .context import Context

Callback = TypeVar("Callback", bound=Callable[..., Any])

EVENTS = START, END, ELEMENT, TEXT, COMMENT, DISPLAYED, SOURCE = range(7)
_SUSPENDS = 0x20 | 0x80 | 0x200  # `inspect`'s flags for generators and coroutines.
_MARK = "_streamtrunc_events"
_TAKES_MATCH = "_streamtrunc_takes_match"


class Handler:
    """Reads documents. Keep what belongs to one document in its context, not in the handler."""

    __module__ = PACKAGE

    def setup(self, config: Config) -> None:
        """Called once for each instance, before any document."""

    def start_document(self, context: Context) -> None:
        """Called before a document's first event."""

    def end_document(self, context: Context) -> None:
        """Called in chain order, when `context.metadata` and `context.data` are complete."""


class Filter(Handler):
    """A handler that may also edit what it is given."""

    __module__ = PACKAGE


def on_start(selector: str) -> Callable[[Callback], Callback]:
    """Call `(element, context)` at each match's start tag. Nothing is held back."""
    return _subscriber(START, selector)


def on_end(selector: str) -> Callable[[Callback], Callback]:
    """Call `(element, context)` at each match's end, written or implied."""
    return _subscriber(END, selector)


def on_element(selector: str) -> Callable[[Callback], Callback]:
    """Call `(element, context)` at each match's end, with the whole element held back."""
    return _subscriber(ELEMENT, selector)


def on_text(selector: str) -> Callable[[Callback], Callback]:
    """Call `(text, context)` for each whole text node inside a match."""
    return _subscriber(TEXT, selector)


def on_comment(callback: Callback) -> Callback:
    """Call `(comment, context)` for each comment."""
    return _subscribe(callback, COMMENT, "")


def on_displayed_text(callback: Callback) -> Callback:
    """For ready-made handlers: call `(text, context)` for each piece, and for each `EDGE`."""
    return _subscribe(callback, DISPLAYED, "")


def on_source(callback: Callback) -> Callback:
    """For ready-made handlers: call `((view, document), context)` before each chunk is scanned."""
    return _subscribe(callback, SOURCE, "")


def with_match(callback: Callback) -> Callback:
    """For ready-made handlers: give the `Match` itself, and not an `Element` around it."""
    setattr(callback, _TAKES_MATCH, True)
    return callback


def takes_match(callback: object) -> bool:
    return hasattr(callback, _TAKES_MATCH)


def _subscriber(event: int, selector: str) -> Callable[[Callback], Callback]:
    if not isinstance(selector, str):
        raise TypeError(f"this decorator needs a selector, as in @on_start('a'), not {selector!r}")
    compile_selectors((selector,))  # So that a bad one fails where it is written.
    return lambda callback: _subscribe(callback, event, selector)


def _subscribe(callback: Callback, event: int, selector: str) -> Callback:
    if not callable(callback):
        raise TypeError(f"only a function can handle events, not {callback!r}")
    if getattr(getattr(callback, "__code__", None), "co_flags", 0) & _SUSPENDS:
        raise TypeError(f"{callback.__name__} would never run: a handler cannot yield or be async")
    events = (*getattr(callback, _MARK, ()), (event, selector))
    if not isinstance(callback, (FunctionType, partial)):
        callback = cast(Callback, partial(callback))  # A bound method takes no attributes.
    setattr(callback, _MARK, events)
    return callback


class Member:
    """A handler at its place in a chain."""

    def __init__(self, handler: Handler) -> None:
        self.handler = handler
        self.name = type(handler).__qualname__
        self.subscriptions = list(_subscriptions(handler))


def _subscriptions(handler: Handler) -> Iterator[tuple[int, str, Callable[..., object]]]:
    """Decorated methods in the order of definition, then decorated callables in attributes."""
    members: dict[str, object] = {}
    for cls in reversed(type(handler).__mro__):
        members.update(vars(cls))
    callbacks = [getattr(handler, name) for name, member in members.items() if _is_marked(member)]
    for value in vars(handler).values():
        callbacks += filter(_is_marked, value if isinstance(value, list) else [value])
    for callback in callbacks:
        for event, selector in getattr(callback, _MARK, ()):
            yield event, selector, callback


def _is_marked(value: object) -> bool:
    if isinstance(value, (staticmethod, classmethod)):
        value = value.__func__
    return isinstance(value, (FunctionType, partial)) and hasattr(value, _MARK)
