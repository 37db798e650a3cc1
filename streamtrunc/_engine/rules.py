"""The standard's rules for tags in the body: what each one closes, implies or is ignored for.

A start rule makes room on the stack for an element, and returns its flags or `IGNORE`. An end rule
returns the element to close, or None where the tag closes nothing.
"""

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
    PARTS_WORDS,
    TABLE_PARTS,
    TABLE_SECTIONS,
    html_flags,
)
from .stack import NEAREST_ITEM_SCOPE, NEAREST_SCOPE, NEAREST_SPECIAL, Stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .events import Node

IGNORE = -1

# What must stand between a table and each part, outermost first, and what is implied if none does.
_TABLE_ANCESTORS: dict[str, tuple[tuple[frozenset[str], str], ...]] = {
    "col": ((frozenset({"colgroup"}), "colgroup"),),
    "tr": ((TABLE_SECTIONS, "tbody"),),
    **dict.fromkeys(("td", "th"), ((TABLE_SECTIONS, "tbody"), (frozenset({"tr"}), "tr"))),
}


def _close_implied(stack: Stack, node: Node | None, position: int) -> None:
    if node is not None:
        stack.close(node, position, position)


def _close_optional(stack: Stack, position: int, keep: str = "") -> None:
    while stack.current.name in IMPLIED_END and stack.current.name != keep:
        stack.close(stack.current, position, position)


def _table_or_template(stack: Stack) -> Node | None:
    return stack.find_any(("table", "template"))


def _table_outside_cells(stack: Stack) -> Node | None:
    table = _table_or_template(stack)
    if table is None or table.name != "table":
        return None
    return None if stack.find_any(("td", "th", "caption"), table.level) else table


def start_ordinary(stack: Stack, name: str, position: int) -> int:
    return html_flags(name, stack.current.context.is_in_text)


def _start_block(stack: Stack, name: str, position: int) -> int:
    _close_implied(stack, stack.in_scope("p", "button"), position)
    return HTML_FLAGS[name]


def _start_ignored(stack: Stack, name: str, position: int) -> int:
    return IGNORE


def _start_heading(stack: Stack, name: str, position: int) -> int:
    flags = _start_block(stack, name, position)
    if stack.current.name in HEADINGS:
        stack.close(stack.current, position, position)
    return flags


def _start_item(stack: Stack, name: str, position: int) -> int:
    names = ("li",) if name == "li" else ("dd", "dt")
    _close_implied(stack, stack.find_any(names, stack.nearest(NEAREST_ITEM_SCOPE)), position)
    return _start_block(stack, name, position)


def _start_form(stack: Stack, name: str, position: int) -> int:
    if stack.form is not None and not stack.find("template"):
        return IGNORE
    return _start_block(stack, name, position)


def opened_form(stack: Stack, node: Node) -> None:
    if not stack.find("template"):
        stack.form = node
    if _table_outside_cells(stack):
        stack.close(node, node.end, node.end)


def _start_unnested(stack: Stack, name: str, position: int) -> int:
    rule = _end_in_scope if name == "button" else _end_formatting
    _close_implied(stack, rule(stack, name, position), position)
    return HTML_FLAGS[name]


def _start_control(stack: Stack, name: str, position: int) -> int:
    select = stack.in_scope("select")
    _close_implied(stack, select, position)
    return IGNORE if select and name == "select" else HTML_FLAGS[name]


def _start_option(stack: Stack, name: str, position: int) -> int:
    if name == "hr":
        _start_block(stack, name, position)
    if stack.in_scope("select"):
        _close_optional(stack, position, "optgroup" if name == "option" else "")
    elif name != "hr" and stack.current.name == "option":
        stack.close(stack.current, position, position)
    return HTML_FLAGS[name]


def _start_ruby_text(stack: Stack, name: str, position: int) -> int:
    if stack.in_scope("ruby"):
        _close_optional(stack, position, "rtc" if name in ("rp", "rt") else "")
    return html_flags(name)


def _start_table(stack: Stack, name: str, position: int) -> int:
    _close_implied(stack, _table_outside_cells(stack), position)
    return _start_block(stack, name, position)


def _start_table_part(stack: Stack, name: str, position: int) -> int:
    parent = _table_or_template(stack)
    if parent is None or parent.name != "table":
        return _start_outside_table(stack, name, position, parent.level if parent else 0)
    for names, implied in _TABLE_ANCESTORS.get(name, ()):
        found = stack.find_any(names, parent.level)
        if found is None:
            stack.close_inside(parent, position)
        parent = found or stack.imply(implied, position)
    stack.close_inside(parent, position)
    return HTML_FLAGS[name]


def _start_outside_table(stack: Stack, name: str, position: int, level: int) -> int:
    # A browser ignores these tags. They become ordinary elements, which affect no other tag.
    ancestors = {other for names, _ in _TABLE_ANCESTORS.get(name, ()) for other in names}
    while part := stack.find_any(TABLE_PARTS - ancestors, level):
        stack.close(part, position, position)
    return HTML_FLAGS[name] & (BLOCK | PARTS_WORDS | EMPTY) | OUTSIDE_TABLE


def end_ordinary(stack: Stack, name: str, position: int) -> Node | None:
    return stack.find(name, stack.nearest(NEAREST_SPECIAL))


def _end_ignored(stack: Stack, name: str, position: int) -> None:
    return None


def _end_in_scope(stack: Stack, name: str, position: int) -> Node | None:
    return stack.in_scope(name)


def _end_paragraph(stack: Stack, name: str, position: int) -> Node:
    return stack.in_scope("p", "button") or stack.imply("p", position)


def _end_item(stack: Stack, name: str, position: int) -> Node | None:
    return stack.in_scope("li", "ol", "ul")


def _end_heading(stack: Stack, name: str, position: int) -> Node | None:
    return stack.find_any(HEADINGS, stack.nearest(NEAREST_SCOPE))


def _end_formatting(stack: Stack, name: str, position: int) -> Node | None:
    node = stack.in_scope(name)
    if node is not None and node.level < stack.nearest(NEAREST_SPECIAL):
        stack.end_early(node)
        return None
    return node


def _end_form(stack: Stack, name: str, position: int) -> Node | None:
    node = stack.in_scope("form")
    if stack.find("template"):
        return node
    expected, stack.form = stack.form, None
    if node is None or node is not expected:
        return None
    _close_optional(stack, position)
    if stack.current is node:
        return node
    stack.end_early(node)
    return None


def _end_table_part(stack: Stack, name: str, position: int) -> Node | None:
    outer = _table_or_template(stack)
    return stack.find(name, outer.level if outer else 0)


def _end_template(stack: Stack, name: str, position: int) -> Node | None:
    return stack.find(name)


START_RULES: dict[str, Callable[[Stack, str, int], int]] = {
    **{name: _start_block for name, flags in HTML_FLAGS.items() if flags & CLOSES_P},
    **dict.fromkeys(("html", "head", "body", "frameset", "frame"), _start_ignored),
    **dict.fromkeys(HEADINGS, _start_heading),
    **dict.fromkeys(("li", "dd", "dt"), _start_item),
    **dict.fromkeys(("a", "nobr", "button"), _start_unnested),
    **dict.fromkeys(("select", "input"), _start_control),
    **dict.fromkeys(("option", "optgroup", "hr"), _start_option),
    **dict.fromkeys(("rb", "rp", "rt", "rtc"), _start_ruby_text),
    **dict.fromkeys(TABLE_PARTS, _start_table_part),
    "table": _start_table,
    "form": _start_form,
}

END_RULES: dict[str, Callable[[Stack, str, int], Node | None]] = {
    **{name: _end_formatting for name, flags in HTML_FLAGS.items() if flags & FORMATTING},
    **dict.fromkeys(("html", "body"), _end_ignored),
    **dict.fromkeys(CLOSED_IN_SCOPE, _end_in_scope),
    **dict.fromkeys(HEADINGS, _end_heading),
    **dict.fromkeys((*TABLE_PARTS, "table"), _end_table_part),
    "p": _end_paragraph,
    "li": _end_item,
    "form": _end_form,
    "template": _end_template,
}
