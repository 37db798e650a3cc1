"""Clean HTML. It is safe by construction, since nothing of the source is ever copied.

Every tag and attribute name is a constant of this file or of `places`, which also nests them as a
browser would. All text and all values go through an escape, and `addresses` has judged each URL.
"""

from __future__ import annotations

from ..._input.document import DECODED
from ..._syntax.references import escape_attribute, escape_text
from .form import Block, Form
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
from .places import NO_LOCALE, Box, Locale, Style, shared_count, task_in

_TAGS = {EM: "em", STRONG: "strong", DEL: "del", UNDERLINE: "u", HIGHLIGHT: "mark"}
_TAGS |= {SUB: "sub", SUP: "sup", CODE: "code"}
_MARKUP = [(opener, CLOSER[opener], f"<{name}>", f"</{name}>") for opener, name in _TAGS.items()]
_MOST_SPANNED = 1000
_WIDEST_IMAGE = 4096


# The open boxes; whether bare text came last, so that more would need a `p`; and the position of
# the last item whose checkbox is written.
_Tail = tuple[tuple[Box, ...], bool, int]
_NO_TAIL: _Tail = (), False, -1


class CleanForm(Form):
    style = Style(
        USUAL_MARKS | {name: opener for opener, name in _TAGS.items()},
        has_real_tables=True,
        has_marks_in_code_blocks=True,
        has_locales=True,
    )

    def body(self, block: Block) -> str:
        html, targets = escape_text(block.line), block.targets
        if targets:
            html = filled_in(html.replace(ATOM, LINK), LINK, map(self.target_markup, targets))
        if html and block.place.kind == "pre" and (language := block.place.language) is not None:
            attributes = language and f' class="language-{escape_attribute(language)}"'
            html = f"<code{attributes}>{html}</code>"
        return html

    def joined(self, tail: _Tail | None, block: Block) -> tuple[str, _Tail | None]:
        place, html = block.place, block.body
        boxes, name = place.boxes, place.kind
        last, follows_bare_text, last_task = tail or _NO_TAIL
        tags = "" if boxes is last else self._tags_between(last, boxes)
        follows_bare_text = follows_bare_text and not (tags or block.is_rule)
        if not html:
            return tags + "<hr>" * block.is_rule, (boxes, follows_bare_text, last_task)
        locale = "" if place.locale == NO_LOCALE else _locale(place.locale, boxes)
        if (
            boxes
            and (task := task_in(boxes))
            and name != "pre"
            and boxes[-1].node.start > last_task
        ):
            html, last_task = task + html, boxes[-1].node.start
        if name == "div" or (not name and (follows_bare_text or locale)):
            name = "p"
        tail = boxes, not name, last_task
        return f"{tags}<{name}{locale}>{html}</{name}>" if name else tags + html, tail

    def closing(self, tail: _Tail | None) -> str:
        return self._tags_between(tail[0], ()) if tail else ""

    def final_text(self, text: str) -> str:
        for opener, closer, start_tag, end_tag in _MARKUP:
            if opener in text:
                text = text.replace(opener, start_tag).replace(closer, end_tag)
        return text.replace(CLOSER[LINK], "</a>").replace(BREAK, "<br>")

    def accepts(self, link: Link) -> bool:
        """No id is written, so a link into the page itself would lead nowhere."""
        return link.url[0] != "#"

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

    def _tags_between(self, last: tuple[Box, ...], boxes: tuple[Box, ...]) -> str:
        shared, tags = shared_count(last, boxes), ""
        for box in reversed(last[shared:]):
            tags += f"</{box.name}>"
        for index in range(shared, len(boxes)):
            box, attributes = boxes[index], ""
            if box.name == "ol" or box.node.attributes or box.locale != NO_LOCALE:
                attributes = self._numbers(box, boxes[index + 1 :])
                attributes += _locale(box.locale, boxes[:index])
            tags += f"<{box.name}{attributes}>"
        return tags

    def _numbers(self, box: Box, inner: tuple[Box, ...]) -> str:
        """Return the `start` of a list, or the spans of a cell."""
        if box.name == "ol":
            item = inner[0].setting.item if inner else None
            start = item.number if item and item.step else 1
            return "" if start == 1 else f' start="{max(min(start, 10**9 - 1), 1 - 10**9)}"'
        if box.name not in ("td", "th") or not box.node.attributes:
            return ""
        number = DECODED.number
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
