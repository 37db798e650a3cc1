"""From tokens to balanced events: the document's frame, svg and math, and the body's rules."""

from __future__ import annotations

from functools import lru_cache, partial

from .._base.patterns import lazy_pattern
from .._input.document import XML_DECLARED
from .._syntax.elements import (
    EMPTY,
    ENDED,
    FOREIGN,
    HEAD_CONTENT,
    HEAD_NOSCRIPT_CONTENT,
    HTML_FLAGS,
    HTML_INSIDE,
    LEAVES_FOREIGN,
    MATH,
    MATH_FLAGS,
    OWN_RULES,
    RAW,
    REPORTED,
    SELF_CLOSED,
    SVG_FLAGS,
)
from .._syntax.grammar import DATA, DELIMITER, TEXT_KINDS, WHITESPACE, is_self_closing
from . import loop
from .events import Listener, Node, new_node
from .rules import END_RULES, IGNORE, START_RULES, end_ordinary, opened_form, start_ordinary
from .scanner import Tokens
from .stack import NEAREST_HTML, ROOT, Stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._input.document import Document

# Content after `</body>` still belongs to the body. So that tag closes it only if the input ends
# within this distance, after nothing but white space, comments and `</html>`.
_LONGEST_EPILOGUE = 1 << 14
_XML_STEP = 1 << 13
_UNUSUAL_PARENT = OWN_RULES | FOREIGN
_match_name = lazy_pattern('<([a-z1-6]++)(?: [-a-z]++="[^"]*+")*+>').match
_BEFORE_BODY = HEAD_CONTENT | {"noscript"}


@lru_cache(maxsize=16)
def _implied_frame(position: int) -> tuple[Node, Node]:
    """The head and body of a fragment. Nothing changes them, so documents can share them."""

    def implied(name: str, parent: Node) -> Node:
        node = new_node(name, "", position, position, HTML_FLAGS[name] | REPORTED, parent)
        node.context = parent.context.inside(name, node.flags)
        return node

    html = implied("html", ROOT)
    return implied("head", html), implied("body", html)


class _Epilogue:
    """The events that wait after `</body>` or `</html>`, until it is known whether the body ended.

    Each is an end tag's name or "", its start and end, and the call that reports it as content.
    """

    def __init__(self, start: int) -> None:
        self.start = start
        self.events: list[tuple[str, int, int, Callable[[], None]]] = []


class Structure(Tokens):
    """Applies the standard's rules to tokens, and tells a listener of the elements they make."""

    # True after skimming has left out part of the stack. An end tag may then close unseen elements.
    lacks_ancestors = False
    _has_body = False
    _head: Node | None = None
    _head_reopened = False
    _has_doctype = False
    _has_frameset = False
    _epilogue: _Epilogue | None = None
    _unfinished_tag: int | None = None

    def __init__(self, listener: Listener, document: Document) -> None:
        self.listener = listener
        self.document = document
        self.stack = Stack(listener, document)

    def report_to(self, listener: Listener) -> None:
        self.listener = self.stack.listener = listener

    def run(self, data: str, index: int, base: int) -> int:
        # Where a limit could be passed, the rules take every tag, so that the error is exact.
        limits = self.document.limits
        if self.is_past_body or len(data) > limits.max_tag:
            return index
        if base + len(data) > limits.max_held and (
            self.stack.held_length() + len(data) - index > limits.max_held
        ):
            return index
        if self.stack.current is ROOT and (first := _match_name(data, index)):
            self._open_fragment(first[1], base + index)
        if self.document.dialect == XML_DECLARED:  # Only the rules may take a self-closed tag.
            plain = data[index : index + _XML_STEP].partition("/>")[0]
            return index + loop.run(self, self.stack, plain, 0, base + index)
        return loop.run(self, self.stack, data, index, base)

    def _open_fragment(self, first_tag: str, position: int) -> None:
        """If the input's first tag is plain in a body, start there."""
        head, body = _implied_frame(position)
        entry = body.context.known.get(first_tag) or body.context.look_up(first_tag)
        if entry is not None and entry[0] not in _BEFORE_BODY:
            self._head, self._has_body, self.stack.current = head, True, body
            self.listener.open_fragment(head, body)

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if self._epilogue:
            self._resume_body()
        if self.stack.current.flags & _UNUSUAL_PARENT:
            kind = self._start_in_unusual_parent(name, attributes, start, end)
            if kind is not None:
                return kind
        flags = START_RULES.get(name, start_ordinary)(self.stack, name, start)
        if flags == IGNORE:
            self.listener.ignored(start, end)
        elif name in ("svg", "math"):
            self._push_foreign(name, attributes, start, end, name == "math")
        elif name == "image":
            self.stack.push("img", attributes, start, end, HTML_FLAGS["img"])
        else:
            return self._push(name, attributes, start, end, flags)
        return DATA

    def _push(self, name: str, attributes: str, start: int, end: int, flags: int) -> int:
        """Open an HTML element, and return the kind of text that follows."""
        in_foreign = self.stack.current.context.in_foreign
        if not flags & EMPTY and self.document.closes_itself(name, attributes, in_foreign):
            self.stack.push(name, attributes, start, end, flags & ~RAW | EMPTY | SELF_CLOSED)
            return DATA
        node = self.stack.push(name, attributes, start, end, flags)
        if name == "form":
            opened_form(self.stack, node)
        return TEXT_KINDS.get(name, DATA)

    def end_tag(self, name: str, start: int, end: int) -> None:
        node = self.stack.current
        if name in ("body", "html") and self._defer_end(name, start, end):
            return
        if self._epilogue:
            self._resume_body()
        if node.flags & _UNUSUAL_PARENT:
            if self._end_in_unusual_parent(name, start, end):
                return
        elif node.name == name and name not in ("form", "body"):
            self.stack.close(node, start, end)
            return
        if name == "br":
            self.stack.push(name, "", start, end, HTML_FLAGS[name])
            return
        found = END_RULES.get(name, end_ordinary)(self.stack, name, start)
        if found is None:
            self.listener.ignored(start, end)
        else:
            self.stack.close(found, start, end)

    def text(self, raw: str, start: int, kind: int) -> None:
        parent = self.stack.current
        if self._epilogue or (parent.flags & OWN_RULES and kind == DATA):
            self._text_outside_content(raw, start)
        elif kind == DELIMITER and not (parent.flags & FOREIGN or self.document.is_filtered):
            self.listener.ignored(start, start + len(raw))
        else:
            self.listener.text(raw, start, kind, parent)

    def wants_comment(self, end: int) -> bool:
        return self.listener.wants_comment(end)

    def comment(self, raw: str | None, start: int, end: int) -> None:
        self._report(
            partial(self.listener.comment, raw, start, end, self.stack.current), start, end
        )

    def doctype(self, raw: str, start: int, end: int) -> None:
        if self.stack.current.level:
            self.ignored(start, end)
        else:
            self._has_doctype = True
            self.listener.doctype(raw, start, end)

    def xml_declaration(self) -> None:
        if self.stack.current is ROOT:
            self.document.note_xml_declaration()

    def ignored(self, start: int, end: int) -> None:
        self._report(partial(self.listener.ignored, start, end), start, end)

    def unfinished(self, start: int, closer: str) -> None:
        if not closer:
            self._unfinished_tag = start
        elif closer == "]]>" and not self.stack.current.flags & FOREIGN:
            return
        self._report(partial(self.listener.unfinished, start, closer), start, start)

    def allows_cdata(self, position: int) -> bool:
        flags = self.stack.current.flags
        is_in_body = not (flags & OWN_RULES or self.is_past_body)
        return bool(flags & FOREIGN) or (self.document.dialect == XML_DECLARED and is_in_body)

    def scanned(self, position: int) -> None:
        if self._epilogue and position - self._epilogue.start > _LONGEST_EPILOGUE:
            self._resume_body()
        self.listener.scanned(self._epilogue.start if self._epilogue else position)

    def finish(self, position: int) -> None:
        if self._unfinished_tag is not None:
            position = self._unfinished_tag
        if self._epilogue and position - self._epilogue.start > _LONGEST_EPILOGUE:
            self._resume_body()
        if not (self._has_body or self._has_frameset):
            while self.stack.current.level > 2:
                self.stack.pop(position, position)
            self._open_body(position)
        for name, start, end, report in self._epilogue.events if self._epilogue else ():
            if name and (node := self.stack.find(name)):
                self.stack.close(node, start, end)
            else:
                report()
        while self.stack.current.level:
            self.stack.pop(position, position)

    # The end of the body

    def _defer_end(self, name: str, start: int, end: int) -> bool:
        """Put `</body>` or `</html>` in the epilogue. Return False where it cannot end the body."""
        if self.stack.find("template") or not self.stack.in_scope("body"):
            if self._has_frameset or self._has_body or not self.stack.current.flags & OWN_RULES:
                return False
            self._open_body(start)
        self._epilogue = self._epilogue or _Epilogue(start)
        self.is_past_body = True
        self._report(partial(self.listener.ignored, start, end), start, end, name)
        return True

    def _report(self, event: Callable[[], None], start: int, end: int, end_tag: str = "") -> None:
        if self._epilogue is None:
            event()
            return
        self._epilogue.events.append((end_tag, start, end, event))
        if end - self._epilogue.start > _LONGEST_EPILOGUE:
            self._resume_body()

    def _resume_body(self) -> None:
        assert self._epilogue is not None
        events, self._epilogue = self._epilogue.events, None
        self.is_past_body = False
        for *_, report in events:
            report()

    # Before the body, in a frameset and in a column group

    def _text_outside_content(self, raw: str, start: int) -> None:
        if self._has_frameset:
            self.listener.ignored(start, start + len(raw))
            return
        content = raw.lstrip(WHITESPACE)
        position = start + len(raw) - len(content)
        if position > start:
            space = raw[: position - start]
            event = partial(self.listener.text, space, start, DATA, self.stack.current)
            self._report(event, start, position)
        if not content:
            return
        if self._epilogue:
            self._resume_body()
        if self.stack.current.flags & OWN_RULES:
            self._open_body(position)
        self.listener.text(content, position, DATA, self.stack.current)

    def _open_body(self, position: int) -> None:
        """Leave an element that has rules of its own for one that has the body's."""
        if self.stack.current.name == "colgroup":
            self.stack.pop(position, position)
        else:
            self._leave_head(position)
            self._has_body = True
            self.stack.imply("body", position)

    def _enter_head(self, position: int) -> None:
        if not self.stack.current.level:
            self.stack.imply("html", position)
        if self._head is None:
            self._head = self.stack.imply("head", position)
        elif self.stack.current.level == 1:
            # Metadata between `</head>` and `<body>` is the head's, though its end was reported.
            self.stack.current = self._head
            self._head_reopened = True

    def _leave_head(self, position: int) -> None:
        self._enter_head(position)
        assert self._head is not None
        self.stack.close_inside(self._head, position)
        if self._head_reopened:
            self.stack.current = self._head.parent
        else:
            self.stack.pop(position, position)

    def _takes_noscript_in_head(self) -> bool:
        # In a head, `noscript` holds only metadata. So at a fragment's start it opens the body.
        if self._head is not None and (self._head_reopened or not self.stack.find("head")):
            return False
        opened = (self.stack.find(name) for name in ("html", "head"))
        return self._has_doctype or any(node and node.end_tag for node in opened)

    def _start_in_unusual_parent(
        self, name: str, attributes: str, start: int, end: int
    ) -> int | None:
        """Returns None where the body's rules go on to take the tag."""
        parent = self.stack.current
        if parent.flags & FOREIGN:
            return self._start_in_foreign(name, attributes, start, end)
        if parent.name == "colgroup":
            if name not in ("col", "template"):
                self.stack.pop(start, start)
            return None
        flags = HTML_FLAGS.get(name, 0)
        if self._has_frameset:
            fits = name == "noframes" or (name in ("frameset", "frame") and parent.level > 1)
        elif name == "html":
            if fits := not parent.level:
                self.document.note_root(attributes)
        elif name == "head":
            if fits := self._head is None:
                if not parent.level:
                    self.stack.imply("html", start)
                self._head = self.stack.push(name, attributes, start, end, flags)
                return DATA
        elif name in ("body", "frameset"):
            self._leave_head(start)
            self._has_body = name == "body"
            self._has_frameset = self.is_past_body = name == "frameset"
            fits = True
        elif name == "noscript" and self._takes_noscript_in_head():
            self._enter_head(start)
            flags |= OWN_RULES
            fits = parent.name != "noscript"
        elif fits := name in HEAD_CONTENT:
            if parent.name == "noscript" and name not in HEAD_NOSCRIPT_CONTENT:
                self.stack.pop(start, start)
            if self.stack.current.level < 2:
                self._enter_head(start)
        else:
            self._open_body(start)
            return None
        if not fits:
            self.listener.ignored(start, end)
            return DATA
        if name in HEAD_CONTENT:
            return self._push(name, attributes, start, end, flags)
        self.stack.push(name, attributes, start, end, flags)
        return DATA

    def _end_in_unusual_parent(self, name: str, start: int, end: int) -> bool:
        """Returns False where the body's rules go on to take the tag."""
        parent = self.stack.current
        if parent.flags & FOREIGN:
            return self._end_in_foreign(name, start, end)
        if parent.name == "colgroup":
            if name not in ("colgroup", "col", "template"):
                self.stack.pop(start, start)
            return False
        if name == "br" and not self._has_frameset:
            self._open_body(start)
            return False
        if name == "head" and self._head is None:
            self._enter_head(start)
        is_closed = name == "head" and self._head_reopened
        if self.stack.current.name == name != "html" and not is_closed:
            self.stack.pop(start, end)
        else:
            self.listener.ignored(start, end)
        return True

    # svg and math

    def _push_foreign(self, name: str, attributes: str, start: int, end: int, math: bool) -> None:
        flags = FOREIGN | (MATH | MATH_FLAGS.get(name, 0) if math else SVG_FLAGS.get(name, 0))
        if math and name == "annotation-xml":
            encoding = self.document.attributes(attributes).get("encoding", "").lower()
            if encoding in ("text/html", "application/xhtml+xml"):
                flags |= HTML_INSIDE
        if is_self_closing(attributes):
            flags |= EMPTY
        self.stack.push(name, attributes, start, end, flags)

    def _leave_foreign(self, position: int) -> None:
        while (
            self.stack.current.flags & (FOREIGN | HTML_INSIDE) == FOREIGN
            or self.stack.current.flags & ENDED
        ):
            self.stack.pop(position, position)

    def _start_in_foreign(self, name: str, attributes: str, start: int, end: int) -> int | None:
        parent = self.stack.current
        math = bool(parent.flags & MATH)
        in_annotation = math and parent.name == "annotation-xml"
        if parent.flags & HTML_INSIDE:
            if not math or in_annotation or name not in ("mglyph", "malignmark"):
                return None
        elif in_annotation and name == "svg":
            return None
        elif name in LEAVES_FOREIGN or (
            name == "font"
            and self.document.attributes(attributes).keys() & {"color", "face", "size"}
        ):
            self._leave_foreign(start)
            return None
        self._push_foreign(name, attributes, start, end, math)
        return DATA

    def _end_in_foreign(self, name: str, start: int, end: int) -> bool:
        if name in ("p", "br"):
            self._leave_foreign(start)
            return False
        node = self.stack.find(" " + name, self.stack.nearest(NEAREST_HTML))
        if node is not None:
            self.stack.close(node, start, end)
        elif self.lacks_ancestors and (name in HTML_FLAGS or name in LEAVES_FOREIGN):
            self._leave_foreign(start)
        elif self.document.is_filtered and self.document.dialect == XML_DECLARED:
            self._leave_foreign(start)  # Whether it would end the drawing differs between readers.
        return node is not None
