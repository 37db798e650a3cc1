"""From a list of handlers to instances that are set up, grouped in stages with compiled rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from .._base.errors import ConfigError, SelectorError
from .._select.matcher import compile_selectors
from .._skim.watchlist import Watchlist
from .config import Config, MissingSetting
from .faults import describe
from .handler import COMMENT, START, Filter, Handler, subscriptions

HandlerSpec: TypeAlias = Handler | Callable[[], Handler]
_SET_UP = "_streamtrunc_set_up"


class Member:
    """A handler at its place in a chain."""

    def __init__(self, handler: Handler) -> None:
        self.handler = handler
        self.name = type(handler).__qualname__
        self.subscriptions = list(subscriptions(handler))


# The bits that mean a match, and whom to call.
Rule: TypeAlias = tuple[int, Member, Callable[..., object]]


class Stage:
    """The handlers of one pass: a filter, or readers that stand together."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.edits = isinstance(members[0].handler, Filter)
        ending = type(members[0].handler).end_document
        self.edits_late = self.edits and ending is not Handler.end_document
        found = [(member, *each) for member in members for each in member.subscriptions]
        matching = [each for each in found if each[1] != COMMENT]
        self.selectors = compile_selectors(tuple(selector for _, _, selector, _ in matching))
        self.rules: list[list[Rule]] = [[], [], [], [], []]  # By event.
        for (member, event, _, callback), mask in zip(matching, self.selectors.masks, strict=True):
            self.rules[event].append((mask, member, callback))
        self.rules[COMMENT] = [(1, m, call) for m, event, _, call in found if event == COMMENT]
        at_start = [event == START for _, event, _, _ in matching]
        self.watchlist = None if self.rules[COMMENT] else Watchlist.of(self.selectors, at_start)


def check_specs(handlers: Iterable[HandlerSpec]) -> tuple[HandlerSpec, ...]:
    if isinstance(handlers, str) or not isinstance(handlers, Iterable):
        raise TypeError(f"handlers must be a list of handlers or their classes, not {handlers!r}")
    specs = tuple(handlers)
    for spec in specs:
        if not isinstance(spec, Handler) and not callable(spec):
            raise TypeError(f"{spec!r} is not a Handler, a Handler class or a factory of one")
    return specs


def make_member(spec: HandlerSpec, config: Config) -> Member:
    handler = spec if isinstance(spec, Handler) else spec()
    if not isinstance(handler, Handler):
        raise TypeError(f"{spec!r} gave {handler!r}, which is not a Handler")
    if _SET_UP not in vars(handler):
        name = type(handler).__qualname__
        try:
            handler.setup(config)
        except (ConfigError, SelectorError):
            raise
        except MissingSetting as error:
            raise ConfigError(f"{name} needs the setting {error}") from None
        except Exception as error:
            raise ConfigError(f"{name}.setup failed: {describe(error)}") from error
        vars(handler)[_SET_UP] = True
    return Member(handler)


def in_stages(members: Iterable[Member]) -> list[Stage]:
    groups: list[list[Member]] = []
    for member in members:
        if groups and not any(isinstance(m.handler, Filter) for m in (member, groups[-1][0])):
            groups[-1].append(member)
        else:
            groups.append([member])
    return [Stage(group) for group in groups]
