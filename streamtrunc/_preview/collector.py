"""Gathers a page's metadata from its events, and knows when there is enough."""

from __future__ import annotations

import re

from .._article.lead import LEAD, LeadFinder
from .._base.errors import EncodingError, Stop
from .._engine.events import Interest, Listener, Node
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import FOREIGN
from .._syntax.grammar import ATTRIBUTES, NAME_END, PHRASE, RAWTEXT, RCDATA, WHITESPACE
from .._syntax.plain import replace_phrase_tags
from .._syntax.references import unescape
from .._text.display import single_spaced
from .fields import Findings
from .result import Preview

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .byline import BylineFinder

_HEAD_END = rf"(?ai)<(?:/head|body){NAME_END}"
_METADATA_ELEMENTS = frozenset("meta link base script title template html head body".split())
_RELATIONS = ("canonical", "icon", "apple-touch-icon", "image_src")
# A link's source is found by its relation or, where that is `alternate`, by its type.
_LINK_SOURCES = {
    **{relation: f"link:{relation}" for relation in _RELATIONS},
    **{f"application/{kind}": "link:feed" for kind in ("rss+xml", "atom+xml", "feed+json")},
    **dict.fromkeys(("application/json+oembed", "text/xml+oembed"), "link:oembed"),
}
_head_tags = re.compile(
    rf'<meta (?:name|property)="([-a-zA-Z0-9_:.]++)" content="([^"\r\0]*+)"[ /]*+>'
    rf"|<(meta|link)({ATTRIBUTES})>"
).finditer
# Few of a page's many scripts and links hold metadata, so they are picked by `type` and `rel`.
_METADATA = Interest(
    ("meta", "base", "title", "template"),
    (("type", r"\+json|\+xml|\+oembed"), ("rel", "|".join(_RELATIONS))),
    metas=True,
)
_TEXT = _METADATA | Interest(text=True)
_LEAD = _METADATA | LEAD
_LONGEST_SHOWN = 1 << 14  # The source of a headline or a lead is held only up to this length.
_NAMING_ATTRIBUTES = ("property", "name", "itemprop", "http-equiv")


class Collector(Listener):
    def __init__(self, url: str | None, need: tuple[str, ...], document: Document) -> None:
        self.findings = Findings(url)
        self.cut_short = False  # Whether `max_bytes` ended the input, perhaps inside a character.
        self.lead_finder: LeadFinder | None = None  # It is set while the lead is sought.
        self.in_head = True
        self._byline_finder: BylineFinder | None = None  # It is set while a byline is sought.
        self._faults: dict[str, EncodingError | None] = {}  # The first bad bytes of each source.
        self._missing = need
        self._document = document
        self._awaits_head_end = self._has_body = False
        self._template_level = 0
        self._gathering: Node | None = None  # The open title or JSON-LD script, if any.
        self._pieces: list[str] = []
        self._buffer = Buffer()
        self.interest = _METADATA

    def preview(self) -> Preview:
        self._take_lead()
        self._take_byline()
        preview = self.findings.preview()
        for field, source in preview.sources.items():
            if (fault := self._faults.get(source)) and "\ufffd" in str(getattr(preview, field)):
                raise fault
        return preview

    def fed(self, view: str) -> None:
        self._buffer.add(view)

    def scanned(self, position: int) -> None:
        self._buffer.forget(position - _LONGEST_SHOWN * self._has_body)

    def ignored(self, start: int, end: int) -> None:
        # Where a stray element ended the head early, the engine ignores the real `</head>` or
        # `<body>`. That tag still marks the end of the metadata.
        is_early = self.in_head and self._has_body
        if is_early and re.match(_HEAD_END, self._buffer.read(start, min(end, start + 7))):
            self._end_head()

    def open(self, node: Node) -> None:
        if self._template_level:
            return
        name = node.name
        if self._byline_finder is not None:
            self._byline_finder.open(node)
            if name == "h1":
                self._update_interest()
        if (finder := self.lead_finder) is not None:
            finder.open(node)
            if finder.is_settled:
                self._settle_lead()
        if name not in _METADATA_ELEMENTS or node.flags & FOREIGN:
            return
        if name in ("meta", "link", "base"):
            if name == "meta":
                self._read_meta(
                    node.attributes, node.attributes_start, node.parent.name == "noscript"
                )
            elif name == "link":
                self._read_link(node.attributes, node.attributes_start)
            elif self.findings.base is None:
                href = self._document.attribute(node.attributes, "href", node.attributes_start)
                self.findings.base = href
            self._stop_if_complete_in_body()
            return
        if name == "script":
            if "ld+json" in (self._document.attribute(node.attributes, "type") or "").lower():
                self._gathering = node
        elif name == "title":
            if not self.findings.title and not node.context.in_foreign:
                self._gathering = node
        elif name == "template":
            self._template_level = node.level
        elif name == "html":
            self.findings.others["html:lang"] = (
                self._document.attribute(node.attributes, "lang") or ""
            )
        elif name == "head":
            self._awaits_head_end = node.end > node.start
        elif name == "body":
            # A tracking image or a stray `div` ends a head early, with metadata still to come.
            if node.end > node.start or not self._awaits_head_end:
                self._end_head()
            self.lead_finder = LeadFinder(node, self._document, self._title, self._markup)
            self._has_body = True
            self._start_byline()
        self._update_interest()

    def close(self, node: Node, start: int, end: int) -> None:
        if self._template_level:
            if node.level > self._template_level:
                return
            self._template_level = 0
        if self._byline_finder is not None:
            self._byline_finder.close(node, start)
            self._update_byline_search(self._byline_finder)
        if (finder := self.lead_finder) is not None:
            finder.close(node, start)
            if finder.is_settled:
                self._settle_lead()
        if node is self._gathering:
            self._end_gathering(node)
        elif node.name == "head" and end > start:
            self._awaits_head_end = False
            self._end_head()

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self.cut_short:
            raw = raw[: self._document.codec.complete(raw)]
        if self._gathering is not None:
            self._document.check_held(self._gathering.end, start + len(raw))
            self._pieces.append(raw)
            return
        if self._template_level:
            return
        if self._byline_finder is not None:
            self._byline_finder.text(raw, start, kind)
        if self.lead_finder is not None:
            if self.in_head and self.lead_finder.is_displayed and _has_text(raw, kind):
                self._end_head()
            self.lead_finder.text(raw, start, kind)

    def metas(self, raw: str, start: int) -> None:
        add_meta = self.findings.add_meta
        for tag in _head_tags(raw):
            key, text, name, attributes = tag.groups()
            if key:  # Most tags have this plain form, and need no parsing of attributes.
                if not text.isascii():
                    text = self._document.markup(text, start + tag.start(2))
                add_meta(key.lower(), unescape(text, True) if "&" in text else text)
            elif name == "meta":
                self._read_meta(attributes, start + tag.start(4), False)
            else:
                self._read_link(attributes, start + tag.start(4))
            if not self.in_head:
                self._stop_if_complete_in_body()

    def _read_meta(self, raw: str, position: int, in_noscript: bool) -> None:
        findings = self.findings
        attributes = self._document.attributes(raw, position)
        if (content := attributes.get("content")) is None:
            return
        if attributes.get("http-equiv", "").lower() == "refresh":
            if in_noscript:
                findings.noscript_refresh = content
            else:
                findings.refresh = findings.refresh or content
        for key in _NAMING_ATTRIBUTES:
            # In the body, microdata describes comments and teasers as often as the page.
            names = attributes.get(key, "").strip().lower()
            if names and (self.in_head or key != "itemprop"):
                findings.add_meta(names, content)
                for name in names.split() if key in ("property", "itemprop") else ():
                    findings.add_meta(name, content)

    def _read_link(self, raw: str, position: int) -> None:
        attribute, others = self._document.attribute, self.findings.others
        for relation in (attribute(raw, "rel") or "").lower().split():
            if relation == "alternate":
                relation = (attribute(raw, "type") or "").partition(";")[0].strip().lower()
            if (source := _LINK_SOURCES.get(relation)) and not others.get(source):
                href = attribute(raw, "href", position) or ""
                others[source] = "" if href.startswith("data:") else href

    def _update_interest(self) -> None:
        if self.lead_finder is not None:
            self.interest = _LEAD
        else:
            self.interest = _METADATA if self._gathering is None else _TEXT
        if self._byline_finder is not None:
            self.interest |= self._byline_finder.interest

    def _title(self) -> str:
        return self.findings.meta.get("og:title") or self.findings.title or ""

    def _markup(self, start: int, end: int) -> str:
        is_held = end - start <= _LONGEST_SHOWN
        return self._document.markup(self._buffer.read(start, end)) if is_held else ""

    def _shown_headline(self, node: Node, end: int) -> str:
        inside = self._markup(node.end, end)
        return _shown(f"<h1>{inside}</h1>") if "<" in inside else ""

    def _end_gathering(self, node: Node) -> None:
        raw = "".join(self._pieces)
        self._gathering, self._pieces = None, []
        self._update_interest()
        if node.name == "title":
            self.findings.title = single_spaced(self._document.text(raw, RCDATA, node.end))
        else:
            script, fault = self._document.tentative_text(raw, RAWTEXT, node.end)
            self._faults["json-ld"] = self._faults.get("json-ld") or fault
            self.findings.linked_data.add(script)

    def _end_head(self) -> None:
        self.in_head = False
        self._stop_if_complete(from_best_source=False)

    def _stop_if_complete_in_body(self) -> None:
        if not self.in_head:
            self._stop_if_complete(from_best_source=True)

    def _stop_if_complete(self, from_best_source: bool) -> None:
        has = self.findings.has
        self._missing = tuple(
            f for f in self._missing if f != "url" and not has(f, from_best_source)
        )
        if not self._missing:
            raise Stop

    def _start_byline(self) -> None:
        fields = {"title", *{"author", "published"}.intersection(self._missing)}
        if wanted := {field for field in fields if not self.findings.has(field, False)}:
            from .byline import BylineFinder  # Most previews never need its patterns.

            language = self.findings.language()
            self._byline_finder = BylineFinder(
                wanted, self._document, self._title, language, self._shown_headline
            )

    def _update_byline_search(self, finder: BylineFinder) -> None:
        if self.findings.title:  # A `<title>` came late, so the `h1` is not needed.
            finder.wanted.discard("title")
        if not finder.wanted:
            self._take_byline()
        if len(finder.wanted) < 2:
            self._update_interest()

    def _take_byline(self) -> None:
        if (finder := self._byline_finder) is not None:
            self.findings.body = finder.found
            self._faults["h1"] = self._faults["body"] = finder.fault
            self._byline_finder = None

    def _settle_lead(self) -> None:
        self._take_lead()
        self._stop_if_complete_in_body()

    def _take_lead(self) -> None:
        if self.lead_finder is not None:
            self.findings.others["lead"] = self.lead_finder.lead(_shown)
            self.lead_finder = None
            self._update_interest()


def _has_text(raw: str, kind: int) -> bool:
    return bool((replace_phrase_tags("", raw) if kind == PHRASE else raw).strip(WHITESPACE))


def _shown(markup: str) -> str:
    from .._excerpt.api.shown import shown_text  # Few previews need it, and it is slow to import.

    return shown_text(markup)
