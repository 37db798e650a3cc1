"""What the chat services have in common."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

from ...._base.patterns import lazy_pattern
from ...._base.urls import scheme_of
from ...._text.characters import IGNORABLE
from ...._text.display import squeeze
from ...draft.settings import Row, Table
from ..form import Block
from ..layout import LayoutForm
from ..line import ATOM, BREAK, CLOSER, CODE, LINK, SUB, SUP, Image, Link, Target, tidied
from ..places import Box, Place

ZERO_WIDTH_SPACE = "\u200b"
_WITHOUT_SCRIPTS = dict.fromkeys(map(ord, (SUB, SUP, CLOSER[SUB], CLOSER[SUP])))
_MARKS = "".join(opener + closer for opener, closer in CLOSER.items() if opener != LINK)
_WITHOUT_MARKS = dict.fromkeys(map(ord, _MARKS))
_links_with_marks = lazy_pattern(f"{LINK}[^{CLOSER[LINK]}{_MARKS}]*+[^{CLOSER[LINK]}]++").sub
_raised_numbers = lazy_pattern(rf"[{SUB}{SUP}](?:(?<=\d.)|(?<=\d[.,].))(?={LINK}?[-+−]?\d)").sub
_code_with_backtick = lazy_pattern(f"{CODE}([^`{CLOSER[CODE]}]*+`[^{CLOSER[CODE]}]*+).").sub
_HOST = r"(?:[a-zA-Z0-9][-a-zA-Z0-9]{0,62}+\.){1,9}[a-zA-Z]{2,63}+(?::[0-9]{1,4})?"
_split_at_urls = lazy_pattern(
    rf"(?<![^\s('\"<\[“‘«])(https?://{_HOST}(?:[/?#][-\w./@~#?=&%+:]*[a-zA-Z0-9/]|/)?)", re.ASCII
).split
_links_and_atoms = lazy_pattern(f"{LINK}[^{CLOSER[LINK]}]*+|{ATOM}").sub
_split_at_markup = re.compile(f"([\x01-\x08\x0e-{ATOM}])").split
# Telegram refuses a message of nothing but blank Braille cells or object replacement signs.
_shows_something = re.compile(rf"[^\s\0-\x1f\u2800\ufffc{IGNORABLE}]").search


class Service(NamedTuple):
    limit: int
    delimiters: Mapping[str, tuple[str, str]]  # By a mark's opener.
    link: Callable[[str], tuple[str, str]]  # From a URL, what goes before and after the text.
    escape: Callable[[str], str]
    escape_code: Callable[[str], str]
    code_block: Callable[[str, str], str]  # From the escaped code and its language.
    bullet: str
    quotation: tuple[str, str, str]  # What opens it, starts each of its lines, and closes it.
    link_schemes: tuple[str, ...]
    marks_in_links: bool = True
    # The size of a message, given the most that is allowed. With None, it is its code points.
    measure: Callable[[str, int], int] | None = None


class ChatForm(LayoutForm):
    service: ClassVar[Service]

    def writable(self, line: str, targets: list[Target]) -> str:
        """Return the line with only the marks and links that the service will apply."""
        return line

    def escaped(self, text: str, marks: list[str], following: str) -> str:
        """Escape text that lies in `marks`, and before the markup character `following`.

        A service makes a link of a bare URL, and reads no markup in it, as in code.
        """
        service = self.service
        if "://" not in text:
            return service.escape(text)
        parts = _split_at_urls(text)
        parts[::2] = map(service.escape, parts[::2])
        parts[1::2] = map(service.escape_code, parts[1::2])
        return "".join(parts)

    def accepts(self, link: Link) -> bool:
        """A link needs an absolute address."""
        is_absolute = re.match(r"(?i)mailto:|\w+://[^/\s]", link.url) is not None
        return is_absolute and scheme_of(link.url) in self.service.link_schemes

    def target_markup(self, target: Target) -> str:
        if isinstance(target, Image):
            return self.service.escape(target.alt)
        assert isinstance(target, Link)
        return "".join(self.service.link(target.url))

    def body(self, block: Block) -> str | dict[int, str]:
        if not block.line:
            return super().body(block)
        line, targets = self.written_line(block)
        return line and self.block_text(block.place, line, targets)

    def written_line(self, block: Block) -> tuple[str, list[Target]]:
        line, targets = block.line, block.targets[:]
        if ATOM in line:
            line = _with_named_links(line, targets)
        return line if _shows_something(line) else "", targets

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        service = self.service
        if place.kind == "pre":
            return service.code_block(service.escape_code(line), place.language or "")
        if place.block:
            line = " ".join(filter(None, line.split(BREAK)))
        line = self.writable(self._without_unwritable_marks(line, targets), targets)
        tokens, pending = _split_at_markup(line), iter(targets)
        if len(tokens) == 1:
            return self.escaped(line, [], "")
        tokens.append("")
        marks: list[str] = []
        closers: list[str] = []
        for index in range(1, len(tokens), 2):
            text, token = tokens[index - 1], tokens[index]
            if text:
                is_code = CODE in marks
                text = service.escape_code(text) if is_code else self.escaped(text, marks, token)
                tokens[index - 1] = text
            if not token:
                break
            if token == BREAK:
                tokens[index] = "\n"
            elif token in CLOSER:
                if token == LINK:
                    link = next(pending)
                    assert isinstance(link, Link)
                    tokens[index], closer = service.link(link.url)
                else:
                    tokens[index], closer = service.delimiters[token]
                marks.append(token)
                closers.append(closer)
            else:
                marks.pop()
                tokens[index] = closers.pop()
        return "".join(tokens)

    def _without_unwritable_marks(self, line: str, targets: list[Target]) -> str:
        """Drop marks before the text is escaped, since the texts that they parted then touch.

        No service raises or lowers text, and a backtick would end code that is in backticks.
        """
        plainer = line
        if SUP in line or SUB in line:
            parted = _raised_numbers(lambda match: "^" if match[0] == SUP else "_", line)
            plainer = parted.translate(_WITHOUT_SCRIPTS)
        if "`" in line and self.service.delimiters[CODE][0] == "`":
            plainer = _code_with_backtick(r"\1", plainer)
        if not self.service.marks_in_links:
            plainer = _links_with_marks(lambda link: link[0].translate(_WITHOUT_MARKS), plainer)
        return line if plainer == line else tidied(plainer, targets)

    def row_text(self, table: Table, row: Row, cells: dict[int, str], is_first: bool) -> str:
        return " | ".join(cells.get(column, "") for column in range(max(cells) + 1)).strip()

    def prefixes(self, box: Box, outer: tuple[Box, ...]) -> tuple[str, str]:
        item = box.setting.item
        if box.name == "blockquote":  # No service nests quotations.
            prefix = "" if _is_quoted(outer) else self.service.quotation[1]
            return prefix, prefix
        if not (item and item.node and item.step):
            return self.service.bullet, "  "
        # Discord's own lists have only numbers.
        return f"{item.number if self.service.bullet == '- ' else item.numeral}. ", "  "

    def written_boxes(self, boxes: tuple[Box, ...], kind: str) -> tuple[Box, ...]:
        # A quotation's prefix works only at the very start of a line, and code keeps its indents.
        quotations = [box for box in boxes if box.name == "blockquote"]
        if quotations or kind == "pre":
            others = [box for box in boxes if box.name != "blockquote" and kind != "pre"]
            return (*quotations[:1], *others)
        return boxes

    def crossing(self, last: tuple[Box, ...], boxes: tuple[Box, ...], separator: str) -> str:
        opening, _, closing = self.service.quotation
        return closing * _is_quoted(last) + separator + opening * _is_quoted(boxes)


def _with_named_links(line: str, targets: list[Target]) -> str:
    """Leave pictures out, but let the `alt` of one name a link that has nothing else."""
    alts = iter([each.alt for each in targets if isinstance(each, Image)])
    targets[:] = [each for each in targets if isinstance(each, Link)]

    def named(link: re.Match[str]) -> str:
        names = [next(alts) for _ in range(link[0].count(ATOM))]
        name = "" if link[0] == ATOM or _shows_something(link[0]) else "".join(names[:1])
        return link[0].replace(ATOM, name, 1).replace(ATOM, "")

    return squeeze(tidied(_links_and_atoms(named, line), targets)).strip(f" {BREAK}")


def _is_quoted(boxes: tuple[Box, ...]) -> bool:
    return bool(boxes) and boxes[0].name == "blockquote"


def breaker(pattern: str) -> Callable[[str], str]:
    """Return what puts a zero-width space after each match, so that a service does not know it."""
    return partial(re.compile(pattern).sub, lambda match: match[0] + ZERO_WIDTH_SPACE)


def percent_encoder(pattern: str) -> Callable[[str], str]:
    def encoded(match: re.Match[str]) -> str:
        return "".join(map("%{:02X}".format, match[0].encode()))

    return partial(re.compile(pattern).sub, encoded)
