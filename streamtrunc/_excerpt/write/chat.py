"""Chat messages. Each service is a table of its markup, with its escapes and its way to count."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import NamedTuple
from urllib.parse import quote

from ..._base.urls import scheme_of
from ..._syntax.references import escape_attribute, escape_text, unescape
from ..._text.budget import utf8_size, utf16_size
from ..draft.settings import Row, Table
from .emphasis import without_misread_emphasis
from .layout import LayoutWriter
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    DEL,
    EM,
    LINK,
    STRONG,
    SUB,
    SUP,
    UNDERLINE,
    USUAL_MARKS,
    Link,
    Target,
    tidied,
)
from .numerals import list_numeral
from .places import Box, Place, Style

_ZERO_WIDTH_SPACE = "\u200b"
_LINK_END = CLOSER[LINK]
_WITHOUT_SCRIPTS = dict.fromkeys(map(ord, (SUB, SUP, CLOSER[SUB], CLOSER[SUP])))
_raised_numbers = re.compile(rf"(?<=\d)[{SUB}{SUP}](?={LINK}?[-+−]?\d)").sub
_code_with_backtick = re.compile(f"{CODE}([^`{CLOSER[CODE]}]*+`[^{CLOSER[CODE]}]*+).").sub
_split_at_urls = re.compile(r"(?<![^\s(])(https?://[-\w./@~#?=&%+:]*[a-zA-Z0-9/])", re.ASCII).split
_split_at_markup = re.compile(f"([\x01-\x08\x0e-{ATOM}])").split


class Service(NamedTuple):
    style: Style
    limit: int
    measure: Callable[[str, int], int]  # The size of a message, given the most that is allowed.
    delimiters: Mapping[str, tuple[str, str]]  # By a mark's opener.
    link: Callable[[str], tuple[str, str]]  # From a URL, what goes before and after the text.
    escape: Callable[[str], str]
    escape_code: Callable[[str], str]
    code_block: Callable[[str, str], str]  # From the escaped code and its language.
    bullet: str
    quotation: tuple[str, str, str]  # What opens it, starts each of its lines, and closes it.
    link_schemes: tuple[str, ...]
    marks_in_links: bool = True
    has_flanking_rules: bool = False  # Its delimiters work only beside certain characters.


class ChatWriter(LayoutWriter):
    service: Service

    def link_of(self, attributes: str) -> Link | None:
        """A link needs an absolute address."""
        link = super().link_of(attributes)
        if link is None or scheme_of(link.url) not in self.service.link_schemes:
            return None
        return link if re.match(r"(?i)mailto:|\w+://[^/\s]", link.url) else None

    def target_markup(self, target: Target) -> str:
        assert isinstance(target, Link)
        return "".join(self.service.link(target.url))

    def leaves_room(self, markup: str) -> bool:
        size = self.options.size or self.service.limit
        return self.options.measure(markup) <= size - min(size // 8, 8)

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        service = self.service
        if place.kind == "pre":
            return service.code_block(service.escape_code(line), place.language or "")
        if place.block:
            line = " ".join(filter(None, line.split(BREAK)))
        line = self._without_unwritable_marks(line, targets)
        if service.has_flanking_rules:
            line = without_misread_emphasis(line, targets, "\n")
        tokens, pending = _split_at_markup(line), iter(targets)
        closers: list[str] = []
        is_code = is_linked = False
        for index, token in enumerate(tokens):
            if index % 2 == 0:
                tokens[index] = service.escape_code(token) if is_code else self._escaped(token)
            elif token == BREAK:
                tokens[index] = "\n"
            elif token == LINK:
                link = next(pending)
                assert isinstance(link, Link)
                tokens[index], closer = service.link(link.url)
                closers.append(closer)
                is_linked = True
            elif token in CLOSER:
                is_left_plain = is_linked and not service.marks_in_links
                tokens[index], closer = ("", "") if is_left_plain else service.delimiters[token]
                closers.append(closer)
                is_code = token == CODE
            else:
                tokens[index], is_code = closers.pop(), False
                is_linked = is_linked and token != _LINK_END
        hashes = "#" * int(place.kind[1]) + " " if place.kind in service.style.headings else ""
        return hashes + "".join(tokens)

    def _without_unwritable_marks(self, line: str, targets: list[Target]) -> str:
        """No service raises or lowers text, and a backtick would end code that is in backticks."""
        plainer = line
        if SUP in line or SUB in line:
            parted = _raised_numbers(lambda match: "^" if match[0] == SUP else "_", line)
            plainer = parted.translate(_WITHOUT_SCRIPTS)
        if "`" in line and self.service.delimiters[CODE][0] == "`":
            plainer = _code_with_backtick(r"\1", plainer)
        return line if plainer == line else tidied(plainer, targets)

    def _escaped(self, text: str) -> str:
        """A service makes a link of a bare URL, and reads no markup in it, as in code."""
        escapes = cycle((self.service.escape, self.service.escape_code))
        return "".join([next(escapes)(part) for part in _split_at_urls(text)])

    def write_rule(self, place: Place) -> None:
        """No service has a rule, and the blank line between the blocks stands for it."""

    def row_text(self, table: Table, row: Row, cells: dict[int, str], is_first: bool) -> str:
        return " | ".join(cells.get(column, "") for column in range(max(cells) + 1)).strip()

    def prefixes(self, box: Box, outer: tuple[Box, ...]) -> tuple[str, str]:
        item, is_quoted = box.setting.item, _is_quoted(outer)
        if box.name == "blockquote":  # No service nests quotations.
            prefix = "" if is_quoted else self.service.quotation[1]
            return prefix, prefix
        if not (item and item.node and item.step):
            return self.service.bullet, "  "
        # Discord's own lists have only numbers.
        numeral = str(item.number) if self.service.bullet == "- " else ""
        return f"{numeral or list_numeral(item, self.draft.document)}. ", "  "

    def write_lines(self, boxes: tuple[Box, ...], kind: str, text: str) -> None:
        # A quotation's prefix works only at the very start of a line, and code keeps its indents.
        quotations = tuple(box for box in boxes if box.name == "blockquote")[:1]
        others = () if kind == "pre" else tuple(box for box in boxes if box.name != "blockquote")
        super().write_lines(quotations + others, kind, text)

    def crossing(self, boxes: tuple[Box, ...], separator: str) -> str:
        opening, _, closing = self.service.quotation
        return closing * _is_quoted(self.boxes) + separator + opening * _is_quoted(boxes)

    def close_all(self) -> None:
        super().close_all()
        self.output.append(self.crossing((), ""))


def _is_quoted(boxes: tuple[Box, ...]) -> bool:
    return bool(boxes) and boxes[0].name == "blockquote"


def _broken(pattern: str, text: str) -> str:
    """Put a zero-width space after each match, so that the service does not know it."""
    return re.sub(pattern, lambda match: match[0] + _ZERO_WIDTH_SPACE, text)


def _percent_encoded(pattern: str, url: str) -> str:
    return re.sub(pattern, lambda match: quote(match[0], safe=""), url)


def _code_points(message: str, limit: int) -> int:
    return len(message)


# Telegram

_TELEGRAM_BYTES = 32_768
# These two are not documented. Users report that formatting beyond them is ignored.
_TELEGRAM_ENTITIES, _TELEGRAM_ENTITY_BYTES = 100, 9000
_ENTITY_BYTES = 24  # An allowance for each, beside its URL.


def _telegram_size(message: str, limit: int) -> int:
    """Telegram has four limits. Return the share of the fullest, in the units of the first."""
    entities = message.count("</")
    urls = utf8_size("".join(re.findall('href="([^"]*)', message)))
    return max(
        utf16_size(unescape(re.sub("<[^>]*>", "", message))),
        -(-limit * utf8_size(message) // _TELEGRAM_BYTES),
        -(-limit * entities // _TELEGRAM_ENTITIES),
        -(-limit * (urls + _ENTITY_BYTES * entities) // _TELEGRAM_ENTITY_BYTES),
    )


def _telegram_code_block(code: str, language: str) -> str:
    if language:
        return f'<pre><code class="language-{language}">{code}</code></pre>'
    return f"<pre>{code}</pre>"


class TelegramWriter(ChatWriter):
    style = Style(USUAL_MARKS | {"u": UNDERLINE}, headings=frozenset(), code_stands_alone=True)
    service = Service(
        style,
        limit=4096,
        measure=_telegram_size,
        delimiters={
            mark: (f"<{tag}>", f"</{tag}>")
            for mark, tag in {EM: "i", STRONG: "b", DEL: "s", UNDERLINE: "u", CODE: "code"}.items()
        },
        link=lambda url: (f'<a href="{escape_attribute(url)}">', "</a>"),
        # Telegram itself makes a mention of `@name` in any text but code.
        escape=lambda text: _broken(r"(?<!\w)@(?=\w|\Z)", escape_text(text)),
        escape_code=escape_text,
        code_block=_telegram_code_block,
        bullet="• ",
        quotation=("<blockquote>", "", "</blockquote>"),
        link_schemes=("http", "https"),
    )


# Discord

# A backslash does not stop a mention. A text that ends in half of one may be joined to the rest.
_DISCORD_MENTION = r"@(?=everyone|here|\Z)|<(?=[@#:/]|[at]:|id:|\Z)"
_DISCORD_SIGN = (
    r"[\\*~|`\[\]]|(?<![^\W_])_|_(?![^\W_])|(?<![^\s])(?<!..)[-#>+]|(?<=\A\d)\.(?= )"
    r"|(?<=\A\d\d)\.(?= )|(?<=\A\d{3})\.(?= )|(?<=\A\d{4})\.(?= )"
)


def _discord_code(code: str) -> str:
    return _broken(rf"{_DISCORD_MENTION}|`(?=`|\Z)", code)


class DiscordWriter(ChatWriter):
    style = Style(
        USUAL_MARKS | {"u": UNDERLINE}, frozenset(("h1", "h2", "h3")), closes_marks_at_breaks=True
    )
    service = Service(
        style,
        limit=2000,
        measure=_code_points,
        delimiters={
            mark: (sign, sign)
            for mark, sign in {EM: "*", STRONG: "**", DEL: "~~", UNDERLINE: "__", CODE: "`"}.items()
        },
        link=lambda url: ("[", f"]({_percent_encoded(_DISCORD_URL_SIGN, url)})"),
        escape=lambda text: _broken(_DISCORD_MENTION, re.sub(_DISCORD_SIGN, r"\\\g<0>", text)),
        escape_code=_discord_code,
        code_block=lambda code, language: f"```{language}\n{code}\n```",
        bullet="- ",
        quotation=("", "> ", ""),
        link_schemes=("http", "https"),
        has_flanking_rules=True,
    )


_DISCORD_URL_SIGN = r"[\s()<>\\`*|]|@(?=everyone|here)"

# Slack

# Slack has no escape for these. It pairs them only at a word's edge, and not across this space.
_SLACK_SIGN = r"`|(?<![^\W_])[*_~](?! )|(?<! )[*_~](?![^\W_])"


def _slack_text(text: str) -> str:
    space = _ZERO_WIDTH_SPACE
    return _broken(
        r"(?<!\w)[@#](?=\w|\Z)", re.sub(_SLACK_SIGN, rf"{space}\g<0>{space}", escape_text(text))
    )


class SlackWriter(ChatWriter):
    style = Style(USUAL_MARKS, frozenset(), code_stands_alone=True, closes_marks_at_breaks=True)
    service = Service(
        style,
        limit=4000,
        measure=_code_points,
        delimiters={
            mark: (sign, sign) for mark, sign in {EM: "_", STRONG: "*", DEL: "~", CODE: "`"}.items()
        },
        link=lambda url: (f"<{escape_text(_percent_encoded(_SLACK_URL_SIGN, url))}|", ">"),
        escape=_slack_text,
        escape_code=lambda code: _broken(r"`(?=`|\Z)", escape_text(code)),
        code_block=lambda code, language: f"```\n{code}\n```",
        bullet="• ",
        quotation=("", "> ", ""),
        link_schemes=("http", "https", "mailto"),
        marks_in_links=False,
        has_flanking_rules=True,
    )


_SLACK_URL_SIGN = r"[\s|<>`]"
