"""Clean HTML. It is safe by construction, since nothing of the source is ever copied.

Every tag and attribute name is a constant of this file or of `places`, which also nests them as a
browser would. All text and all values go through an escape, and `addresses` has judged each URL.
"""

from __future__ import annotations

from ..._syntax.references import escape_attribute, escape_text
from ..draft.span import BEGINNING, Start
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    DEL,
    EM,
    HIGHLIGHT,
    LINK,
    STRONG,
    SUB,
    SUP,
    UNDERLINE,
    USUAL_MARKS,
    Image,
    Link,
    Target,
    filled_in,
)
from .places import NO_LOCALE, Box, Locale, Place, Style, shared_count, task_in
from .walk import BlockWriter

_TAGS = {EM: "em", STRONG: "strong", DEL: "del", UNDERLINE: "u", HIGHLIGHT: "mark"}
_TAGS |= {SUB: "sub", SUP: "sup", CODE: "code"}
_MARKUP = [(opener, CLOSER[opener], f"<{name}>", f"</{name}>") for opener, name in _TAGS.items()]
_MOST_SPANNED = 1000
_WIDEST_IMAGE = 4096


class CleanWriter(BlockWriter):
    style = Style(
        USUAL_MARKS | {name: opener for opener, name in _TAGS.items()},
        has_real_tables=True,
        has_marks_in_code_blocks=True,
        has_locales=True,
    )

    def begin(self, start: Start = BEGINNING) -> None:
        super().begin(start)
        self._boxes: tuple[Box, ...] = ()
        self._follows_bare_text = False
        self._last_task = -1  # The position of the last item whose checkbox is written.

    def write_block(self, place: Place, line: str, targets: list[Target]) -> None:
        if place.boxes is not self._boxes:
            self._enter(place.boxes)
        if not line:
            return
        html, name = escape_text(line), place.kind
        if targets:
            html = filled_in(html.replace(ATOM, LINK), LINK, map(self.target_markup, targets))
        locale = "" if place.locale is NO_LOCALE else _locale(place.locale, place.boxes)
        if place.boxes and (task := task_in(place.boxes)) and name != "pre":
            html = task * (place.boxes[-1].node.start > self._last_task) + html
            self._last_task = max(place.boxes[-1].node.start, self._last_task)
        if name == "pre" and place.language is not None:
            language = place.language and f' class="language-{escape_attribute(place.language)}"'
            html = f"<code{language}>{html}</code>"
        elif name == "div" or (not name and (self._follows_bare_text or locale)):
            name = "p"
        self.output.append(f"<{name}{locale}>{html}</{name}>" if name else html)
        self._follows_bare_text = not name

    def final_text(self, text: str) -> str:
        for opener, closer, start_tag, end_tag in _MARKUP:
            if opener in text:
                text = text.replace(opener, start_tag).replace(closer, end_tag)
        return text.replace(CLOSER[LINK], "</a>").replace(BREAK, "<br>")

    def write_rule(self, place: Place) -> None:
        self._enter(place.boxes)
        self.output.append("<hr>")
        self._follows_bare_text = False

    def close_all(self) -> None:
        self._enter(())

    def link_of(self, attributes: str) -> Link | None:
        """No id is written, so a link into the page itself would lead nowhere."""
        link = super().link_of(attributes)
        return None if link is None or link.url[0] == "#" else link

    def target_markup(self, target: Target) -> str:
        if type(target) is Link and target.is_usual:
            return f'<a href="{target.url}" rel="nofollow ugc">'
        assert isinstance(target, Link | Image)
        url = escape_attribute(target.url)
        title = target.title and f' title="{escape_attribute(target.title)}"'
        if isinstance(target, Link):
            return f'<a href="{url}"{title} rel="nofollow ugc">'
        width = f' width="{target.width}"' if 0 < target.width <= _WIDEST_IMAGE else ""
        return f'<img src="{url}" alt="{escape_attribute(target.alt)}"{title}{width}>'

    def _enter(self, boxes: tuple[Box, ...]) -> None:
        shared = shared_count(self._boxes, boxes)
        output, written = self.output, len(self.output)
        for box in reversed(self._boxes[shared:]):
            output.append(f"</{box.name}>")
        for index in range(shared, len(boxes)):
            box, attributes = boxes[index], ""
            if box.name == "ol" or box.node.attributes or box.locale is not NO_LOCALE:
                attributes = self._numbers(box, boxes[index + 1 :])
                attributes += _locale(box.locale, boxes[:index])
            output.append(f"<{box.name}{attributes}>")
        self._boxes = boxes
        self._follows_bare_text = self._follows_bare_text and len(output) == written

    def _numbers(self, box: Box, inner: tuple[Box, ...]) -> str:
        """Return the `start` of a list, or the spans of a cell."""
        if box.name == "ol":
            item = inner[0].setting.item if inner else None
            start = item.number + (0 if item.node else item.step) if item and item.step else 1
            return "" if start == 1 else f' start="{max(min(start, 10**9 - 1), 1 - 10**9)}"'
        if box.name not in ("td", "th") or not box.node.attributes:
            return ""
        number = self.draft.document.number
        columns, rows = (number(box.node.attributes, name) for name in ("colspan", "rowspan"))
        # A `rowspan` of 0 reaches to the end of its group of rows.
        spans = {"colspan": columns or 1, "rowspan": 1 if rows is None else rows}
        return "".join(
            f' {name}="{min(count, _MOST_SPANNED)}"'
            for name, count in spans.items()
            if count > 1 or count == 0
        )


def _locale(locale: Locale, outer: tuple[Box, ...]) -> str:
    """Return the attributes `dir` and `lang`, where they differ from those of the box around."""
    inherited = outer[-1].locale if outer else NO_LOCALE
    values = zip(("dir", "lang"), locale, inherited, strict=True)
    return "".join(f' {name}="{own}"' for name, own, other in values if own and own != other)
