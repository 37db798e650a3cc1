"""Plain text: the displayed text, with its paragraphs, lines, lists, tables and code laid out."""

from __future__ import annotations

import re

from ..._base.urls import resolve, trimmed
from ..._engine.events import OPEN
from ..._input.buffer import Buffer
from ..._text.display import collapse, squeeze
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece, Textless
from ..draft.settings import Item, Setting
from ..draft.span import BEGINNING, Span, Start
from .numerals import list_numeral
from .writer import PieceWriter

_DEEPEST_INDENT = 16
_starts_number = re.compile(r"[-+−]?\d").match


class TextWriter(PieceWriter):
    """What parts two texts follows from their settings, and from the gap between them."""

    def begin(self, start: Start = BEGINNING) -> None:
        self._start = start
        self._output = Buffer()
        self._taken = 0
        self._setting = Setting()  # That of the last text written. No piece has this first one.
        self._end = 0  # Where the last piece ended in the draft's text.
        self._gap = 0  # The gaps since the last text, added together.
        self._space = ""  # The white space since the last text.
        self._bulleted: list[Item | None] = []  # At each depth, the last item with a bullet.
        self._link_start = 0
        self._linked_image: Textless | None = None  # The first in a link that has no text yet.

    def add(
        self, draft: Draft, pieces: list[Piece], position: int = OPEN, length: int = OPEN
    ) -> None:
        read = draft.text.read
        for piece in pieces:
            if piece.start >= position:
                break
            setting, offset = piece.setting, piece.offset
            if self._linked_image and setting.link is not self._linked_image.setting.link:
                self._write_linked_image(self._linked_image)
            if piece.gap:
                self._add_gap(piece.gap, setting)
            if offset > self._end and not setting.pre:
                self._space += " "
            self._end = piece.end
            if setting.is_decoration:
                continue
            text = read(offset, piece.end if piece.end < length else length)
            if setting.keeps_lines and not setting.pre:
                first, *others = text.split("\n")
                self._add_text(first, piece)
                for line in others:
                    self._gap += LINE_GAP
                    self._add_text(line, piece)
            elif text:
                self._add_text(text, piece)
            elif isinstance(piece, Textless) and piece.element.name == "img":
                is_new_link = setting.link is not self._setting.link and self._url(setting)
                self._linked_image = self._linked_image or (piece if is_new_link else None)

    def end_block(self) -> None:
        self._gap, self._space = self._gap | BLOCK_GAP, ""

    def take(self) -> str:
        output = self._output
        text, self._taken = output.read(self._taken, output.end), output.end
        # The text of an open link is still to be compared with its URL.
        output.forget(self._link_start if self._url(self._setting) else output.end - 1)
        return text

    def finish(self, span: Span) -> str:
        if self._linked_image:
            self._write_linked_image(self._linked_image)
        output = self._output
        if output.end:
            url = self._url(self._setting)
            is_cut_short = url and self.cuts_address_short(span, self._link_text(url), url)
            output.add(span.ellipsis)
            if not is_cut_short:
                self._end_link()
        return output.read(self._taken, output.end)

    def _add_gap(self, gap: int, setting: Setting) -> None:
        is_same_code = setting.pre and setting.pre is self._setting.pre
        if gap & BLOCK_GAP and not is_same_code:
            self._space = ""
        elif setting.pre:
            self._space += "\n" * (gap // LINE_GAP)
        self._gap = (self._gap | gap & BLOCK_GAP) + gap // LINE_GAP * LINE_GAP

    def _add_text(self, text: str, piece: Piece) -> None:
        content, setting = text.lstrip(), piece.setting
        if len(content) < len(text):
            self._space += text[: len(text) - len(content)]
        if not content:
            return
        if self._gap or setting is not self._setting:
            self._separate(setting, content, piece.start)
        elif self._space:
            self._output.add(self._space if setting.pre else squeeze(self._space))
        words = content.rstrip()
        self._space, self._linked_image = content[len(words) :], None
        self._output.add(words if setting.pre else squeeze(words))

    def _separate(self, setting: Setting, text: str, position: int) -> None:
        """Write what parts the last text from this one."""
        last, gap, output, space = self._setting, self._gap, self._output, self._space
        if setting.link is not last.link:
            self._end_link()
        is_same_row = setting.row is not None and setting.row is last.row
        if is_same_row and setting.column > last.column:
            separator = "\t" * (setting.column - last.column) + (space if setting.pre else "")
        elif setting.pre and setting.pre is last.pre:
            separator = "\n" + space if gap & BLOCK_GAP and "\n" not in space else space
        elif gap & BLOCK_GAP or (gap and not setting.pre) or not output.end:
            # A browser drops a line end that comes straight after `<pre>`.
            indent = space.removeprefix("\n") if setting.pre else ""
            if self._start.previous_end and not output.end:  # No part opens with blank lines.
                indent = indent.rpartition("\n")[2]
            separator = self._line_start(setting, gap) + indent
        elif space:
            separator = space if setting.pre else squeeze(space)
        elif setting.script and setting.script is not last.script and _starts_number(text):
            follows_digit = output.read(output.end - 1, output.end).isdigit()
            separator = ("^" if setting.script.name == "sup" else "_") * follows_digit
        else:
            separator = ""
        output.add(separator)
        if setting.link is not last.link:
            self._link_start = output.end
        self._setting, self._gap = setting, 0
        if output.end - self._taken > self.draft.document.limits.max_held:  # URLs add up.
            raise self.draft.document.exceeded("max_held", position)

    def _line_start(self, setting: Setting, gap: int) -> str:
        last, item, row = self._setting, setting.item, setting.row
        is_next_row = row and last.row and row is not last.row and setting.table is last.table
        is_next_item = item and last.item and item.outermost is last.item.outermost
        lines = 2 if gap & BLOCK_GAP else gap // LINE_GAP
        if is_next_row or (is_next_item and item is not last.item):
            lines = 1
        start = "\n" * lines if self._output.end else ""
        if self._start.is_bare:
            return start
        if item and item.node and self._claim_bullet(item):
            start += self._outer_bullets(item) + self._bullet(item) + " "
        elif item and not setting.pre:
            start += "  " * min(item.depth + 1, _DEEPEST_INDENT)
        if row and row is not last.row and (is_next_row or not last.row):
            start += "\t" * setting.column
        return start

    def _outer_bullets(self, item: Item) -> str:
        """Return a line for each item around this one that has had no text of its own."""
        lines, outer = "", item.outer
        while outer and outer.node and item.depth < _DEEPEST_INDENT:
            if outer.node.start < self._start.previous_end or not self._claim_bullet(outer):
                break
            lines, outer = f"{self._bullet(outer)}\n{lines}", outer.outer
        return lines

    def _bullet(self, item: Item) -> str:
        indent = "  " * min(item.depth, _DEEPEST_INDENT)
        return indent + (list_numeral(item, self.draft.document) + "." if item.step else "-")

    def _claim_bullet(self, item: Item) -> bool:
        """Return True the first time for each list item."""
        bulleted = self._bulleted
        bulleted += [None] * (item.depth + 1 - len(bulleted))
        is_new, bulleted[item.depth] = bulleted[item.depth] is not item, item
        return is_new

    def _url(self, setting: Setting) -> str:
        """Return the URL to write for the link in a setting, or ""."""
        link, base_url = setting.link, self.draft.base_url
        if link is None or not self.options.links or self._start.is_bare:
            return ""
        url = trimmed(self.draft.document.attribute(link.attributes, "href") or "")
        if not url or url.startswith("#"):
            return ""
        url = resolve(base_url, url) if base_url else url
        return url if self.leaves_room(f" ({url})") else ""

    def _link_text(self, url: str) -> str:
        """Return as much of the open link's text as it takes to tell that from the URL."""
        start = self._link_start
        return self._output.read(start, min(self._output.end, start + len(url) + 2))

    def _end_link(self) -> None:
        url = self._url(self._setting)
        if url and self._link_text(url).rstrip("/") != url.rstrip("/"):
            self._output.add(f" ({url})")

    def _write_linked_image(self, image: Textless) -> None:
        alt = collapse(self.draft.document.attribute(image.element.attributes, "alt") or "").strip()
        url = self._url(image.setting)
        self._add_text(alt if alt and self.leaves_room(f"{alt} ({url})") else url, image)
        self._linked_image = None
