"""`Breadcrumbs` and `Outline`: where a page stands in its site, and what stands in the page."""

from __future__ import annotations

from functools import partial

from .._chain.config import Config
from .._chain.context import Context
from .._chain.handler import Handler, on_element, on_start, with_match
from .._chain.held import Match
from .._text.display import collapse
from .._text.headings import enclosing_section, is_permalink

_TRAILS = (
    ":is(nav, ol, ul, div, p):is([class*=breadcrumb i], [id*=breadcrumb i], "
    "[aria-label*=breadcrumb i], [itemtype$=BreadcrumbList], [typeof=BreadcrumbList])"
    # Themes mark a whole page's wrapper with these.
    ":not([class*=has-breadcrumb i], [class*=with-breadcrumb i], [class*=no-breadcrumb i])"
)
# After one of these, a heading no longer opens its section. Empty anchors do not count.
_SECTION_CONTENT = (
    ":is(section, div.section) > "
    ":is(p, div, section, ul, ol, dl, pre, table, figure, blockquote, h1, h2, h3, h4, h5, h6)"
    ":not({})"
)
_LONGEST_MARK = 16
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
            on_start(_SECTION_CONTENT.format(names))(with_match(partial(self._content))),
            on_element(f":is({names}) a[href]")(with_match(partial(self._link))),
            on_element(headings)(with_match(partial(self._heading))),
        ]

    def start_document(self, context: Context) -> None:
        context.data[self] = _Marks()

    def _content(self, match: Match, context: Context) -> None:
        context.data[self].content_start = match.node.start

    def _link(self, link: Match, context: Context) -> None:
        length = link.text_end - link.text_start
        if 0 < length < _LONGEST_MARK and is_permalink(link.node, link.text(), link.document):
            context.data[self].permalinks.append(link)

    def _heading(self, heading: Match, context: Context) -> None:
        marks, node = context.data[self], heading.node
        parts, end = [], heading.text_end
        while marks.permalinks and (link := marks.permalinks[-1]).node.start > node.start:
            marks.permalinks.pop()
            if link.text_buffer is heading.text_buffer:
                parts.append(heading.text_between(link.text_end, end))
                end = link.text_start
        parts.append(heading.text_between(heading.text_start, end))
        identifier = heading.attribute("id") or ""
        section = None if identifier else enclosing_section(node, heading.document)
        if section is not None and marks.content_start <= section.start:
            identifier = Match(section, heading.document).attribute("id") or ""
        marks.content_start = node.start
        context.add("outline.level", node.name[1])
        context.add("outline.id", identifier)
        context.add("outline.text", collapse("".join(reversed(parts))) or heading.text())


class _Marks:
    def __init__(self) -> None:
        self.content_start = -1  # Where the latest heading or content of a section starts.
        self.permalinks: list[Match] = []
