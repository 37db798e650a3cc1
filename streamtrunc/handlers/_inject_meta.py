"""`InjectMeta`: metadata into the page."""

from __future__ import annotations

from html import escape

from .. import Context, Element, Filter, on_element


class InjectMeta(Filter):
    """Writes each distinct metadata value as a `<meta name content>` at the end of the head."""

    @on_element("html, html > head, head > noscript")
    def _hold(self, element: Element, context: Context) -> None:
        # With the root held, everything can still be edited in `end_document`.
        context.data.setdefault(self, {})[element.tag] = element

    def end_document(self, context: Context) -> None:
        tags = "".join(
            f'<meta name="{escape(key)}" content="{escape(value)}">'
            for key, values in context.metadata.items()
            for value in dict.fromkeys(values)
        ).replace("\r", "&#13;")
        if not tags:
            return
        head, noscript = context.data[self]["head"], context.data[self].get("noscript")
        # A tracking image ends both its noscript and the head. It has to stay in that noscript.
        if (
            noscript
            and noscript.end == head.end
            and noscript.outer_html.endswith(noscript.inner_html)
        ):
            noscript.before(tags, html=True)
        else:
            head.append(tags, html=True)
