"""A *line*: the inline content of one block, as a string that no form has escaped yet.

Control characters, which are first removed from the text, stand for the markup: one opens each
kind of mark, such as emphasis, and one closes it. A link and an `ATOM`, which is an image or a
formula, have their details in a list of *targets*, in the order of their characters in the line.
So a form can escape a whole block at once, and no text can ever be taken for markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from operator import add
from typing import Final, NamedTuple, TypeAlias

from ..._base.patterns import lazy_pattern
from ..draft.edits import Formula

EM: Final = "\x01"
STRONG: Final = "\x02"
DEL: Final = "\x03"
UNDERLINE: Final = "\x04"
HIGHLIGHT: Final = "\x05"
SUB: Final = "\x06"
SUP: Final = "\x07"
CODE: Final = "\x08"
LINK: Final = "\x0e"
OPENERS: Final = EM + STRONG + DEL + UNDERLINE + HIGHLIGHT + SUB + SUP + CODE + LINK
CLOSERS: Final = "\x0f\x10\x11\x12\x13\x14\x15\x16\x17"
CLOSER: Final = dict(zip(OPENERS, CLOSERS, strict=True))
BREAK: Final = "\x18"
ATOM: Final = "\x19"
# The mark of each element that all forms know, by the element's name.
USUAL_MARKS = {"em": EM, "i": EM, "strong": STRONG, "b": STRONG, "del": DEL, "s": DEL}
USUAL_MARKS |= {"strike": DEL, "code": CODE, "sub": SUB, "sup": SUP}
USUAL_MARKS |= dict.fromkeys(("kbd", "samp", "tt"), CODE)

# Python takes the second group of control characters for white space.
_NO_CONTROLS: Final = dict.fromkeys((*range(9), *range(14, 28), 127)) | dict.fromkeys(
    (11, 28, 29, 30, 31), " "
)
_CONTROL_BYTES: Final = bytes(_NO_CONTROLS)
_has_loose_mark = re.compile(
    rf"[{OPENERS}{CLOSERS}](?:(?<=[{OPENERS}])[\s{BREAK}{CLOSERS}]"
    rf"|(?<=[\s{BREAK}][{CLOSERS}])|(?<=[{CLOSERS}])[{OPENERS}])"
).search
_split_at_marks = lazy_pattern(f"([{OPENERS}{CLOSERS}{ATOM}])").split
_split_at_breaks = lazy_pattern(rf"((?:{BREAK}\s*+)++)").split


class Link:
    __slots__ = ("is_usual", "title", "url")

    def __init__(self, url: str, title: str, is_usual: bool = False) -> None:
        self.is_usual = is_usual  # It has no title, and nothing in its URL that any form escapes.
        self.url = url
        self.title = title


class Image(NamedTuple):
    url: str
    alt: str
    title: str
    width: int = 0


Target: TypeAlias = Link | Image | Formula
Mark: TypeAlias = str | Link  # One of `OPENERS`, except that a link is its own mark.


def has_control(text: str) -> bool:
    data = text.encode("utf-8", "surrogatepass")
    return len(data.translate(None, _CONTROL_BYTES)) < len(data)


def without_controls(text: str) -> str:
    return text.translate(_NO_CONTROLS) if has_control(text) else text


def tidied(line: str, targets: list[Target], closes_at_breaks: bool = False) -> str:
    """Move white space out of the marks' edges, drop empty marks, and join like marks that touch.

    The targets of dropped and joined links are taken out of the list.
    """
    if not ((BREAK in line and (closes_at_breaks or CODE in line)) or _has_loose_mark(line)):
        return line
    pending = iter(targets[:])
    targets.clear()
    wanted: list[Mark] = []
    written: list[Mark] = []
    output: list[str] = []
    space = ""
    unbroken = 0  # How many marks have stayed open since the last content.

    def write(content: str) -> None:
        nonlocal space, unbroken
        kept = 0
        while kept < min(len(written), len(wanted)) and written[kept] == wanted[kept]:
            kept += 1
        kept = min(kept, unbroken) if space else kept
        if BREAK in space:  # No form has a line break inside a code span.
            kept = 0 if closes_at_breaks else kept - (CODE in written[:kept])
        output.extend(map(closer_of, reversed(written[kept:])))
        output.append(space)
        for mark in wanted[kept:]:
            output.append(opener_of(mark, targets))
        output.append(content)
        written[:], space, unbroken = wanted, "", len(wanted)

    for index, token in enumerate(_split_at_marks(line)):
        if index % 2 == 0:
            for number, text in enumerate(_split_at_breaks(token)):
                content = "" if number % 2 else text.strip()
                lead = text[: text.index(content)] if content else text
                space += lead
                if content:
                    write(content)
                    space = text[len(lead) + len(content) :]
        elif token == ATOM:
            write(ATOM)
            targets.append(next(pending))
        elif token == LINK:
            link = next(pending)
            assert isinstance(link, Link)
            wanted.append(link)
        elif token in OPENERS:
            wanted.append(token)
        else:
            wanted.pop()
            unbroken = min(unbroken, len(wanted))
    output.extend(map(closer_of, reversed(written)))
    return "".join(output)


def filled_in(line: str, character: str, values: Iterable[str]) -> str:
    """Put the values, in their order, in place of each of the line's markup `character`."""
    first, *others = line.split(character)
    return first + "".join(map(add, values, others))


def opener_of(mark: Mark, targets: list[Target]) -> str:
    """Return the character that opens a mark. A link is added to the targets."""
    if isinstance(mark, str):
        return mark
    targets.append(mark)
    return LINK


def closer_of(mark: Mark) -> str:
    return CLOSER[mark if isinstance(mark, str) else LINK]
