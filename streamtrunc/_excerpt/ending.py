"""Where an excerpt ends once a budget has run out, and what is written there."""

from __future__ import annotations

from bisect import bisect_left

from .._syntax.elements import HEADINGS
from .._syntax.grammar import PHRASE
from .._syntax.references import escape_text
from .._text.words import last_word_end, trimmed_end
from .cut import NOWHERE, Cut
from .draft import REACH, by_end, by_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cutter import Cutter
    from .draft import Draft
    from .options import Options

_PLAIN_ELLIPSES = ("…", "...")
_NO_PLACE_FOR_A_LINK = frozenset(("a", "button", "code", "pre"))


class Ending:
    """A cut, whether displayed content follows it, and the ellipsis at it."""

    __slots__ = ("cut", "ellipsis", "truncated")

    def __init__(self, cut: Cut, truncated: bool, ellipsis: str = "") -> None:
        self.cut = cut
        self.truncated = truncated
        self.ellipsis = ellipsis


def find_ending(cutter: Cutter, options: Options) -> Ending:
    """By every option but `size`."""
    if cutter.excess is None:
        return Ending(cutter.last_cut(), cutter.is_truncated())
    return budget_ending(cutter.draft, cutter.excess, options)


def budget_ending(draft: Draft, excess: int, options: Options, following: str = "") -> Ending:
    """`following` stands in for the text from `excess` on, of which one character is read."""
    base = max(excess - REACH, 0)
    text = draft.text.read(base, excess) + (following or draft.text.read(excess, excess + 1))
    boundary, limit = options.boundary, excess - base
    while True:
        end, is_sentence = 0, False
        if boundary == "sentence":
            from .._text.sentences import last_sentence_end

            end = last_sentence_end(text, limit)
            is_sentence = end > 0
        if boundary and not end:
            end = last_word_end(text, limit)
        end = trimmed_end(text, end or limit)
        if not end:
            return Ending(NOWHERE, True)
        cut, earlier = cut_after(draft, base + end, 0, excess)
        if earlier is None and boundary:
            earlier = _heading_start(draft, cut)
        if earlier is None or earlier <= base:
            break
        limit = min(earlier - base, end - 1)
    ellipsis = options.ellipsis
    if ellipsis in _PLAIN_ELLIPSES and (is_sentence or text.endswith(_PLAIN_ELLIPSES, 0, end)):
        ellipsis = ""
    return Ending(cut, True, ellipsis)


def cut_after(draft: Draft, length: int, first: int, excess: int) -> tuple[Cut, int | None]:
    """The cut after so much text.

    Where it would split a formula or ruby pair that has text before it, since `first`, the second
    value is the index at which that starts.
    """
    piece = draft.pieces[bisect_left(draft.pieces, length, key=by_end)]
    if piece.kind == PHRASE:
        is_shaped = piece.setting is not None  # Its elements' ends will be asked for.
        piece = (
            draft.pieces[draft.index_at(length)]
            if is_shaped
            else next(piece.unfolded(draft.document, length))
        )
    unit, earlier = piece.unit, None
    if unit is not None and unit.block_offset > excess:
        if unit.after and not draft.text.read(length, unit.after.length).strip():
            return unit.after, None
        if draft.text.read(max(first, unit.offset - REACH), unit.offset).strip():
            earlier = unit.offset
    return piece.cut_at(length, draft.document), earlier


def _heading_start(draft: Draft, cut: Cut) -> int | None:
    """If the cut is in a heading that has text before it, the index at which that starts."""
    headings = [node for node in cut.open_elements() if node.name in HEADINGS]
    if not headings:
        return None
    offset = draft.pieces[bisect_left(draft.pieces, headings[-1].start, key=by_start)].offset
    return offset if draft.text.read(max(offset - REACH, 0), offset).strip() else None


def render(cutter: Cutter, ending: Ending, options: Options, is_final: bool = True) -> str:
    """Bad bytes count only in what is final."""
    draft, cut = cutter.draft, ending.cut
    ellipsis = ending.ellipsis and escape_text(ending.ellipsis)
    if options.read_more and ending.truncated:
        closing, slot = _with_read_more(cutter, cut, ellipsis, options.read_more)
    else:
        closing, slot = cut.end_tags(ellipsis), None
    decode = draft.document.markup if is_final else draft.document.lenient_markup
    return draft.splice.render(0, cut.position, "", closing, decode, slot)


def _with_read_more(
    cutter: Cutter, cut: Cut, ellipsis: str, link: str
) -> tuple[str, tuple[int, str] | None]:
    """What follows the cut, and what goes in a slot if the last paragraph has already ended."""
    pieces, closing = cutter.draft.pieces, cut.end_tags(ellipsis)
    index = bisect_left(pieces, cut.position, key=by_start)
    if not index:
        return closing + link, None
    inside = pieces[index - 1].cut_before()
    block = inside.innermost_block()
    if block is None:
        return f"{closing} {link}", None
    around = Cut(0, block, inside.floor, 0)
    if block.name != "p" or any(n.name in _NO_PLACE_FOR_A_LINK for n in around.open_elements()):
        return closing + link, None
    if block not in cut.open_elements():
        return closing, (cutter.paragraph_ends[block], f" {link}")
    outer = around.end_tags()
    return f"{closing.removesuffix(outer)} {link}{outer}", None
