"""`Breadcrumbs` and `Outline`: where a page stands in its site, and what stands in the page."""

from __future__ import annotations

from streamtrunc import Config, Context, Element, Handler, on_element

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
            on_element(f":is({trail}) :is(li, a)")(self._step),
            on_element(f":is({trail}):not(:is({trail}) *)")(self._trail),
        ]

    def start_document(self, context: Context) -> None:
        context.data[self] = {"li": [], "a": []}

    def _step(self, element: Element, context: Context) -> None:
        if text := element.text.strip(_SEPARATORS):
            context.data[self][element.tag].append(text)

    def _trail(self, element: Element, context: Context) -> None:
        # List items include the current page, which is often no link.
        for step in context.data[self]["li"] or context.data[self]["a"]:
            context.add("breadcrumbs", step)
            context.stop()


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
        headings = ", ".join(f"h{level}:not(template *)" for level in range(1, deepest + 1))
        self._callback = on_element(headings)(self._heading)

    def _heading(self, element: Element, context: Context) -> None:
        context.add("outline.level", element.tag[1])
        context.add("outline.id", element.attrs.get("id", ""))
        context.add("outline.text", element.text)
