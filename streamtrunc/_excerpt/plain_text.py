"""`plain_text`: displayed text that keeps its shape."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.urls import resolve, trimmed
from .._input.buffer import Buffer
from .._text.budget import REACH, measure
from .._text.display import squeeze
from .cut import BLOCK_GAP, LINE_GAP, NOWHERE, Piece
from .cutter import Cutter
from .draft import Draft, by_end
from .ending import Ending, budget_ending, find_ending
from .options import LINKED_TEXT, TEXT, Options, checked_options
from .passes import FunctionReader
from .shape import Item, Setting

if TYPE_CHECKING:
    from .._input.source import Source


def plain_text(
    source: Source,
    *,
    links: bool = False,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    base_url: str | None = None,
    min_words: int | None = None,
    size: int | None = None,
    unit: str = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the displayed text, with its paragraphs, lines, lists, tables and code laid out.

    With `links`, a link's URL follows its text. The other options are those of `truncate`, but no
    budget is needed, and `size` measures the returned text.
    """
    if links not in (True, False):
        raise TypeError(f"links must be True or False, not {links!r:.80}")
    options = checked_options(
        LINKED_TEXT if links else TEXT, blocks, skip, within, prose, words, chars, boundary, marker,
        ellipsis, drop, False, base_url, min_words, None, size, unit, main_content,
    )  # fmt: skip
    writer = None
    for cutter, _ in FunctionReader(options, encoding, limits).read_in_steps(source):
        writer = writer or _Writer(cutter.draft, links)
        pieces = cutter.draft.pieces
        writer.check_held()
        if size is None:
            count = bisect_left(pieces, cutter.settled_length() - 2 * REACH, key=by_end)
            writer.write(pieces[:count], cutter.draft.text.end)
            del pieces[:count]
    assert writer is not None
    if size is None:
        return cutter.checked(writer.finish(find_ending(cutter, options)))
    return cutter.checked(_fitted(cutter, options, size, links))


def _fitted(cutter: Cutter, options: Options, size: int, links: bool) -> str:
    from .size import whole_characters

    draft = cutter.draft

    def text_to(ending: Ending) -> str:
        return _Writer(draft, links).finish(ending)

    def is_over(ending: Ending) -> bool:
        return measure(text_to(ending), options.unit) > size

    def is_over_at(length: int) -> bool:
        cut = draft.latest()
        cut.length = length + 1
        return is_over(Ending(cut, True))

    excess = cutter.excess
    if excess is None:
        if not is_over(ending := find_ending(cutter, options)):
            return text_to(ending)
        excess = ending.cut.length
    excess = whole_characters(draft, 0, bisect_left(range(excess), True, key=is_over_at))
    while excess and (ending := budget_ending(draft, excess, options)).cut is not NOWHERE:
        if not is_over(ending):
            return text_to(ending)
        length = len(draft.text.read(0, min(ending.cut.length, excess)).rstrip())
        excess = whole_characters(draft, 0, length - 1)
    return ""


class _Writer:
    """What parts two texts follows from their settings, and from the gap between them."""

    def __init__(self, draft: Draft, links: bool) -> None:
        self._draft = draft
        self._links = links
        self._output = Buffer()
        self._setting = Setting()  # Of the last text, which ended at `_end`.
        self._end = 0
        self._gap = 0
        self._space = ""  # In `pre`, since the last text.
        self._marked: list[Item | None] = []  # By depth, the last item whose mark was written.
        self._link_start = 0

    def check_held(self) -> None:
        draft = self._draft
        most = draft.document.limits.max_held
        if draft.text.end > most:
            is_in_piece = draft.pieces and draft.pieces[0].offset <= most < draft.pieces[-1].end
            piece = draft.pieces[draft.index_at(most + 1)] if is_in_piece else None
            cut = piece.cut_at(max(most, piece.offset), draft.document) if piece else draft.latest()
            raise draft.document.exceeded("max_held", cut.position)

    def finish(self, ending: Ending) -> str:
        self.write(self._draft.pieces, ending.cut.length)
        if self._output.end:
            self._output.add(ending.ellipsis)
            self._end_link()
        return self._output.read(0, self._output.end)

    def write(self, pieces: list[Piece], length: int) -> None:
        read, output = self._draft.text.read, self._output
        for piece in pieces:
            if piece.offset >= length:
                break
            text, setting = read(piece.offset, min(piece.end, length)), piece.setting
            assert setting is not None
            if piece.gap:
                self._add_gap(piece.gap, setting)
            content = text.lstrip()
            start = piece.offset + len(text) - len(content)
            if setting.pre:
                self._space += text[: len(text) - len(content)]
            if not content:
                continue
            if self._gap or setting is not self._setting or setting.pre:
                self._part(setting, start, piece.start)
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

    def _part(self, setting: Setting, start: int, position: int) -> None:
        last, gap, item = self._setting, self._gap, setting.item
        if setting.link is not last.link:
            self._end_link()
        indent = "  " * (item.depth + 1) if item and not setting.pre else ""
        is_new_item = item is not None and item.node is not None and not self._is_marked(item)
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
            self._space = self._space.removeprefix("\n")  # As a browser does.
        else:
            separator = "" if setting.pre else squeeze(self._draft.text.read(self._end, start))
        self._output.add(separator + self._space if setting.pre else separator)
        if setting.link is not last.link:
            self._link_start = self._output.end
        self._setting, self._gap, self._space = setting, 0, ""
        if self._output.end > self._draft.document.limits.max_held:  # By indents, or by URLs.
            raise self._draft.document.exceeded("max_held", position)

    def _is_marked(self, item: Item) -> bool:
        """It is from now on."""
        marked = self._marked
        marked += [None] * (item.depth + 1 - len(marked))
        was_marked, marked[item.depth] = marked[item.depth] is item, item
        return was_marked

    def _end_link(self) -> None:
        link, base_url, output = self._setting.link, self._setting.base_url, self._output
        href = self._links and link and self._draft.document.attribute(link.attributes, "href")
        url = trimmed(href or "")
        if url and not url.startswith("#"):
            url = resolve(base_url, url) if base_url else url
            text = output.read(self._link_start, min(output.end, self._link_start + len(url) + 2))
            if text.rstrip("/") != url.rstrip("/"):
                output.add(f" ({url})")
