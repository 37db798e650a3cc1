"""`Accessibility`: faults that markup alone can show."""

from __future__ import annotations

from .. import Context, Element, Handler, on_element, on_start


class _Seen:
    level = 0  # The level of the last heading.
    has_title = False
    last_name = -1  # The offset of the last image or label that gives a link a name.


class Accessibility(Handler):
    """Adds the offset of each fault to a key that starts with `accessibility.`.

    The keys end in `missing_alt`, `unnamed_link`, `skipped_heading`, `missing_lang` and
    `missing_title`.
    """

    def start_document(self, context: Context) -> None:
        context.data[self] = _Seen()

    @on_start("html")
    def _root(self, element: Element, context: Context) -> None:
        if element.depth == 0 and not element.attrs.get("lang", "").strip():
            context.add("accessibility.missing_lang", str(element.start))

    @on_start("img:not([alt], [role=presentation], [role=none], [aria-hidden=true])")
    def _image(self, element: Element, context: Context) -> None:
        if not _is_labelled(element):
            context.add("accessibility.missing_alt", str(element.start))

    @on_start("h1, h2, h3, h4, h5, h6")
    def _heading(self, element: Element, context: Context) -> None:
        seen, level = context.data[self], int(element.tag[1])
        if seen.level and level > seen.level + 1:
            context.add("accessibility.skipped_heading", str(element.start))
        seen.level = level

    @on_element("title:not(svg *)")
    def _title(self, element: Element, context: Context) -> None:
        context.data[self].has_title |= bool(element.text)

    @on_element("a :is(title, [alt], [title], [aria-label], [aria-labelledby])")
    def _name(self, element: Element, context: Context) -> None:
        if _is_labelled(element) or element.attrs.get("alt", "").strip() or element.text:
            context.data[self].last_name = element.start

    @on_element("a[href]:not([hidden], [aria-hidden=true])")
    def _link(self, element: Element, context: Context) -> None:
        named_inside = context.data[self].last_name > element.start
        if not (named_inside or _is_labelled(element) or element.text.strip()):
            context.add("accessibility.unnamed_link", str(element.start))

    def end_document(self, context: Context) -> None:
        if not context.data[self].has_title:
            context.add("accessibility.missing_title", "0")


def _is_labelled(element: Element) -> bool:
    labels = ("aria-label", "aria-labelledby", "title")
    return any(element.attrs.get(name, "").strip() for name in labels)
