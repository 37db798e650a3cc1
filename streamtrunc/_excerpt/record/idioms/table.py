"""The table of idioms, and the runner that brings each its elements."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from ...._base.patterns import lazy_pattern
from ...._engine.events import Interest, Node
from ...._input.document import DECODED
from ...._syntax.elements import BLOCK, NOTED, WATCHED, local_name
from ...needs import Needs
from ..pen import Pen
from . import code, decorations, formulas, gutters, lists, marks, media, notes, styles, toolbars
from .editor import LONGEST_VALUE, NEIGHBOURHOOD, Editor, Idiom, Suspect
from .tex_in_text import TexInText

# Where several judge one element, the last has the last word. `formulas.BARE` has no row, since it
# is text that starts it, in `IdiomRunner.text`.
IDIOMS = (
    decorations.LINK_MARK,
    decorations.EDIT_LINK,
    toolbars.CONTROL,
    decorations.TAB_LABEL,
    notes.FOOTNOTE_MARK,
    notes.SIDENOTE,
    notes.PAGE_NUMBER,
    styles.PREHEADER,
    lists.ITEM_LABEL,
    styles.APART,
    marks.STYLED,
    marks.STRUCK,
    marks.QUOTED,
    code.KEPT_SPACE,
    code.NAMED_BLOCK,
    code.LINES_OF_CODE,
    code.LINE,
    gutters.GUTTER,
    gutters.PROMPT,
    gutters.CODE_CELL,
    gutters.NUMBERED_TABLE,
    toolbars.TOOLBAR,
    toolbars.TOOLTIP,
    toolbars.LANGUAGE_LABEL,
    toolbars.CODE_START,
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
# Source markup is written as it stands, so outside its headings only these matter: to where a line
# ends, and to a heading inside.
_FOR_SOURCE = (marks.STRUCK, code.KEPT_SPACE)
_LONGEST_TEXT, _LONGEST_MARKUP = 1 << 14, 1 << 18  # A suspect with more is let go.
_MOST_SUSPECTS = 32  # Each reads its own text, so deeper nesting would be quadratic.


def interest(places: tuple[str, ...], converts: bool) -> Interest:
    """Return what the idioms must hear in a place that is of all these kinds."""
    idioms = IDIOMS if converts or "heading" in places else _FOR_SOURCE
    names = [name for each in idioms if each.only_in in {"", *places} for name in each.names]
    return Interest(names, [pair for each in idioms for pair in each.watched])


def _rows_by_attribute() -> dict[str, list[tuple[re.Pattern[str], int]]]:
    """For each watched attribute: the patterns for its value, each with its idiom's row."""
    rows = defaultdict(list)
    for row, idiom in enumerate(IDIOMS):
        for name, needles in idiom.watched:
            rows[name].append((lazy_pattern("" if needles[:1] == "^" else needles), row))
    return dict(rows)


_ROWS = _rows_by_attribute()
_ROWS_OF_ELEMENT = {
    name: [row for row, each in enumerate(IDIOMS) if name in each.names]
    for idiom in IDIOMS
    for name in idiom.names
}


@lru_cache(1024)
def _rows_watching(name: str, value: str) -> list[int]:
    return [row for needles, row in _ROWS[name] if needles.search(value.lower())]


@lru_cache(512)
def _idioms_for(name: str, attributes: str) -> list[Idiom]:
    rows = set(_ROWS_OF_ELEMENT.get(name, ()))
    for each, value in DECODED.attributes(attributes).items():
        if each in _ROWS:
            rows.update(_rows_watching(each, value[:LONGEST_VALUE]))
    return [IDIOMS[row] for row in sorted(rows)]


class IdiomRunner:
    """Tells the idioms of the elements that are kept, and holds their suspects until they end."""

    def __init__(self, pen: Pen, needs: Needs) -> None:
        self._draft = pen.draft
        self._converts = needs.converts
        self._editor = Editor(pen, needs)
        self._tex = TexInText(self._editor)
        pen.settlers.append(self._tex)
        self._suspects: dict[Node, Suspect] = {}  # The earliest is first.
        self._lingering: Suspect | None = None

    def open(self, node: Node, is_displayed: bool) -> None:
        attributes = node.attributes if node.flags & WATCHED else ""
        name = local_name(node.name) if node.flags & WATCHED else node.name
        if not (attributes or name in _ROWS_OF_ELEMENT):
            return
        find = _idioms_for if len(attributes) < 256 else _idioms_for.__wrapped__
        is_all = self._converts or self._draft.setting.heading
        for idiom in find(name, attributes):
            if not (is_all or idiom in _FOR_SOURCE):
                continue
            if idiom.is_undisplayed != is_displayed and idiom.opens(node, self._editor):
                self._suspect(node, node.start, idiom)

    def text(self, text: str, start: int, parent: Node) -> None:
        """Hear of text with a dollar sign or a backslash, before it is recorded."""
        draft = self._draft
        if not (self._converts or draft.setting.heading):
            return
        if not self._editor.needs.keeps_tex:
            self._tex.hear(start, parent)
        if text.lstrip()[0] == "$" and (self._editor.pen.starts_block or not draft.text.end):
            while not parent.flags & BLOCK and parent.level:
                parent = parent.parent
            is_free = not any(node.level > parent.level for node in self._suspects)
            if is_free and parent.level > draft.floor and formulas.BARE.opens(parent, self._editor):
                self._suspect(parent, start, formulas.BARE)

    def close(self, node: Node, end: int) -> None:
        """Hear of the end of an element that is `NOTED`, after it has been recorded."""
        if self._editor.doubts.pending:
            self._editor.doubts.close(node)
        if self._suspects:
            self._judge(node, end)
        if node is self._tex.block:
            self._tex.settle()

    def _judge(self, node: Node, end: int) -> None:
        self._let_long_suspects_go(end)
        if (suspect := self._suspects.get(node)) is None:
            return
        suspect.end, suspect.end_offset = end, self._draft.text.end
        for judge in suspect.judges:
            judge(suspect, self._editor)
        if not suspect.lingers:
            self.let_go(node)
            return
        if self._lingering:
            self._release(self._lingering)
        self._lingering, suspect.end_offset = self._suspects.pop(node), self._draft.text.end

    def scanned(self, position: int) -> None:
        self._let_long_suspects_go(position)
        self._editor.doubts.scanned(position)
        self._tex.scanned()
        if self._lingering and position > self._lingering.end + NEIGHBOURHOOD:
            self._release(self._lingering)
            self._lingering = None

    def let_go(self, node: Node) -> None:
        if suspect := self._suspects.pop(node, None):
            self._release(suspect)

    def let_all_go(self) -> None:
        self._editor.pen.settle()
        for node in list(self._suspects):
            self.let_go(node)
        if self._lingering:
            self._release(self._lingering)
        self._lingering = None
        self._editor.notes.clear()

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
                and self._editor.is_blank_since(last.end_offset, suspect.hold.offset)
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
