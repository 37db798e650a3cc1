"""Copies the headings and header rows that later parts repeat, before the draft forgets them."""

from __future__ import annotations

from itertools import groupby

from ..._engine.events import Node
from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece
from ..draft.span import Repeat, Span, Start
from ..options import Options

_LONGEST_REPEATED_HEADING = 1 << 12  # In source. Every later part would have to write it.


class Repeats:
    def __init__(self, draft: Draft, options: Options, headline: Repeat | None) -> None:
        """`headline` is the page's, which opens every part although it may be in none."""
        self._draft = draft
        self._options = options
        self._headline = headline
        self._headings: list[tuple[Node, Repeat]] = []  # Those in force, outermost first.
        self._headers: list[Repeat] = []  # Those of the tables that may still be open.

    def copy_from(self, span: Span) -> None:
        """Copy what there is to repeat in a part that has just been cut."""
        draft, end = self._draft, span.end
        pieces = draft.pieces[: draft.split_at(end.position)]
        if self._options.repeat_headings:
            for heading, group in groupby(pieces, lambda piece: piece.setting.heading):
                if heading and (content := [each for each in group if not draft.is_blank(each)]):
                    self._copy_heading(heading, content, span.start.cut.position)
        if self._options.repeat_table_headers:
            for table, group in groupby(pieces, _table_headed_by):
                if table:
                    self._copy_header(table, list(group), span)
            self._headers = [
                each for each in self._headers if each.table and each.table.closed_at > end.position
            ]

    def before(self, first: Piece) -> list[Repeat]:
        """Return what a part that starts with this piece repeats, in the order of writing."""
        opening, row = first.setting.heading, first.setting.row
        repeats = [
            repeat for node, repeat in self._headings if not opening or node.name < opening.name
        ]
        headline = self._draft.headline
        if self._headline and headline and headline[0].start < (opening or first).start:
            repeats.insert(0, self._headline)
        table = first.setting.table
        if table and row and not row.is_header:
            repeats += [each for each in self._headers if each.table is table.node]
        return repeats

    def covered(self, span: Span, repeats: tuple[Repeat, ...]) -> set[int]:
        """Return the positions of a part's headings, if it has nothing but what is repeated."""
        draft, start, found = self._draft, span.start.cut.position, set()
        repeated = {each.heading_start for each in repeats}
        for piece in draft.pieces[: draft.index_from(span.end.position)]:
            if not draft.is_blank(piece):
                heading = piece.setting.heading
                if not (heading and heading.start in repeated) or heading.end < start:
                    return set()
                found.add(heading.start)
        return found

    def _copy_heading(self, node: Node, content: list[Piece], part_start: int) -> None:
        draft, headings = self._draft, self._headings
        is_headline = draft.headline is not None and draft.headline[0].start == node.start
        if headings and headings[-1][0] is node:
            return  # It was too long for one part, and its beginning stands for it.
        headings[:] = [each for each in headings if each[0].name < node.name]
        if is_headline:
            return
        # With the floor just above the heading, nothing around it is written.
        floor, end = node.level - 1, draft.end_of(content[-1])
        first = content[0].cut_before()
        start = Cut(first.position, first.node, floor, first.length)
        if node.end >= part_start:  # Where the first piece starts depends on the chunking.
            start = Cut(node.end, node, floor, draft.pieces[draft.index_from(node.end)].offset)
        end = Cut(end.position, end.node, floor, end.length)
        if end.position - start.position > _LONGEST_REPEATED_HEADING:
            return
        copy = draft.copy(start, end)
        for piece in copy.pieces:
            piece.floor, piece.setting = floor, piece.setting.copy(None, None)
            piece.setting.item = piece.setting.row = None
        headings.append((node, Repeat(copy, Span(Start(start, end.position), end), node.start)))

    def _copy_header(self, table: Node, pieces: list[Piece], span: Span) -> None:
        first, last = pieces[0].setting.row, pieces[-1].setting.row
        assert first is not None and last is not None
        draft = self._draft
        following = (each for each in draft.pieces[draft.index_from(span.end.position) :])
        next_content = next((each for each in following if not draft.is_blank(each)), None)
        is_cut_in_two = next_content is not None and _table_headed_by(next_content) is table
        if is_cut_in_two or first.node.start < span.start.cut.position or first.number:
            return
        start = Cut(first.node.start, first.node.parent, table.level, pieces[0].offset)
        end = Cut(last.node.closed_at, last.node.parent, table.level, pieces[-1].end)
        span = Span(Start(start, end.position), end)
        self._headers.append(Repeat(draft.copy(start, end), span, -1, table))


def _table_headed_by(piece: Piece) -> Node | None:
    """Return the table in whose header rows the piece stands, if it stands in any."""
    row, table = piece.setting.row, piece.setting.table
    return table.node if table and row and row.is_header else None
