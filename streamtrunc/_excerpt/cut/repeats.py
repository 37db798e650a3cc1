"""Chooses the headings, terms and header rows that a part repeats."""

from __future__ import annotations

from itertools import groupby

from ..._engine.events import Node
from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece
from ..draft.span import Repeat, Span, Start
from ..options import Options


class Repeats:
    def __init__(self, draft: Draft, options: Options, headline: Repeat | None) -> None:
        """`headline` is the page's, which opens every part although it may be in none."""
        self._draft = draft
        self._options = options
        self._headline = headline
        self._headers: list[Repeat] = []  # Those of the tables that may still be open.

    def copy_from(self, span: Span) -> None:
        """Copy the header rows of a part that has just been cut, before the draft forgets them."""
        draft, end = self._draft, span.end
        if not self._options.repeat_table_headers:
            return
        for table, group in groupby(draft.pieces[: draft.split_at(end.position)], _table_headed_by):
            if table:
                self._copy_header(table, list(group), span)
        self._headers = [each for each in self._headers if each.node.closed_at > end.position]

    def before(self, first: Piece) -> list[Repeat]:
        """Return what a part that starts with this piece repeats, in the order of writing."""
        setting, headline = first.setting, self._headline
        innermost = self._draft.headings.in_force(first.start), setting.term
        landmarks = [each for last in innermost if last for each in last.path()]
        repeats = [
            each.repeat
            for each in landmarks
            if each.repeat
            and each.node.closed_at <= first.start
            and not (headline and each.node.start == headline.node.start)
        ]
        if headline and headline.node.start < (setting.heading or first).start:
            repeats.insert(0, headline)
        if setting.table and setting.row and not setting.row.is_header:
            repeats += [each for each in self._headers if each.node is setting.table.node]
        return repeats

    def covered(self, span: Span, repeats: tuple[Repeat, ...]) -> set[int]:
        """Return the positions of a part's headings, if it has nothing but what is repeated."""
        draft, start, found = self._draft, span.start.cut.position, set()
        repeated = {each.node.start for each in repeats}
        for piece in draft.pieces[: draft.index_from(span.end.position)]:
            if not draft.is_blank(piece):
                heading = piece.setting.heading
                if not (heading and heading.start in repeated) or heading.end < start:
                    return set()
                found.add(heading.start)
        return found

    def _copy_header(self, table: Node, pieces: list[Piece], span: Span) -> None:
        first, last = pieces[0].setting.row, pieces[-1].setting.row
        assert first is not None and last is not None
        draft = self._draft
        following = draft.pieces[draft.index_from(span.end.position) :]
        next_content = next((each for each in following if not draft.is_blank(each)), None)
        is_cut_in_two = next_content is not None and _table_headed_by(next_content) is table
        if is_cut_in_two or first.node.start < span.start.cut.position or first.number:
            return
        start = Cut(first.node.start, first.node.parent, table.level, pieces[0].offset)
        end = Cut(last.node.closed_at, last.node.parent, table.level, pieces[-1].end)
        span = Span(Start(start, end.position), end)
        self._headers.append(Repeat(draft.copy(start, end), span, table))


def _table_headed_by(piece: Piece) -> Node | None:
    """Return the table in whose header rows the piece stands, if it stands in any."""
    row, table = piece.setting.row, piece.setting.table
    return table.node if table and row and row.is_header else None
