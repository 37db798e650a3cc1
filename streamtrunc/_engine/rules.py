"""The standard's rules for tags in the body: what each one closes, implies or is ignored for."""

from __future__ import annotations

from .._syntax.elements import (
    BLOCK,
    CLOSED_IN_SCOPE,
    CLOSES_P,
    EMPTY,
    FORMATTING,
    HEADINGS,
    HTML_FLAGS,
    IMPLIED_END,
    OUTSIDE_TABLE,
    TABLE_PARTS,
    TABLE_SECTIONS,
)
from .stack import NEAREST_ITEM_SCOPE, NEAREST_SCOPE, NEAREST_SPECIAL, Stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .events import Node

IGNORE = -1


class BodyRules(Stack):
    """A start rule makes room for an element, and returns its flags or `IGNORE`.

    An end rule returns the element to close, or None where the tag closes nothing.
    """

    _form: Node | None = None  # Until `</form>`, even once closed: forms do not nest.

    def _imply(self, name: str, position: int) -> Node:
        return self._push(name, "", position, position, HTML_FLAGS[name])

    def _close_implied(self, node: Node | None, position: int) -> None:
        if node is not None:
            self._close(node, position, position)

    def _close_optional(self, position: int, keep: str = "") -> None:
        while self.current.name in IMPLIED_END and self.current.name != keep:
            self._close(self.current, position, position)

    def _start_block(self, name: str, position: int) -> int:
        if "p" in self._innermost:
            self._close_implied(self._in_scope("p", "button"), position)
        return HTML_FLAGS[name]

    def _start_ignored(self, name: str, position: int) -> int:
        return IGNORE

    def _start_heading(self, name: str, position: int) -> int:
        flags = self._start_block(name, position)
        if self.current.name in HEADINGS:
            self._close(self.current, position, position)
        return flags

    def _start_item(self, name: str, position: int) -> int:
        names = ("li",) if name == "li" else ("dd", "dt")
        fence = self.current.fences[NEAREST_ITEM_SCOPE]
        self._close_implied(self._find_any(names, fence), position)
        return self._start_block(name, position)

    def _start_form(self, name: str, position: int) -> int:
        if self._form is not None and "template" not in self._innermost:
            return IGNORE
        return self._start_block(name, position)

    def _opened_form(self, node: Node) -> None:
        if "template" not in self._innermost:
            self._form = node
        if self._table_outside_cells():
            self._close(node, node.end, node.end)

    def _start_unnested(self, name: str, position: int) -> int:
        if name in self._innermost:
            rule = self._end_in_scope if name == "button" else self._end_formatting
            self._close_implied(rule(name, position), position)
        return HTML_FLAGS[name]

    def _start_control(self, name: str, position: int) -> int:
        select = self._in_scope("select")
        self._close_implied(select, position)
        return IGNORE if select and name == "select" else HTML_FLAGS[name]

    def _start_option(self, name: str, position: int) -> int:
        if name == "hr":
            self._start_block(name, position)
        if self._in_scope("select"):
            self._close_optional(position, "optgroup" if name == "option" else "")
        elif name != "hr" and self.current.name == "option":
            self._close(self.current, position, position)
        return HTML_FLAGS[name]

    def _start_ruby_text(self, name: str, position: int) -> int:
        if self._in_scope("ruby"):
            self._close_optional(position, "rtc" if name in ("rp", "rt") else "")
        return HTML_FLAGS.get(name, 0)

    def _table_fence(self) -> Node | None:
        return self._find_any(("table", "template"), 0)

    def _table_outside_cells(self) -> Node | None:
        table = self._table_fence()
        if table is None or table.name != "table":
            return None
        return None if self._find_any(("td", "th", "caption"), table.level) else table

    def _start_table(self, name: str, position: int) -> int:
        self._close_implied(self._table_outside_cells(), position)
        return self._start_block(name, position)

    def _start_table_part(self, name: str, position: int) -> int:
        table = self._table_fence()
        if table is None or table.name != "table":
            return self._start_outside_table(name, position, table.level if table else 0)
        parent = table
        for names, implied in _TABLE_ANCESTORS.get(name, ()):
            found = self._find_any(names, parent.level)
            if found is None:
                self._close_inside(parent, position)
            parent = found or self._imply(implied, position)
        self._close_inside(parent, position)
        return HTML_FLAGS[name]

    def _start_outside_table(self, name: str, position: int, fence: int) -> int:
        # Kept as ordinary elements, so that other tags act as they do in a browser.
        ancestors = {other for names, _ in _TABLE_ANCESTORS.get(name, ()) for other in names}
        while part := self._find_any(TABLE_PARTS - ancestors, fence):
            self._close(part, position, position)
        return HTML_FLAGS[name] & (BLOCK | EMPTY) | OUTSIDE_TABLE

    def _end_ordinary(self, name: str, position: int) -> Node | None:
        return self._find(name, self.current.fences[NEAREST_SPECIAL])

    def _end_in_scope(self, name: str, position: int) -> Node | None:
        return self._in_scope(name)

    def _end_paragraph(self, name: str, position: int) -> Node:
        return self._in_scope("p", "button") or self._imply("p", position)

    def _end_item(self, name: str, position: int) -> Node | None:
        return self._in_scope("li", "ol", "ul")

    def _end_heading(self, name: str, position: int) -> Node | None:
        return self._find_any(HEADINGS, self.current.fences[NEAREST_SCOPE])

    def _end_formatting(self, name: str, position: int) -> Node | None:
        node = self._in_scope(name)
        if node is not None and node.level < self.current.fences[NEAREST_SPECIAL]:
            self._end_early(node)
            return None
        return node

    def _end_form(self, name: str, position: int) -> Node | None:
        node = self._in_scope("form")
        if "template" in self._innermost:
            return node
        expected, self._form = self._form, None
        if node is None or node is not expected:
            return None
        self._close_optional(position)
        if self.current is node:
            return node
        self._end_early(node)
        return None

    def _end_table_part(self, name: str, position: int) -> Node | None:
        fence = self._table_fence()
        return self._find(name, fence.level if fence else 0)

    def _end_template(self, name: str, position: int) -> Node | None:
        return self._find(name, 0)


# What must stand between a table and each part, outermost first, and what is implied if none does.
_TABLE_ANCESTORS: dict[str, tuple[tuple[frozenset[str], str], ...]] = {
    "col": ((frozenset({"colgroup"}), "colgroup"),),
    "tr": ((TABLE_SECTIONS, "tbody"),),
    **dict.fromkeys(("td", "th"), ((TABLE_SECTIONS, "tbody"), (frozenset({"tr"}), "tr"))),
}

START_RULES: dict[str, Callable[[BodyRules, str, int], int]] = {
    **{name: BodyRules._start_block for name, flags in HTML_FLAGS.items() if flags & CLOSES_P},
    **dict.fromkeys(("html", "head", "body", "frameset", "frame"), BodyRules._start_ignored),
    **dict.fromkeys(HEADINGS, BodyRules._start_heading),
    **dict.fromkeys(("li", "dd", "dt"), BodyRules._start_item),
    **dict.fromkeys(("a", "nobr", "button"), BodyRules._start_unnested),
    **dict.fromkeys(("select", "input"), BodyRules._start_control),
    **dict.fromkeys(("option", "optgroup", "hr"), BodyRules._start_option),
    **dict.fromkeys(("rb", "rp", "rt", "rtc"), BodyRules._start_ruby_text),
    **dict.fromkeys(TABLE_PARTS, BodyRules._start_table_part),
    "table": BodyRules._start_table,
    "form": BodyRules._start_form,
}

END_RULES: dict[str, Callable[[BodyRules, str, int], Node | None]] = {
    **{name: BodyRules._end_formatting for name, flags in HTML_FLAGS.items() if flags & FORMATTING},
    **dict.fromkeys(CLOSED_IN_SCOPE, BodyRules._end_in_scope),
    **dict.fromkeys(HEADINGS, BodyRules._end_heading),
    **dict.fromkeys((*TABLE_PARTS, "table"), BodyRules._end_table_part),
    "p": BodyRules._end_paragraph,
    "li": BodyRules._end_item,
    "form": BodyRules._end_form,
    "template": BodyRules._end_template,
}
