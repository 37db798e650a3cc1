"""Passes over the tokens of a page that cannot change its preview."""

from __future__ import annotations

import re
from functools import cache

from .._engine.stack import NEAREST_HTML
from .._engine.structure import Structure
from .._input.document import Document
from .._select.matcher import compile_selectors
from .._skim.watchlist import Watchlist
from .._syntax.elements import LEAVES_FOREIGN
from .._syntax.grammar import ATTRIBUTES, DATA, SPACE, TEXT_KINDS, WHOLE_COMMENT, WHOLE_RAW_CONTENT
from .._syntax.references import unescape
from .collector import Collector

# In a head these open nothing, so the stack need not see them.
_DULL_REL = "(?:stylesheet|pre[a-z]++|dns-prefetch|alternate)"
_DULL = (
    WHOLE_COMMENT,
    r"""link(?> (?!rel=)[-a-z]++=(?:"[^"]*+"|'[^']*+'))*+"""
    rf""" rel=(?:"{_DULL_REL}"|'{_DULL_REL}'){ATTRIBUTES}>""",
    r"""script(?> [-a-z]++(?:="[^"+&]*+"|='[^'+&]*+'|(?=[ >])))*+>"""
    + WHOLE_RAW_CONTENT
    + "</script>",
    rf"style(?=[ >]){ATTRIBUTES}>{WHOLE_RAW_CONTENT}</style>",
)
_USUAL_META = r'meta (?:name|property)="([-a-zA-Z0-9_:.]++)" content="([^"\r\0]*+)"[ /]*+>'
_match_in_head = re.compile(
    rf"{SPACE}*+(?><(?:{'|'.join(_DULL)}){SPACE}*+)*+"
    rf"(?:<{_USUAL_META}|<(meta|link)(?= )({ATTRIBUTES})>|)"
).match

_STILL_WANTED = frozenset(("meta", "link", "base", "template", "svg", "math", *TEXT_KINDS))


class PreviewStructure(Structure):
    """Once the lead is found, nesting matters only inside svg, math and templates."""

    skips = True

    def __init__(self, collector: Collector, document: Document) -> None:
        super().__init__(collector, document)
        self._collector = collector
        self._max_tag = document.limits.max_tag

    def skip(self, data: str, index: int, base: int) -> int:
        collector = self._collector
        if not (collector.in_head or collector.past_lead) or len(data) > self._max_tag:
            return index
        if self.current.name == "head":
            return self._skip_in_head(data, index, base)
        return _skip_in_body(data, index) if self._is_flat() else index

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if name == "body" and "body" in self._innermost:
            self._collector.end_written_head()
        elif self._collector.past_lead and name not in _STILL_WANTED:
            if name in LEAVES_FOREIGN:
                self._leave_foreign(start)
            if self._is_flat():
                return DATA
        return Structure.start_tag(self, name, attributes, start, end)

    def end_tag(self, name: str, start: int, end: int) -> None:
        if name == "head" and "body" in self._innermost:
            self._collector.end_written_head()
        elif not self._collector.past_lead or name in TEXT_KINDS or not self._is_flat():
            Structure.end_tag(self, name, start, end)

    def _is_flat(self) -> bool:
        return (
            self._collector.past_lead
            and not self.current.fences[NEAREST_HTML]
            and "template" not in self._innermost
        )

    def _skip_in_head(self, data: str, index: int, base: int) -> int:
        collector = self._collector
        while (match := _match_in_head(data, index)) and match.lastindex:
            index = match.end()
            name, content, tag, attributes = match.groups()
            if tag:
                collector.add_tag(tag, attributes, base + match.start(4))
            else:
                if not content.isascii():
                    content = self._document.markup(content, base + match.start(2))
                collector.add_meta(name, unescape(content, True) if "&" in content else content)
        return match.end() if match else index


def _skip_in_body(data: str, index: int) -> int:
    match = _body_pattern().match(data, index)
    assert match is not None
    return match.start(1) - 1 if match.lastindex else match.end()


@cache
def _body_pattern() -> re.Pattern[str]:
    watched = compile_selectors(("meta, link, base, template, script",))
    watchlist = Watchlist.of(watched, [True])
    assert watchlist is not None
    return watchlist.skip
