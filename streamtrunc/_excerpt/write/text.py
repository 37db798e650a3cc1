"""Plain text: the displayed text, with its paragraphs, lines, lists, tables and code laid out."""

from __future__ import annotations

import re

from ..._base.urls import trimmed
from ..._engine.events import OPEN, Node
from ..._syntax.elements import RAW
from ..._text.display import collapse, squeeze
from ..._text.words import would_join_numbers
from ..draft.draft import Draft
from ..draft.edits import DECORATION, Edit, Embed, StandIn
from ..draft.items import Item
from ..draft.pieces import BLOCK_GAP, LINE_GAP, SPACE_GAP, Piece, Textless
from ..draft.settings import PLAIN, Setting
from ..draft.span import BEGINNING, Span, Start
from ..options import Options
from .addresses import read_link
from .room import Room, cuts_address_short
from .writer import PieceWriter, Stream

_DEEPEST_INDENT = 16


class TextWriter(PieceWriter):
    def __init__(self, draft: Draft, options: Options) -> None:
        super().__init__(draft, options)
        self.room = Room(options)

    def stream(self, start: Start) -> Stream:
        return _TextStream(self, start)


class _TextStream(Stream):
    """What parts two texts follows from their settings, and from the gap between them."""

    def __init__(self, writer: TextWriter, start: Start) -> None:
        super().__init__(writer.draft)
        self._writer = writer
        self._output: list[str] = []  # What is written, and has not yet been `put`.
        self._last_text = ""
        # That of the last text. No piece has this first one.
        self._setting = PLAIN.copy(None, None)
        self._end = 0  # Where the last piece ended in the draft's text.
        self._pre: Node | None = None  # The code block that it stood in.
        self._gap = 0  # The gaps since the last text, added together.
        self._space = ""  # The white space since the last text.
        self._bulleted: list[Item | None] = []  # At each depth, the last item with a bullet.
        self._url = ""  # That of the link around the last text, if it is to be written.
        self._link_text = ""  # As much of that link's text as it takes to tell it from the URL.
        self._last_read: tuple[Node | None, str] = None, ""  # A link, and its URL.
        self._stand_in: StandIn | None = None  # The last that was written.
        self._is_struck = False  # A `~~` is open.
        self._urls_length = 0  # Of those written since the output was last joined.
        self._linked_image: Textless | None = None  # The first in a link that has no text yet.

        for repeat in start.repeats:
            self._start = repeat.span.start
            self._add_from(repeat.draft, repeat.draft.pieces, OPEN, OPEN)
            self._gap, self._space = self._gap | BLOCK_GAP, ""
        self._start = start

    def add(self, pieces: list[Piece], position: int = OPEN, length: int = OPEN) -> None:
        self._add_from(self.draft, pieces, position, length)

    def _add_from(self, draft: Draft, pieces: list[Piece], position: int, length: int) -> None:
        read = draft.text.read
        for piece in pieces:
            if piece.start >= position:
                break
            setting, gap, edit = piece.setting, piece.gap, piece.edit
            if edit and edit.stand_in is self._stand_in is not None:
                continue
            first, last = piece.reach() if edit else (piece.offset, piece.end)
            if self._linked_image and setting.link is not self._linked_image.setting.link:
                self._write_linked_image(self._linked_image)
            if gap == BLOCK_GAP and not setting.pre:
                self._gap |= BLOCK_GAP
            elif gap:
                self._add_gap(gap, setting)
            if setting.pre is None:
                self._space += " " * (first > self._end or gap == SPACE_GAP)
            elif not (gap or setting.keeps_lines):
                self._space += " " * (first > self._end and not self._space.endswith(" "))
            elif setting.pre is not self._pre and not gap:  # It is inline, as a `textarea` is.
                self._space = " " * bool(self._space or first > self._end)
            self._end, self._pre, end = last, setting.pre, piece.end
            text = read(piece.offset, end if end < length else length)
            if setting.pre and not setting.keeps_lines:  # Only no-break spaces indent such code.
                follows_space = gap >= BLOCK_GAP or self._space.endswith(" ")
                text = squeeze(text).lstrip(" " * follows_space)
            if edit:
                text = self._edited(edit, text, piece)
                if edit.stand_in and not text:
                    continue
            if setting.keeps_lines and not setting.pre:
                first_line, *others = text.split("\n")
                self._add_text(first_line, piece)
                for line in others:
                    self._gap += LINE_GAP
                    self._add_text(line, piece)
            elif text:
                self._add_text(text, piece)
            elif isinstance(piece, Textless) and piece.element.name == "img":
                is_new_link = setting.link is not self._setting.link and self._url_in(setting)
                self._linked_image = self._linked_image or (piece if is_new_link else None)
        if pieces:
            self._urls_length = 0
            self.put("".join(self._output), min(pieces[-1].start, position))
            self._output.clear()

    def finish(self, span: Span) -> str:
        if self._linked_image:
            self._write_linked_image(self._linked_image)
        if self._last_text:
            self._output.append(span.ellipsis)
            if self._url and not cuts_address_short(self.draft, span, self._link_text, self._url):
                self._link_text += span.ellipsis
                self._end_struck()
                self._end_link(span.end.position)
        self._end_struck()
        if span.is_truncated and isinstance(other := self._writer.read_more, TextWriter):
            last = self._setting
            is_paragraph = not (last.item or last.row or last.pre or last.heading)
            self._gap, self._space = 0 if is_paragraph else BLOCK_GAP, " "
            self._url, self._end = "", OPEN
            self._writer, self.draft, self._start = other, other.draft, BEGINNING
            self.add(other.draft.pieces)
            return self.finish(Span(BEGINNING, other.draft.latest()))
        return self.take() + "".join(self._output)

    def _edited(self, edit: Edit, text: str, piece: Piece) -> str:
        """Return what is written for a piece's text."""
        stand_in, offsets = edit.stand_in, (piece.offset, piece.offset + len(text))
        if stand_in is DECORATION:
            return ""
        if isinstance(stand_in, Embed):
            self._stand_in = stand_in
            is_wanted = (
                stand_in.name == "a" and self._writer.options.links and not self._start.is_bare
            )
            link = read_link(stand_in.attributes, self.draft) if is_wanted else None
            written = f"{stand_in.label} ({link.url})" if link else ""
            return written if self._writer.room.is_left_by(written) else ""
        if stand_in and self._writer.room.is_left_by(stand_in.text):
            self._stand_in, text, offsets = stand_in, stand_in.text, stand_in.offsets
            if self._start.has_had(stand_in.start):
                return ""
        opening, closing = ("", "") if self._start.is_bare else edit.signs_around(*offsets)
        return text and opening + text + closing

    def _end_struck(self) -> None:
        if self._is_struck:
            self._output.append("~~")
            self._is_struck = False

    def _marked(self, separator: str, words: str, setting: Setting) -> str:
        """Add the marks of quotations and of struck text to a text and what precedes it."""
        is_struck = setting.struck is not None and not setting.pre
        if not is_struck or "\n" in separator or "\t" in separator:
            self._end_struck()
        if is_struck and not self._is_struck:
            words, self._is_struck = "~~" + words, True
        depth = min(setting.quotations, _DEEPEST_INDENT)
        *blanks, last = separator.split("\n")
        if blanks or not self._last_text:
            between = ("> " * min(depth, self._setting.quotations)).rstrip()
            blanks[1:] = [between + each for each in blanks[1:]]
            separator = "\n".join([*blanks, "> " * depth + last])
        if depth and "\n" in words:
            words = re.sub("\n(?!\n)", "\n" + "> " * depth, words)
            words = re.sub("\n(?=\n)", "\n" + ("> " * depth).rstrip(), words)
        return separator + words

    def _add_gap(self, gap: int, setting: Setting) -> None:
        # Raw text, such as a `textarea`, holds no tags, so any gap lies before it.
        precedes_pre = setting.pre and (gap & BLOCK_GAP or setting.pre.flags & RAW)
        if precedes_pre and setting.pre is not self._setting.pre:
            self._space = ""
        elif setting.pre:
            is_same = setting.pre is self._pre
            self._space = self._space if setting.keeps_lines else self._space.rstrip(" ")
            self._space = self._space * (is_same or gap < LINE_GAP) + "\n" * (gap // LINE_GAP)
        self._gap = (self._gap | gap & BLOCK_GAP) + gap // LINE_GAP * LINE_GAP

    def _add_text(self, text: str, piece: Piece) -> None:
        words, setting = text.strip(), piece.setting
        if not words:
            self._space += text
            return
        following = ""
        if words is not text:
            before, _, following = text.partition(words)
            self._space += before
        if self._gap or setting is not self._setting:
            separator = self._separator(setting, words)
        else:
            separator = self._space if setting.pre else squeeze(self._space)
        words = words if setting.pre else squeeze(words)
        written = separator + words
        if (setting.quotations or setting.struck or self._is_struck) and not self._start.is_bare:
            written = self._marked(separator, words, setting)
        self._last_text = words if len(words) > 1 else self._last_text[-1:] + separator + words
        if setting.link is not self._setting.link:
            self._end_link(piece.start)
            self._url, self._link_text = self._url_in(setting), words
        elif self._url:
            self._link_text = (self._link_text + separator + words)[: len(self._url) + 2]
        self._output.append(written)
        self._setting, self._gap, self._space, self._linked_image = setting, 0, following, None

    def _separator(self, setting: Setting, text: str) -> str:
        """Return what parts the last text from this one."""
        last, gap, space = self._setting, self._gap, self._space
        if setting.row is not None and setting.row is last.row and setting.column > last.column:
            item = setting.item
            is_new = item and item.node and self._claim_bullet(item)
            bullet = f"{self._bullet(item).lstrip()} " if item and is_new else ""
            return "\t" * (setting.column - last.column) + (space if setting.pre else bullet)
        if setting.pre and setting.pre is last.pre:
            return "\n" + space if gap & BLOCK_GAP and "\n" not in space else space
        if gap & BLOCK_GAP or (gap and not setting.pre) or not self._last_text:
            if not setting.pre:
                return self._line_start(setting, gap)
            if self._start.previous_end and not self._last_text:  # No part opens with blank lines.
                space = space.rpartition("\n")[2]
            # A browser drops a line end that comes straight after `<pre>`.
            return self._line_start(setting, gap) + space.removeprefix("\n")
        if space:
            return space if setting.pre else squeeze(space)
        is_raised = setting.script is not last.script
        if is_raised and setting.script and would_join_numbers(self._last_text, text):
            return "^" if setting.script.name == "sup" else "_"
        return ""

    def _line_start(self, setting: Setting, gap: int) -> str:
        last, item, row = self._setting, setting.item, setting.row
        if item is None and row is None and gap & BLOCK_GAP and self._last_text:
            return "\n\n"
        is_next_row = row and last.row and row is not last.row and setting.table is last.table
        is_next_item = item and last.item and item.outermost is last.item.outermost
        lines = 2 if gap & BLOCK_GAP else gap // LINE_GAP
        if is_next_row or (is_next_item and item is not last.item):
            lines = 1
        start = "\n" * lines if self._last_text else ""
        if self._start.is_bare:
            return start
        if item and item.node and self._claim_bullet(item):
            start += self._outer_bullets(item) + self._bullet(item) + " " + item.task
        elif item and not setting.pre:
            start += "  " * min(item.depth + 1, _DEEPEST_INDENT)
        # Tabs before a code block, as after a column of line numbers, would indent its first line.
        if row and row is not last.row and (is_next_row or not last.row) and not setting.pre:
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
        return indent + (item.numeral + "." if item.step else "-")

    def _claim_bullet(self, item: Item) -> bool:
        """Return True the first time for each list item."""
        bulleted = self._bulleted
        bulleted += [None] * (item.depth + 1 - len(bulleted))
        is_new, bulleted[item.depth] = bulleted[item.depth] is not item, item
        return is_new

    def _url_in(self, setting: Setting) -> str:
        """Return the URL to write for the link in a setting, or ""."""
        node = setting.link
        if node is None or not self._writer.options.links or self._start.is_bare:
            return ""
        if node is not self._last_read[0]:
            raw, attribute = node.attributes, self.draft.document.attribute
            is_wanted = (
                self._start.reopens(node) and trimmed(attribute(raw, "href") or "")[:1] != "#"
            )
            link = read_link(raw, self.draft) if is_wanted else None
            self._last_read = (
                node,
                link.url if link and self._writer.room.is_left_by(f" ({link.url})") else "",
            )
        return self._last_read[1]

    def _end_link(self, position: int) -> None:
        url = self._url
        spellings = url.rstrip("/"), url.removeprefix("mailto:").removeprefix("tel:")
        if url and self._link_text[: len(url) + 2].rstrip("/") not in spellings:
            self._output.append(f" ({url})")
            self._urls_length += len(url)  # A long `base_url` goes into every one.
            self.check_held(self._urls_length, position)

    def _write_linked_image(self, image: Textless) -> None:
        alt = collapse(self.draft.document.attribute(image.element.attributes, "alt") or "").strip()
        url = self._url_in(image.setting)
        self._add_text(
            alt if alt and self._writer.room.is_left_by(f"{alt} ({url})") else url, image
        )
        self._linked_image = None
