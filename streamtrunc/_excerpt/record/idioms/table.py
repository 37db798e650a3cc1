"""The table of idioms, and the watch that brings each its elements."""

from __future__ import annotations

import re
from functools import lru_cache

from ...._engine.events import Interest, Node
from ...._syntax.elements import BLOCK, NOTED, WATCHED
from ...needs import Needs
from ..pen import Pen
from . import code, decorations, formulas, lists, marks, media
from .scene import NEIGHBOURHOOD, Idiom, Scene, Suspect

# Where several judge one element, the last has the last word.
IDIOMS = (
    decorations.LINK_MARK,
    decorations.EDIT_LINK,
    decorations.CONTROL,
    decorations.UNSELECTABLE,
    decorations.TAB_LABEL,
    marks.STYLED,
    marks.STRUCK,
    marks.QUOTED,
    code.KEPT_SPACE,
    code.NAMED_BLOCK,
    code.LINE,
    code.GUTTER,
    code.NUMBERED_TABLE,
    code.TOOLBAR,
    code.LANGUAGE_LABEL,
    code.LABELLED_BLOCK,
    lists.CHECKBOX,
    lists.WORD_ITEM,
    lists.QUILL_ITEM,
    media.SMALL_PICTURE,
    media.PICTURE_SOURCE,
    media.NOSCRIPT_PICTURE,
    media.PLAYER,
    formulas.TYPESET,
    formulas.DELIMITED,
    formulas.SCRIPT,
    formulas.PICTURE,
)
_LONGEST_TEXT, _LONGEST_MARKUP = 1 << 14, 1 << 18  # A suspect with more is let go.
_MOST_SUSPECTS = 32  # Each reads its own text, so deeper nesting would be quadratic.


def _interest(place: str) -> Interest:
    names = [name for each in IDIOMS if each.only_in in ("", place) for name in each.names]
    return Interest(names, [pair for each in IDIOMS for pair in each.watched])


def _signs_of(idiom: Idiom) -> re.Pattern[str]:
    """It finds something in the attributes of any element that the idiom watches."""
    signs = [name if needle[:1] in "^" else needle for name, needle in idiom.watched]
    return re.compile("|".join(signs) or "(?!)")


# What the idioms must hear: in a heading, in code, and elsewhere.
INTERESTS = {place: _interest(place) for place in ("heading", "code", "")}
_SIGNS = [(idiom, _signs_of(idiom)) for idiom in IDIOMS]


@lru_cache(512)
def _idioms_for(name: str, attributes: str) -> list[Idiom]:
    lower = attributes.lower()
    return [each for each, signs in _SIGNS if name in each.names or (lower and signs.search(lower))]


class Watch:
    """Tells the idioms of the elements that are kept, and holds their suspects until they end."""

    def __init__(self, pen: Pen, needs: Needs) -> None:
        self._draft = pen.draft
        self._scene = Scene(pen, needs)
        self._suspects: dict[Node, Suspect] = {}  # The earliest is first.
        self._lingering: Suspect | None = None

    def open(self, node: Node, is_displayed: bool) -> None:
        attributes = node.attributes if node.flags & WATCHED else ""
        find = _idioms_for if len(attributes) < 256 else _idioms_for.__wrapped__
        for idiom in find(node.name, attributes):
            if idiom.is_undisplayed != is_displayed and idiom.opens(node, self._scene):
                self._suspect(node, node.start, idiom)

    def text(self, text: str, start: int, parent: Node) -> None:
        """Hear of text with a dollar sign, before it is recorded."""
        draft = self._draft
        if text.lstrip()[0] == "$" and (self._scene.pen.starts_block or not draft.text.end):
            while not parent.flags & BLOCK and parent.level:
                parent = parent.parent
            is_free = not any(node.level > parent.level for node in self._suspects)
            if is_free and parent.level > draft.floor and formulas.BARE.opens(parent, self._scene):
                self._suspect(parent, start, formulas.BARE)

    def close(self, node: Node, end: int) -> None:
        """Hear of the end of an element that is `NOTED`, after it has been recorded."""
        self._let_long_suspects_go(end)
        if (suspect := self._suspects.get(node)) is None:
            return
        suspect.end, suspect.end_offset = end, self._draft.text.end
        for judge in suspect.judges:
            judge(suspect, self._scene)
        if not suspect.lingers:
            self.let_go(node)
            return
        if self._lingering:
            self._release(self._lingering)
        self._lingering, suspect.end_offset = self._suspects.pop(node), self._draft.text.end

    def scanned(self, position: int) -> None:
        self._let_long_suspects_go(position)
        if self._lingering and position > self._lingering.end + NEIGHBOURHOOD:
            self._release(self._lingering)
            self._lingering = None

    def let_go(self, node: Node) -> None:
        if suspect := self._suspects.pop(node, None):
            self._release(suspect)

    def let_all_go(self) -> None:
        for node in list(self._suspects):
            self.let_go(node)
        if self._lingering:
            self._release(self._lingering)
        self._lingering = None
        self._scene.notes.clear()

    def _suspect(self, node: Node, start: int, idiom: Idiom) -> None:
        self._let_long_suspects_go(start)
        if (suspect := self._suspects.get(node)) is None:
            if len(self._suspects) >= _MOST_SUSPECTS:
                return
            suspect = self._suspects[node] = Suspect(node, self._draft.hold(start), self._draft)
            node.flags |= NOTED
            last = self._lingering
            if (
                last
                and last.node.parent is node.parent
                and start <= last.end + NEIGHBOURHOOD
                and self._scene.is_blank_since(last.end_offset, suspect.hold.offset)
            ):
                suspect.previous, self._lingering = last, None
        assert idiom.closes is not None
        suspect.judges.append(idiom.closes)
        if suspect.previous and suspect.previous.previous:
            self._shorten_chain(suspect.previous)

    def _shorten_chain(self, suspect: Suspect) -> None:
        """No idiom looks back over more than three neighbours."""
        third = suspect.previous and suspect.previous.previous
        if third and third.previous:
            self._release(third.previous)
            third.previous = None

    def _release(self, suspect: Suspect) -> None:
        self._draft.release(suspect.hold)
        if suspect.previous:
            self._release(suspect.previous)

    def _let_long_suspects_go(self, position: int) -> None:
        while self._suspects:
            first = next(iter(self._suspects.values()))
            length = self._draft.text.end - first.hold.offset
            if length <= _LONGEST_TEXT and position - first.node.start <= _LONGEST_MARKUP:
                return
            self.let_go(first.node)
