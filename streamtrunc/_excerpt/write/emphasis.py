"""Makes a line's emphasis say in Markdown what it said in HTML, or else leaves it plain.

In CommonMark a run of `*` opens or closes by the characters on its two sides, so `**Note:**bring`
is not bold. The rules are in the specification's section "Emphasis and strong emphasis".
"""

from __future__ import annotations

from unicodedata import category

from ..._base.patterns import lazy_pattern
from .line import BREAK, CLOSER, DEL, EM, LINK, OPENERS, STRONG, Target, tidied

_EMPHASIS_OPENERS = EM + STRONG + DEL
_EMPHASIS_CLOSERS = "".join(CLOSER[opener] for opener in _EMPHASIS_OPENERS)
_STARS = {EM: 1, STRONG: 2, CLOSER[EM]: 1, CLOSER[STRONG]: 2}
_MOST_ROUNDS = 6
# A symbol beyond ASCII is punctuation to newer renderers, and part of a word to older ones.
_SPACE, _PUNCTUATION, _SYMBOL, _WORD = range(4)

# An opener after a space is safe. So is a closer before a space, or between a letter and `.,:;`.
_has_risky_delimiter = lazy_pattern(
    rf"[{_EMPHASIS_OPENERS}{_EMPHASIS_CLOSERS}](?:(?<=[^ {_EMPHASIS_OPENERS}][{_EMPHASIS_OPENERS}])"
    rf"|(?<=[{_EMPHASIS_CLOSERS}])(?:[^ {_EMPHASIS_CLOSERS}.,:;]|(?<![a-zA-Z0-9].)[.,:;]))"
).search
_split_at_delimiters = lazy_pattern(f"([{_EMPHASIS_OPENERS}{_EMPHASIS_CLOSERS}]+)").split
_runs_and_links = lazy_pattern(
    f"[{''.join(_STARS)}]+|[{DEL}{CLOSER[DEL]}{LINK}{CLOSER[LINK]}]"
).finditer


def without_misread_emphasis(line: str, targets: list[Target], break_start: str) -> str:
    """Return the line with only the emphasis that a renderer will read as it is meant.

    `break_start` is the character that will stand before the text after a line break.
    """
    if DEL not in line and not _has_risky_delimiter(line):  # To a star, `~` is punctuation.
        return line
    line = tidied(_moved_over_punctuation(line), targets)
    for _ in range(_MOST_ROUNDS):
        misread = _misread_delimiters(line, break_start, _PUNCTUATION)
        if not (misread or line.isascii()):
            misread = _misread_delimiters(line, break_start, _WORD)
        if not misread:
            return line
        kept = (character for index, character in enumerate(line) if index not in misread)
        line = tidied("".join(kept), targets)
    return tidied("".join(_split_at_delimiters(line)[::2]), targets)


def _class_of(character: str, symbol: int = _SYMBOL) -> int:
    """Classify a character as CommonMark does. One that stands for markup is punctuation."""
    if character < "\x80":
        return _WORD if character.isalnum() else _SPACE if character in " \n" else _PUNCTUATION
    kind = category(character)
    return _SPACE if kind == "Zs" else {"P": _PUNCTUATION, "S": symbol}.get(kind[0], _WORD)


def _edge_length(text: str) -> int:
    """Return the length of the leading run of punctuation and spaces, up to any markup."""
    length = 0
    while length < len(text) and text[length] >= " " and _class_of(text[length]) != _WORD:
        length += 1
    return length


def _moved_over_punctuation(line: str) -> str:
    """Move punctuation out of emphasis that touches a word: `**Note:**go` to `**Note**:go`."""
    parts = _split_at_delimiters(line)
    for index in range(1, len(parts), 2):
        before, run, after = parts[index - 1 : index + 2]
        closers = run.rstrip(_EMPHASIS_OPENERS)
        openers = run[len(closers) :]
        if closers and _class_of(after[:1]) >= _SYMBOL:
            end = len(before) - _edge_length(before[::-1])
            parts[index - 1 : index + 1] = before[:end], closers + before[end:] + openers
        elif openers and _class_of(before[-1:]) >= _SYMBOL:
            start = _edge_length(after)
            parts[index : index + 2] = closers + after[:start] + openers, after[start:]
    return "".join(parts)


def _misread_delimiters(line: str, break_start: str, symbol: int) -> set[int]:
    """Return the indexes of both delimiters of each emphasis that would not come out right."""
    forbidden: set[int] = set()  # The characters beside these rule them out.
    confused: set[int] = set()  # These would pair wrongly, perhaps only with a forbidden one.
    # For each open mark: its index, its run's length, whether the run can close, and which of the
    # two sets it is to go into, if any.
    stack: list[tuple[int, int, bool, set[int] | None]] = []
    for run in _runs_and_links(line):
        start, end = run.span()
        before = line[start - 1 : start] if start else ""
        left, right = (
            _class_of(break_start if before == BREAK else before, symbol),
            _class_of(line[end : end + 1], symbol),
        )
        can_open = right == _WORD or (right == _PUNCTUATION and left != _WORD)
        can_close = left == _WORD or (left == _PUNCTUATION and right != _WORD)
        length = sum(_STARS.get(character, 0) for character in run[0])
        for index, character in enumerate(run[0], start):
            if character == LINK:
                stack.append((index, 0, False, None))
            elif character in OPENERS:
                rejects = None if can_open else forbidden
                if (
                    rejects is None
                    and length
                    and can_close
                    and _closes_any(stack, line, start, length)
                ):
                    rejects = confused
                stack.append((index, length, can_close, rejects))
            else:
                opened_at, opened_length, could_close, rejects = stack.pop()
                if character != CLOSER[LINK] and not can_close:
                    rejects = forbidden
                elif (
                    rejects is None
                    and (can_open or could_close)
                    and _is_barred(opened_length, length)
                ):
                    rejects = confused
                if rejects is not None:
                    rejects.update((opened_at, index))
    return forbidden or confused


def _closes_any(
    stack: list[tuple[int, int, bool, set[int] | None]], line: str, start: int, length: int
) -> bool:
    """Return whether a run that is meant to open would close an earlier one instead."""
    for index, opened_length, _, _ in reversed(stack):
        if line[index] == LINK:
            break
        if opened_length and index < start and not _is_barred(opened_length, length):
            return True
    return False


def _is_barred(opening: int, closing: int) -> bool:
    """The "rule of three" keeps runs of these lengths apart, if one could both open and close."""
    return (opening + closing) % 3 == 0 and opening % 3 != 0
