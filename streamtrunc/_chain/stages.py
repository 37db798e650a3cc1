"""From a list of handlers to instances that are set up, grouped in stages with compiled rules."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import TypeAlias

from .._base.errors import ConfigError, SelectorError
from .._base.record import PACKAGE
from .._engine.events import EVERYTHING, Interest
from .._engine.skim import can_skim
from .._select.matcher import compile_selectors
from .._text.display import DISPLAY, with_mere_text
from .calls import describe
from .config import Config, MissingSetting
from .handler import (
    COMMENT,
    DISPLAYED,
    EVENTS,
    START,
    TEXT,
    Filter,
    Handler,
    Member,
    takes_match,
)

HandlerSpec: TypeAlias = Handler | Callable[[], Handler]
_COMMENTS = Interest(comments=True)
_SET_UP = "_streamtrunc_set_up"


# The bits that mean a match, whom to call, and whether with an `Element`.
Rule: TypeAlias = tuple[int, Member, Callable[..., object], bool]


class Stage:
    """The handlers of one pass: a filter, or readers that stand together."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.edits = isinstance(members[0].handler, Filter)
        ending = type(members[0].handler).end_document
        self.edits_late = self.edits and ending is not Handler.end_document
        found = [(member, *each) for member in members for each in member.subscriptions]
        matching = [each for each in found if each[1] < COMMENT]
        self.selectors = compile_selectors(tuple(selector for _, _, selector, _ in matching))
        self.rules: list[list[Rule]] = [[] for _ in EVENTS]
        for (member, event, _, callback), mask in zip(matching, self.selectors.masks, strict=True):
            self.rules[event].append(
                (mask, member, callback, event < TEXT and not takes_match(callback))
            )
        for member, event, _, callback in found:
            if event >= COMMENT:
                self.rules[event].append((1, member, callback, False))
        # What the stage must hear: always, inside a held element, and inside a text rule's match.
        self.interest = self.selectors.interest
        if self.rules[COMMENT]:
            self.interest |= _COMMENTS
        if self.rules[DISPLAYED]:
            self.interest = self.held_interest = self.interest | DISPLAY
        else:
            self.held_interest = with_mere_text(self.interest)
        self.text_interest = self.held_interest | EVERYTHING
        self.skimmed_tags = self._skimmed_tags([event for _, event, _, _ in matching])

    def _skimmed_tags(self, events: list[int]) -> frozenset[str] | None:
        """The tags to skim for, or None if the stage needs the stack, as for `Element.depth`."""
        if any(self.rules[TEXT:]) or any(rule[3] for rules in self.rules for rule in rules):
            return None
        tags = ends = frozenset[str]()
        for event, names in zip(events, self.selectors.names, strict=True):
            if names is None:
                return None
            tags |= names
            ends |= frozenset() if event == START else names
        return tags if can_skim(tags, ends) else None


def check_specs(handlers: object) -> tuple[HandlerSpec, ...]:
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
        raise TypeError(f"{spec!r} gave {handler!r}, which is not a Handler of {PACKAGE}")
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


def _in_stages(members: Iterable[Member]) -> list[Stage]:
    groups: list[list[Member]] = []
    for member in members:
        if groups and not any(isinstance(m.handler, Filter) for m in (member, groups[-1][0])):
            groups[-1].append(member)
        else:
            groups.append([member])
    return [Stage(group) for group in groups]


class Plan:
    """What a chain is made of. Each thread gets its own instances of the handler classes."""

    def __init__(
        self,
        specs: tuple[HandlerSpec, ...],
        config: Config,
        logs_errors: bool,
        members: list[Member] | None = None,
    ) -> None:
        self.specs = specs
        self.config = config
        self.logs_errors = logs_errors
        self._local = threading.local()
        if members is not None:
            self._local.stages = _in_stages(members)
        self.edits = any(stage.edits for stage in self.stages())

    def stages(self) -> list[Stage]:
        if not hasattr(self._local, "stages"):
            self._local.stages = _in_stages(make_member(spec, self.config) for spec in self.specs)
        stages: list[Stage] = self._local.stages
        return stages


def readers_stage(handlers: Iterable[HandlerSpec]) -> Stage | None:
    """Make the stage of the handlers that share an excerpt's pass, if there are any."""
    members = [make_member(spec, Config()) for spec in check_specs(handlers)]
    for member in members:
        if isinstance(member.handler, Filter):
            raise TypeError(f"{member.name} is a Filter: handlers beside an excerpt only read")
    return Stage(members) if members else None
