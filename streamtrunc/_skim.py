"""Skimming: finding start tags without a stack, for as long as nobody needs one.

A scout runs ahead with one pattern that swallows every token that no selector could care about.
The input that it passes is kept. At the first tag whose meaning depends on the structure, or once
that backlog is full, the general pass reads the backlog and takes over for good. So skimming saves
time and changes no result, and property tests hold it to that.
"""

from __future__ import annotations

import re
from sys import getsizeof

from ._document import Document
from ._elements import HTML_FLAGS
from ._events import Listener, Node
from ._grammar import (
    ATTRIBUTES,
    DATA,
    NAME_END,
    TAG_NAME,
    TEXT_KINDS,
    USUAL_ATTRIBUTE,
    WHOLE_COMMENT,
    WHOLE_RAW_CONTENT,
    is_self_closing,
)
from ._limits import MIB
from ._reader import Pass
from ._scanner import Scanner, Tokens
from ._selectors import Selectors, Step

# Elements that can exist with no start tag, and start tags that can give no element, or another.
_IMPLIED = frozenset("html head body p br tbody tr colgroup".split())
_UNRELIABLE = frozenset("html head body frame form select image".split())
# After these, only the stack knows how later input is to be read.
_OPAQUE = frozenset(("frameset", "math"))
_OPAQUE_IN_SVG = frozenset((*TEXT_KINDS, "desc", "foreignobject"))
# For backlogs, in bytes of memory.
_ROOM = MIB
_MOST_ROOM = 4 * MIB
_PLAIN_ATTRIBUTES = r'(?=(?> [-a-z]++="[^"&>]*+")*+>)'


class Watchlist:
    """The tags that a scout stops at.

    A direct step is a whole selector that is wanted at the start tag alone. Any other selector
    gives one of its steps as a trigger: until some tag has fitted that, the selector has no match.
    """

    def __init__(self, direct: list[Step], triggers: list[Step]) -> None:
        steps = [(step, False) for step in triggers] + [(step, True) for step in direct]
        names = {step.tag for step, _ in steps if step.tag}
        self.for_any_tag = [each for each in steps if each[0].tag is None]
        self.by_tag = {n: [each for each in steps if each[0].tag in (n, None)] for n in names}
        if "img" in names:
            self.by_tag["image"] = self.by_tag["img"] + self.by_tag.get("image", [])
        self.skip = self._skip_pattern(False)
        self._skip_in_svg: re.Pattern[str] | None = None

    @classmethod
    def of(cls, selectors: Selectors, at_start: list[bool]) -> Watchlist | None:
        """None where some match could pass a scout unseen."""
        direct, triggers = [], []
        for paths, only_start in zip(selectors.paths, at_start, strict=True):
            for path in paths:
                visible = [step for step in path if _needs_start_tag(step)]
                if not visible:
                    return None
                step = max(visible, key=lambda step: (len(step.needle), bool(step.tag)))
                if only_start and len(path) == 1 and not step.needs_structure:
                    direct.append(step)
                else:
                    triggers.append(step)
        return cls(direct, triggers)

    @property
    def skip_in_svg(self) -> re.Pattern[str]:
        self._skip_in_svg = self._skip_in_svg or self._skip_pattern(True)
        return self._skip_in_svg

    def _skip_pattern(self, in_svg: bool) -> re.Pattern[str]:
        special = {"svg", *_OPAQUE, *(_OPAQUE_IN_SVG if in_svg else TEXT_KINDS)}
        stops = "|".join(map(re.escape, sorted(special | self.by_tag.keys())))
        usual_name = rf"(?!(?:{stops})[ />])[a-z][a-z1-6]*+"
        # What may follow a `<`. The usual forms come first, for speed alone.
        tokens = [r"/(?!svg)[a-z][a-z1-6]*+>"]
        if not self.for_any_tag:
            tokens.append(rf"{usual_name}(?>{USUAL_ATTRIBUTE})*+[ /]*+>")
        # A watched tag is passed over where it plainly lacks the text that each of its steps needs.
        for name, steps in (*self.by_tag.items(), ("", self.for_any_tag)):
            needles = [re.escape(step.needle) for step, _ in steps]
            if needles and all(needles) and name not in special:
                tag = re.escape(name) or usual_name
                tokens.append(rf"{tag}{_PLAIN_ATTRIBUTES}(?![^>]*(?:{'|'.join(needles)}))[^>]*+>")
        if not self.for_any_tag:
            whole = {"title", "desc", "style"} if in_svg else {"script", "style"}
            # With no `<` in it, it makes no difference whether svg's content is raw text.
            content = "[^<]*+" if in_svg else WHOLE_RAW_CONTENT
            for name in sorted(whole - self.by_tag.keys()):
                tokens.append(rf"{name}(?=[ >]){ATTRIBUTES}>{content}</{name}>")
            tokens.append(rf"(?!(?i:{stops}){NAME_END}){TAG_NAME}{ATTRIBUTES}>")
        tokens += [rf"/(?!(?i:svg)){TAG_NAME}>", WHOLE_COMMENT]
        # The watched tag that follows is taken too, unless it changes how the rest is read.
        plain = "|".join(map(re.escape, sorted(self.by_tag.keys() - special))) or "(?!)"
        watched = rf"<({plain})(?=[ >])({ATTRIBUTES})>"
        return re.compile(rf"[^<]*+(?><(?:{'|'.join(tokens)})[^<]*+)*+(?:{watched}|)", re.ASCII)


def _needs_start_tag(step: Step) -> bool:
    if step.tag and not (step.tag.isascii() and step.tag.isprintable()):
        return False
    return bool(step.tests) or (step.tag is not None and step.tag not in _IMPLIED)


class SkimListener(Listener):
    backlog: Backlog

    def skimmed(self, bits: int, name: str, attributes: str, start: int, end: int) -> bool:
        """A start tag has fitted direct steps. Return False to have the general pass take over.

        That pass reports every element from the beginning, the skimmed ones too.
        """
        raise NotImplementedError


class _NeedsStack(Exception):
    pass


class Backlog(Listener):
    """The views that were skimmed. If a skimmed element is asked for its depth, they are parsed."""

    def __init__(self, document: Document) -> None:
        self.views: list[str] = []
        self._document = document
        self._survey: Pass | None = None
        self._surveyed = 0
        self._depths: dict[int, int] = {}

    def node(self, name: str, attributes: str, start: int, end: int) -> Node:
        """A node with no parent, for a skimmed tag."""
        node = _SkimmedNode()
        node.name = name
        node.attributes = attributes
        node.start = start
        node.end = end
        node.flags = HTML_FLAGS.get(name, 0)
        node.backlog = self
        return node

    def depth_at(self, start: int) -> int:
        survey = self._survey = self._survey or Pass(Scanner(), self, self._document)
        while start not in self._depths and self._surveyed < len(self.views):
            survey.feed(self.views[self._surveyed])
            self._surveyed += 1
        if start not in self._depths:  # Its scanner has put off a long token.
            survey.close()
            self._survey, self._surveyed = None, 0
        return self._depths[start]

    def open(self, node: Node) -> None:
        self._depths[node.start] = node.depth


class _SkimmedNode(Node):
    __slots__ = ("backlog",)
    backlog: Backlog

    @property
    def depth(self) -> int:
        return self.backlog.depth_at(self.start)


class _Scout(Tokens):
    skips = True

    def __init__(self, listener: SkimListener, document: Document, watchlist: Watchlist) -> None:
        self._pattern = watchlist.skip
        self._listener = listener
        self._document = document
        self._watchlist = watchlist
        self._open_svgs = 0  # At most: other tags may have closed some.

    def skip(self, data: str, index: int, base: int) -> int:
        match_from = self._pattern.match
        while (match := match_from(data, index)) and match.lastindex:
            index = match.end()
            self.start_tag(match[1], match[2], base + match.start(1) - 1, base + index)
        return match.end() if match else index

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if name in _OPAQUE or (self._open_svgs and name in _OPAQUE_IN_SVG):
            raise _NeedsStack
        bits = 0
        for step, is_direct in self._watchlist.by_tag.get(name, self._watchlist.for_any_tag):
            if not step.tests or step.fits_attributes(attributes, self._document):
                if not is_direct or self._open_svgs or name in _UNRELIABLE or name == "svg":
                    raise _NeedsStack
                bits |= step.bit
        if bits:
            if not self._listener.skimmed(bits, name, attributes, start, end):
                raise _NeedsStack
        elif name == "svg" and not is_self_closing(attributes):
            self._open_svgs += 1
            self._pattern = self._watchlist.skip_in_svg
        return TEXT_KINDS.get(name, DATA)

    def end_tag(self, name: str, start: int, end: int) -> None:
        if name == "svg" and self._open_svgs:
            self._open_svgs -= 1
            if not self._open_svgs:
                self._pattern = self._watchlist.skip

    def allows_cdata(self) -> bool:
        if self._open_svgs:
            raise _NeedsStack
        return False


def fastest_pass(
    scanner: Scanner,
    listener: SkimListener,
    document: Document,
    watchlist: Watchlist | None,
    passes: int = 1,
) -> Pass:
    """`passes` says how many share the room for backlogs."""
    if watchlist is None:
        return Pass(scanner, listener, document)
    return _SkimmingPass(scanner, listener, document, watchlist, _ROOM // passes)


class _SkimmingPass(Pass):
    def __init__(
        self,
        scanner: Scanner,
        listener: SkimListener,
        document: Document,
        watchlist: Watchlist,
        room: int,
    ) -> None:
        super().__init__(scanner, listener, document)
        self._document = document
        self._skimmer: SkimListener | None = listener
        listener.backlog = Backlog(document)
        scanner._scan_into(_Scout(listener, document, watchlist), document)
        self._room = room
        self._size = self._tag_count = 0

    def feed(self, view: str) -> None:
        if self._skimmer is None:
            super().feed(view)
            return
        self.listener.fed(view)
        self._skimmer.backlog.views.append(view)
        try:
            if not self._has_room(view):
                raise _NeedsStack
            self.listener.scanned(self.scanner._scan_view(view))
        except _NeedsStack:
            self._take_over(self._skimmer)

    def close(self) -> None:
        if self._skimmer is not None:
            try:
                self.scanner._scan_view("", True)
                return
            except _NeedsStack:
                self._take_over(self._skimmer)
        super().close()

    def _has_room(self, view: str) -> bool:
        self._size += getsizeof(view)
        self._tag_count += view.count("<")
        # A caller who feeds a whole page at once can spare as much again.
        room = max(self._room, min(4 * self._document.chunk_length, _MOST_ROOM))
        # What is swallowed must not be past a limit. Tags open two levels each, at most.
        limits = self._document.limits
        return self._size <= min(room, limits.max_tag) and 2 * self._tag_count <= limits.max_depth

    def _take_over(self, skimmer: SkimListener) -> None:
        backlog, self._skimmer = skimmer.backlog, None
        del skimmer.backlog
        self.scanner._scan_into(self.structure, self._document)
        for view in backlog.views:
            position = self.scanner._scan_view(view)
        self.structure.scanned(position)
