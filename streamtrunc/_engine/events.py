"""Balanced events, and how a listener says which of them it wants."""

from __future__ import annotations

from functools import lru_cache

from .._base.chains import LONG_CHAIN, let_go
from .._base.errors import Stop
from .._syntax.plain import head_pattern, token_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable
    from typing import Any, Final

    from .._syntax.contexts import Context
    from .._syntax.plain import Watched
OPEN: Final = 1 << 62  # The `closed_at` of an open element, which is later than any real position.


class Node:
    """An element. It knows its parent but never its children, so there is no tree.

    `start` and `end` enclose its start tag, and are equal where that is implied. `attributes` is
    the tag's undecoded text between its name and `>`. `level` is 1 for `html`. For an element that
    was reported, below `body` or `head`, `closed_at` turns from `OPEN` to the position after it.
    """

    __slots__ = (
        "attributes",
        "closed_at",
        "context",
        "end",
        "flags",
        "level",
        "name",
        "override",
        "parent",
        "start",
    )

    name: str
    attributes: str
    start: int
    end: int
    closed_at: int
    flags: int
    level: int
    parent: Node
    context: Context
    override: Any  # A listener may set it. The engine never does.

    @property
    def depth(self) -> int:
        return max(self.level - 2, 0)

    @property
    def attributes_start(self) -> int:
        return self.end - 1 - len(self.attributes)

    @property
    def end_tag(self) -> str:
        """The tag that closes it, or "" where its start tag was implied."""
        return f"</{self.name}>" if self.end > self.start else ""


class ChainBreak(Node):
    """A node whose level is a multiple of `LONG_CHAIN`. Its ancestors are freed by a loop."""

    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "parent", instead=Node())


def new_node(name: str, attributes: str, start: int, end: int, flags: int, parent: Node) -> Node:
    level = parent.level + 1
    node = Node() if level % LONG_CHAIN else ChainBreak()
    node.name = name
    node.attributes = attributes
    node.start = start
    node.end = end
    node.closed_at = OPEN
    node.flags = flags
    node.level = level
    node.parent = parent
    return node


class Interest:
    """The least that a listener must hear. It may hear more, and that must change no result.

    Whatever is irregular is always reported: implied tags, ignored markup and the like. Interests
    compile patterns, so make each once.

    Args:
        tags: The names of the elements to report, or None for all.
        watched: Also report any element with one of these attributes, and flag it `WATCHED`. Each
            is a name, and the needles that `_syntax.plain` seeks in its value.
        text: Report all text, piece by piece.
        phrases: Report all text and elements, except that plain inline elements which are not
            asked for above may come as part of their text, of the kind `PHRASE`.
        spaces: With `phrases`, an element that is not asked for above may come only as calls of
            `Listener.space`, where it parts words. White space after such a call may be left out.
            A union does not keep this.
        comments: Report comments.
        metas: In a head, `meta` and `link` tags may come in runs, to `Listener.metas`.
    """

    def __init__(
        self,
        tags: Iterable[str] | None = (),
        watched: Iterable[tuple[str, str]] = (),
        text: bool = False,
        phrases: bool = False,
        comments: bool = False,
        metas: bool = False,
        spaces: bool = False,
    ) -> None:
        self.tags = None if tags is None or (text and phrases) else frozenset(tags)
        self.watched: Watched = frozenset(watched)
        self.phrases = phrases and self.tags is not None
        self.spaces = spaces and self.phrases
        self.text = text or phrases
        self.comments = comments
        self.metas = metas
        # The tag loop reports the elements of these names. With None, it reports all that it meets.
        self.reported = None if self.phrases and not self.spaces else self.tags
        # The loop's patterns, once they have been compiled.
        self.pattern: re.Pattern[str] | None = None
        self.head_pattern: re.Pattern[str] | None = None

    def __or__(self, other: Interest) -> Interest:
        return _union(self, other)

    def __deepcopy__(self, memo: object) -> Interest:
        return self

    def compile_pattern(self) -> re.Pattern[str]:
        self.pattern = token_pattern(self.watched, self.tags if self.phrases else None)
        return self.pattern

    def compile_head_pattern(self) -> re.Pattern[str]:
        if self.text or self.comments or self.tags is None:
            self.head_pattern = token_pattern(self.watched, None, True)
        else:
            self.head_pattern = head_pattern(self.watched, self.tags, self.metas)
        return self.head_pattern


@lru_cache(maxsize=256)
def _union(one: Interest, other: Interest) -> Interest:
    return Interest(
        None if one.tags is None or other.tags is None else one.tags | other.tags,
        one.watched | other.watched,
        any(each.text and not each.phrases for each in (one, other)),
        one.phrases or other.phrases,
        one.comments or other.comments,
    )


NOTHING: Final = Interest()
EVERYTHING: Final = Interest(None, text=True, comments=True)


class Listener:
    """Receives the events of one document, in its order. Any method may raise `Stop`.

    Any may also change `interest`, which then holds from the next token. With None, every token
    goes through the scanner's own hooks and the full rules.
    """

    interest: Interest | None
    successor: Listener | None = None  # If set, the tag loop calls this listener instead.

    def fed(self, view: str) -> None:
        """More of the view is about to be scanned."""

    def scanned(self, position: int) -> None:
        """No event will start before `position`, but that of a comment nobody wants."""

    def open_fragment(self, head: Node, body: Node) -> None:
        """The input starts in the body, with `html`, `head` and `body` all implied."""
        self.open(body.parent)
        self.open(head)
        self.close(head, body.start, body.start)
        self.open(body)

    def open(self, node: Node) -> bool | None:
        """Return True if white space that comes straight after this tag need not be reported."""
        return False

    def close(self, node: Node, start: int, end: int) -> bool | None:
        """`start` and `end` enclose the end tag, if there is one. It returns what `open` does."""
        return False

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None: ...

    def space(self) -> None:
        """An element that parts words has opened or closed, and was not reported."""

    def metas(self, raw: str, start: int) -> None:
        """`raw` is a run of whole `meta` or `link` tags, with only white space between them."""

    def wants_comment(self, end: int) -> bool:
        """Whether the text of a comment that reaches `end` is worth holding."""
        return False

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None: ...

    def doctype(self, raw: str, start: int, end: int) -> None: ...

    def ignored(self, start: int, end: int) -> None:
        """Markup that has no effect, such as a stray end tag."""

    def unfinished(self, start: int, closer: str) -> None:
        """The input ended in the token at `start`. `closer` would end it; a tag has none."""


class Together(Listener):
    """Lets listeners share a pass, through the union of their interests, until all have stopped."""

    def __init__(self, first: Listener, second: Listener) -> None:
        self._listeners: tuple[Listener, ...] = (first, second)
        self._join_interests()

    def _join_interests(self) -> None:
        interest: Interest | None = NOTHING
        for listener in self._listeners:
            interest = interest and listener.interest and interest | listener.interest
        self.interest = interest
        self._joined = [listener.interest for listener in self._listeners]

    def _tell(self, event: str, *arguments: object) -> bool:
        """Call a method of each listener, and return whether any returned True."""
        answer = changed = False
        for listener, interest in zip(self._listeners, self._joined, strict=True):
            try:
                answer = getattr(listener, event)(*arguments) or answer
                changed = changed or listener.interest is not interest
            except Stop:
                self._listeners = tuple(each for each in self._listeners if each is not listener)
                changed = True
        if changed:
            if not self._listeners:
                raise Stop
            self._join_interests()
            if len(self._listeners) == 1:
                self.successor = self._listeners[0]
        return answer

    def fed(self, view: str) -> None:
        self._tell("fed", view)

    def scanned(self, position: int) -> None:
        self._tell("scanned", position)

    def open(self, node: Node) -> None:
        self._tell("open", node)

    def close(self, node: Node, start: int, end: int) -> None:
        self._tell("close", node, start, end)

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        self._tell("text", raw, start, kind, parent)

    def wants_comment(self, end: int) -> bool:
        return self._tell("wants_comment", end)

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        self._tell("comment", raw, start, end, parent)

    def doctype(self, raw: str, start: int, end: int) -> None:
        self._tell("doctype", raw, start, end)

    def ignored(self, start: int, end: int) -> None:
        self._tell("ignored", start, end)

    def unfinished(self, start: int, closer: str) -> None:
        self._tell("unfinished", start, closer)
