"""`Breadcrumbs` and `Outline`: where a page stands in its site, and what stands in the page."""

from __future__ import annotations

from functools import partial

from .._chain.config import Config
from .._chain.context import Context
from .._chain.handler import (
    Handler,
    on_element,
    on_end,
    on_source,
    with_match,
)
from .._chain.held import Match
from .._excerpt.draft.landmarks import Landmark
from .._input.document import Document

_TRAILS = (
    ":is(nav, ol, ul, div, p):is([class*=breadcrumb i], [id*=breadcrumb i], "
    "[aria-label*=breadcrumb i], [itemtype$=BreadcrumbList], [typeof=BreadcrumbList])"
    # Themes mark a whole page's wrapper with these.
    ":not([class*=has-breadcrumb i], [class*=with-breadcrumb i], [class*=no-breadcrumb i])"
)
_SEPARATORS = " \xa0>›»/|→"


class Breadcrumbs(Handler):
    """Adds the steps of the first trail to `breadcrumbs`. Config: `breadcrumbs.selector`."""

    def __init__(self, selector: str | None = None) -> None:
        self._selector = selector

    def setup(self, config: Config) -> None:
        trail = self._selector or config.get("breadcrumbs.selector", _TRAILS)
        self._callbacks = [
            on_element(f":is({trail}) :is(li, a)")(with_match(partial(self._step))),
            on_element(f":is({trail}):not(:is({trail}) *)")(self._trail),
        ]

    def start_document(self, context: Context) -> None:
        context.data[self] = {"li": [], "a": []}

    def _step(self, match: Match, context: Context) -> None:
        context.data[self][match.node.name].append(match)

    def _trail(self, element: object, context: Context) -> None:
        found, context.data[self] = context.data[self], {"li": [], "a": []}
        # List items include the current page, which is often no link.
        for step in _own_texts(found["li"]) or _own_texts(found["a"]):
            context.add("breadcrumbs", step)
            context.stop()


def _own_texts(steps: list[Match]) -> list[str]:
    """Return the text of each step, up to any step that is nested in it."""
    texts = []
    ends: dict[object, int] = {}
    for step in sorted(steps, key=lambda step: -step.node.start):
        end = min(step.text_end, ends.get(step.text_buffer, step.text_end))
        texts.append(step.text_between(step.text_start, end).strip(_SEPARATORS))
        ends[step.text_buffer] = step.text_start
    return [text for text in reversed(texts) if text]


class Outline(Handler):
    """Adds each heading to `outline.level`, `outline.id` and `outline.text`, which run parallel.

    Config: `outline.max_level`, 6 by default.
    """

    def __init__(self, max_level: int | None = None) -> None:
        self._max_level = max_level

    def setup(self, config: Config) -> None:
        deepest = config.get("outline.max_level", 6) if self._max_level is None else self._max_level
        if deepest not in range(1, 7):
            raise ValueError(f"outline.max_level must be from 1 to 6, not {deepest!r}")
        self._deepest = deepest

    @on_source
    def _read(self, source: tuple[str, Document], context: Context) -> None:
        view, document = source
        if self not in context.data:
            from .._excerpt.api.outline import HeadingReader  # It is slow to import.

            context.data[self] = HeadingReader(document)
        self._add(context.data[self].feed(view), context)

    @on_end("body")
    def _end(self, element: object, context: Context) -> None:
        if reader := context.data.pop(self, None):
            self._add(reader.close(), context)

    def _add(self, headings: list[Landmark], context: Context) -> None:
        for heading in headings:
            if int(level := heading.node.name[1]) <= self._deepest:
                context.add("outline.level", level)
                context.add("outline.id", heading.id)
                context.add("outline.text", heading.text)
