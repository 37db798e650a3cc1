"""`Breadcrumbs` and `Outline`: where a page stands in its site, and what stands in the page."""

from __future__ import annotations

from functools import partial

from .._chain.config import Config
from .._chain.context import Context
from .._chain.handler import Handler, on_displayed_text, on_element, on_start, with_match
from .._chain.held import Match
from .._cues.sections import ANCHOR_REACH, anchor_in, id_bearer, opened_by
from .._engine.events import Node
from .._excerpt.api.shown import LONGEST_SHOWN, shown_text
from .._input.document import DECODED
from .._syntax.elements import HTML_FLAGS, MEDIA

_TRAILS = (
    ":is(nav, ol, ul, div, p):is([class*=breadcrumb i], [id*=breadcrumb i], "
    "[aria-label*=breadcrumb i], [itemtype$=BreadcrumbList], [typeof=BreadcrumbList])"
    # Themes mark a whole page's wrapper with these.
    ":not([class*=has-breadcrumb i], [class*=with-breadcrumb i], [class*=no-breadcrumb i])"
)
_ANCHORS = "a[name], [id]"
_MEDIA = ", ".join(name for name, flags in HTML_FLAGS.items() if flags & MEDIA)
_MOST_NESTED = 2  # A heading's markup is read again, which would be quadratic in deep nesting.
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
        names = ", ".join(f"h{level}" for level in range(1, deepest + 1))
        headings = f":is({names}):not(template *)"
        self._callbacks = [
            on_displayed_text(partial(self._text)),
            on_start(_MEDIA)(partial(self._media)),
            on_start(_ANCHORS)(with_match(partial(self._anchor))),
            on_start(headings)(with_match(partial(self._open))),
            on_element(headings)(with_match(partial(self._heading))),
        ]

    def start_document(self, context: Context) -> None:
        context.data[self] = _Surroundings()

    def _text(self, text: str, context: Context) -> None:
        if not text.isspace():
            context.data[self].first_anchor = None

    def _media(self, element: object, context: Context) -> None:
        context.data[self].first_anchor = None

    def _anchor(self, anchor: Match, context: Context) -> None:
        seen = context.data[self]
        if seen.first_anchor is None:
            seen.first_anchor, seen.last_anchor = anchor.node, None
        if anchor.node.name in ("a", "span"):
            seen.last_anchor = anchor.node

    def _open(self, heading: Match, context: Context) -> None:
        seen, node, before = context.data[self], heading.node, ""
        opened = opened_by(node, seen.first_anchor.start - 1, 0) if seen.first_anchor else []
        last = seen.first_anchor and seen.last_anchor
        if last and last.closed_at <= node.start <= last.start + ANCHOR_REACH:
            before = f"<{last.name}{last.attributes}>{last.end_tag}"
        seen.count += 1
        seen.ids[node] = id_bearer(node, opened, heading.document)[1], before, seen.count

    def _heading(self, heading: Match, context: Context) -> None:
        seen, node, text = context.data[self], heading.node, heading.text()
        identifier, before, number = seen.ids.pop(node)
        seen.last_anchor = None
        is_small = node.closed_at - node.end <= LONGEST_SHOWN
        inside = heading.inner_html() if is_small and seen.count - number <= _MOST_NESTED else ""
        if "<" in inside:
            text = shown_text(f"<h1>{inside}</h1>") or text
        before = heading.document.markup(before)
        context.add("outline.level", node.name[1])
        context.add("outline.id", identifier or anchor_in(inside, before, DECODED))
        context.add("outline.text", text)


class _Surroundings:
    def __init__(self) -> None:
        # Of the elements with an id since the last content, the first, and the last `a` or `span`.
        self.first_anchor: Node | None = None
        self.last_anchor: Node | None = None
        self.count = 0  # So many headings have opened.
        # For each open heading: its id, the anchor before it, and its number.
        self.ids: dict[Node, tuple[str, str, int]] = {}
