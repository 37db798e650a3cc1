"""Plain text: the displayed text, with its paragraphs, lines, lists, tables and code laid out."""

from __future__ import annotations

from ..._base.urls import resolve, trimmed
from ..._input.buffer import Buffer
from ..._text.display import squeeze
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece
from ..draft.settings import Item, Setting
from .writer import PieceWriter


class TextWriter(PieceWriter):
    """What parts two texts follows from their settings, and from the gap between them."""

    def begin(self) -> None:
        self._output = Buffer()
        self._setting = Setting()  # That of the last text written. No piece has this first one.
        self._end = 0  # Where that text ends in the draft.
        self._gap = 0  # The gaps since then, added together.
        self._space = ""  # In `pre`, the white space since then.
        self._bulleted: list[Item | None] = []  # At each depth, the last item with a bullet.
        self._link_start = 0

    def finish(self, ellipsis: str) -> str:
        if self._output.end:
            self._output.add(ellipsis)
            self._end_link()
        return self._output.read(0, self._output.end)

    def add(self, pieces: list[Piece], position: int, length: int) -> None:
        read, output = self.draft.text.read, self._output
        for piece in pieces:
            if piece.offset >= length:
                break
            text, setting = read(piece.offset, min(piece.end, length)), piece.setting
            if piece.gap:
                self._add_gap(piece.gap, setting)
            content = text.lstrip()
            start = piece.offset + len(text) - len(content)
            if setting.pre:
                self._space += text[: len(text) - len(content)]
            if not content:
                continue
            if self._gap or setting is not self._setting or setting.pre:
                self._separate(setting, start, piece.start)
            elif start > self._end:
                output.add(squeeze(read(self._end, start)))
            words = content.rstrip()
            self._end = start + len(words)
            if setting.pre:
                self._space = content[len(words) :]
            output.add(words if setting.pre else squeeze(words))

    def _add_gap(self, gap: int, setting: Setting) -> None:
        if gap & BLOCK_GAP:
            self._space = ""
        elif setting.pre:
            self._space += "\n" * (gap // LINE_GAP)
        self._gap = (self._gap | gap & BLOCK_GAP) + gap // LINE_GAP * LINE_GAP

    def _separate(self, setting: Setting, start: int, position: int) -> None:
        """Write what parts the last text from the one that starts at the index `start`."""
        last, gap, item = self._setting, self._gap, setting.item
        if setting.link is not last.link:
            self._end_link()
        indent = "  " * (item.depth + 1) if item and not setting.pre else ""
        is_new_item = item is not None and item.node is not None and self._claim_bullet(item)
        in_same_table = setting.row is not None and last.row and setting.table is last.table
        if in_same_table and setting.row is last.row and setting.column > last.column:
            separator = "\t" * (setting.column - last.column)
        elif setting.pre and setting.pre is last.pre:
            separator = "\n" if gap & BLOCK_GAP else ""
        elif gap & BLOCK_GAP or (gap and not setting.pre) or not self._output.end:
            is_next_row = in_same_table and setting.row is not last.row
            is_next_item = item and last.item and item.outermost is last.item.outermost
            lines = 2 if gap & BLOCK_GAP else gap // LINE_GAP
            if is_next_row or (is_next_item and item is not last.item):
                lines = 1
            separator = "\n" * lines if self._output.end else ""
            if item and is_new_item:
                separator += "  " * item.depth + (f"{item.number}. " if item.step else "- ")
            else:
                separator += indent
            if setting.row is not None and setting.row is not last.row:
                separator += "\t" * setting.column if is_next_row or not last.row else ""
            self._space = self._space.removeprefix("\n")  # A browser drops it after `<pre>`.
        else:
            separator = "" if setting.pre else squeeze(self.draft.text.read(self._end, start))
        self._output.add(separator + self._space if setting.pre else separator)
        if setting.link is not last.link:
            self._link_start = self._output.end
        self._setting, self._gap, self._space = setting, 0, ""
        if self._output.end > self.draft.document.limits.max_held:  # Indents and URLs add up.
            raise self.draft.document.exceeded("max_held", position)

    def _claim_bullet(self, item: Item) -> bool:
        """Return True the first time for each list item."""
        bulleted = self._bulleted
        bulleted += [None] * (item.depth + 1 - len(bulleted))
        is_new, bulleted[item.depth] = bulleted[item.depth] is not item, item
        return is_new

    def _end_link(self) -> None:
        link, base_url, output = self._setting.link, self._setting.base_url, self._output
        href = (
            self.options.links and link and self.draft.document.attribute(link.attributes, "href")
        )
        url = trimmed(href or "")
        if url and not url.startswith("#"):
            url = resolve(base_url, url) if base_url else url
            text = output.read(self._link_start, min(output.end, self._link_start + len(url) + 2))
            if text.rstrip("/") != url.rstrip("/"):
                output.add(f" ({url})")
