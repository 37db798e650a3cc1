"""Cuts one line of text to a size, on a whole sentence or else on a word with an ellipsis."""

from __future__ import annotations

from ..._text.budget import PLAIN_ELLIPSES
from ..._text.characters import last_character_end
from ..._text.display import EDGE
from ..._text.sentences import last_sentence_end
from ..._text.words import last_word_end, trimmed_end
from ..options import Options
from .fit import first_over

_LEADS_ON = ":,;：，、；—–-·"  # The ellipsis takes the place of these.


def one_line(text: str, is_whole: bool, options: Options) -> str:
    """`text` has `EDGE` between its paragraphs. Unless `is_whole`, more of it follows."""
    size, measure, line = options.size or 0, options.measure, text.replace(EDGE, " ")
    if is_whole and measure(line) <= size and not line.endswith(tuple(_LEADS_ON)):
        return line
    limit = first_over(
        lambda index: size - measure(line[: index + 1]),
        0,
        len(line) - (not is_whole),
        size,
        lambda index, room: index + room + 1,
    )
    end = last_sentence_end(text, limit)
    while end and (line[end - 1] in _LEADS_ON or _is_in_quotation_or_brackets(line[:end])):
        end = last_sentence_end(text, end - 1)
    if end and size <= 2 * measure(line[:end]) <= 2 * size:
        return line[:end]
    while limit > 0:
        end = last_word_end(line, limit) or last_character_end(line, limit)
        kept = line[: trimmed_end(line, end)].rstrip(_LEADS_ON + " \xa0")
        result = _with_ellipsis(text, kept, options.ellipsis)
        if result and measure(result) <= size:
            return result
        limit = min(end, len(kept) or end) - 1
    return ""


def _is_in_quotation_or_brackets(text: str) -> bool:
    """In German, which opens with `„`, the sign `“` closes."""
    is_quoted = text.rfind("“") > text.rfind("”") and "„" not in text
    return is_quoted or text.rfind("(") > text.rfind(")")


def _with_ellipsis(text: str, kept: str, ellipsis: str) -> str:
    """Return "" where the ellipsis would follow the full stop of an abbreviation."""
    if not kept or ellipsis not in PLAIN_ELLIPSES:
        return kept and kept + ellipsis
    has_stop = kept[-1] in ".!?…。！？"
    if has_stop and last_sentence_end(text, len(kept)) == len(kept):
        return kept
    return "" if has_stop and " " in kept else kept.rstrip(".") + ellipsis
