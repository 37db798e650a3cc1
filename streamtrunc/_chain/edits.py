"""Applies a filter's edits to the splice in document order, as soon as they are final."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from sys import intern
from typing import Any

from .._base.errors import UsageError
from .._engine.events import Node
from .._input.document import XML_DECLARED
from .._output.attributes import edit_attributes, set_usual_attribute
from .._output.splice import Splice
from .._syntax.elements import EMPTY, ENDED, FOREIGN, SELF_CLOSED, VOID
from .._syntax.grammar import RAWTEXT, ascii_lower
from .calls import Caller
from .content import text_kind
from .handler import Member

# How much of an element may still change: all of it, only what is at or after its end, or nothing.
ALL, ENDING, NOTHING = range(3)
_EDGE = 16  # An insertion's ends are kept this long, which shows any end tag across a seam.


class Insertion:
    """Content that a filter inserts, perhaps in very many calls.

    It never changes, so that an edit can be undone, and is joined once, so that time stays linear.
    """

    __slots__ = ("_parts", "head", "tail")

    def __init__(self, left: Insertion | None, view: str, right: Insertion | None = None) -> None:
        self._parts = (left, view, right)
        self.head: str = f"{left.head if left else ''}{view}{right.head if right else ''}"[:_EDGE]
        self.tail: str = f"{left.tail if left else ''}{view}{right.tail if right else ''}"[-_EDGE:]

    def __bool__(self) -> bool:
        return bool(self.head)

    def __iter__(self) -> Iterator[Insertion | str | None]:
        return reversed(self._parts)

    def __str__(self) -> str:
        views = []
        pending: list[Insertion | str | None] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, Insertion):
                pending += part
            elif part:
                views.append(part)
        return "".join(views)


NO_CONTENT = Insertion(None, "")


class Edits:
    """What is to become of one element. Its strings are ready for the view."""

    open_to = ALL
    name = tag = ""  # A new name, as it is to be written and as it reads.
    # Each attribute that was set, or removed with None. An undone change lies past the count.
    changes: list[tuple[str, str | None]]
    change_count = 0
    before = prepended = appended = after = NO_CONTENT
    drops_tags = drops_content = False
    has_new_start_tag = False
    reshapes = False  # True if anything but attributes has been edited.

    def __init__(self, node: Node) -> None:
        self.node = node
        if node.flags & SELF_CLOSED and node.name != "plaintext":  # No end tag would end that.
            self.reshapes = True

    def attributes(self, raw: str) -> str:
        count = self.change_count
        if count == 1 and (edited := set_usual_attribute(raw, *self.changes[0])):
            return edited
        return edit_attributes(raw, dict(self.changes[:count])) if count else raw


class Editor:
    """Writes edits to the splice. While `holding` they wait, since an ancestor may be removed."""

    def __init__(self, caller: Caller, member: Member) -> None:
        self.splice = Splice()
        self.holding = False
        self._caller = caller
        self._member = member
        self._waiting: list[tuple[Any, ...]] = []
        self._dropping: Edits | None = None  # The element whose content is being left out.
        self._dropped_to = -1  # Where the last input that was left out ends.

    def begin_edit(self, too_late: bool, what: str, changing: object) -> None:
        """Check that an edit is allowed, and note how to undo it."""
        if too_late or self._caller.progress.calling is not self._member:
            raise UsageError(
                f"{what}() comes too late, for that part has been written: "
                "edit it in @on_start, or hold it back with @on_element"
            )
        if self._caller.undo is not None:
            self._caller.undo.append(partial(_restore, changing, dict(vars(changing))))

    def do(self, step: Callable[..., None], *arguments: object) -> None:
        if self.holding:
            self._waiting.append((step, *arguments))
        else:
            step(*arguments)

    def release(self) -> None:
        self.holding = False
        steps, self._waiting = self._waiting, []
        for step, *arguments in steps:
            step(*arguments)

    def advance(self, position: int) -> None:
        (self.splice.drop if self._dropping else self.splice.keep)(position)

    def implied_end(self, node: Node, position: int) -> None:
        if not node.flags & EMPTY:
            end_tag = intern(self._caller.document.codec.encode(node.end_tag))
            self.do(self._defer_end_tag, position, end_tag, bool(node.flags & ENDED))
            # XHTML's self-closed tags could make a later reader leave it open.
            if node.flags & FOREIGN and self._caller.document.dialect == XML_DECLARED:
                self.do(self._write_end_tags, position)

    # Steps, which `do` runs at once or keeps for later

    def start(self, edits: Edits) -> None:
        edits.open_to = NOTHING
        if self._dropping or not (edits.reshapes or edits.change_count):
            return
        node, splice = edits.node, self.splice
        if edits.change_count and not edits.reshapes and node.attributes:
            splice.keep(node.end - 1 - len(node.attributes))
            splice.substitute(node.end, edits.attributes(node.attributes) + ">")
            return
        splice.keep(node.start)
        if edits.before or edits.drops_tags or edits.name or node.start == node.end:
            splice.insert(str(edits.before))
        if edits.drops_tags:
            splice.drop(node.end)
        elif edits.name or edits.change_count or _is_opened_up(edits) or _lacks_start_tag(edits):
            splice.substitute(node.end, self._start_tag(edits))
            edits.has_new_start_tag = True
        else:
            splice.keep(node.end)
        if edits.prepended:
            in_raw_text = text_kind(node) == RAWTEXT and not edits.drops_tags
            splice.insert(str(edits.prepended), in_raw_text)
        if edits.drops_content:
            self._dropping = edits

    def end(self, edits: Edits, start: int, end: int) -> None:
        edits.open_to = NOTHING
        node, splice = edits.node, self.splice
        if not edits.reshapes or self._dropping not in (None, edits):
            if start == end:
                self.implied_end(node, start)
            return
        self.advance(start)
        self._dropping = None
        if _lacks_start_tag(edits):
            splice.insert("<p>")
        if edits.appended and not (edits.drops_tags and edits.drops_content):
            splice.insert(str(edits.appended), text_kind(node) == RAWTEXT)
        if edits.drops_tags or edits.name or _is_opened_up(edits):
            splice.insert("" if edits.drops_tags else _end_tag(edits))
            splice.drop(end)
            self._dropped_to = end
        elif start == end:
            self.implied_end(node, start)
        else:
            splice.keep(end)
        if edits.after:
            splice.insert(str(edits.after))

    def _defer_end_tag(self, position: int, end_tag: str, ended_early: bool) -> None:
        if not self._dropping:
            self.splice.defer(position, end_tag)
            if ended_early and position == self._dropped_to:
                self.splice.flush()  # The element's end tag may have been inside a removed child.

    def _write_end_tags(self, position: int) -> None:
        if not self._dropping:
            self.splice.keep(position)
            self.splice.flush()

    def unfinished(self, position: int, closer: str) -> None:
        if not self._dropping and position != self._dropped_to:
            self.splice.defer(position, closer)

    def replace(self, start: int, end: int, view: str, in_raw_text: bool) -> None:
        if not self._dropping:
            self.splice.keep(start)
            self.splice.insert(view, in_raw_text)
            self.splice.drop(end)
            self._dropped_to = end

    def _start_tag(self, edits: Edits) -> str:
        node = edits.node
        written = self.splice.buffer.read(node.start + 1, node.attributes_start)
        name = edits.name or written.lstrip("/") or node.name
        raw = node.attributes[:-1] if _is_opened_up(edits) else node.attributes
        return f"<{name}{edits.attributes(raw)}>"


def _restore(target: object, state: dict[str, object]) -> None:
    target.__dict__ = state


def _is_opened_up(edits: Edits) -> bool:
    """Whether a self-closed element of XHTML, svg or math now needs an end tag."""
    if edits.node.flags & SELF_CLOSED:
        return True
    self_closed = edits.node.flags & (EMPTY | FOREIGN) == EMPTY | FOREIGN
    return self_closed and bool(edits.prepended or edits.appended or edits.name)


def _lacks_start_tag(edits: Edits) -> bool:
    """Whether the empty paragraph that a stray `</p>` makes now has content to enclose."""
    node = edits.node
    is_bare = node.start == node.end and node.name == "p" and not edits.has_new_start_tag
    return is_bare and bool(edits.prepended or edits.appended) and not edits.drops_tags


def _end_tag(edits: Edits) -> str:
    name = edits.name or edits.node.name
    return "" if ascii_lower(name) in VOID and not edits.node.flags & FOREIGN else f"</{name}>"
