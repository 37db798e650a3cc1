"""Finds the declared encoding: that of a `<meta>` in the head, or else of an opening `<?xml`."""

from __future__ import annotations

import re

from .._base.errors import Stop
from .._base.limits import Limits
from .._input.codecs import UNDECLARED
from .._input.document import ONLY_HTML, Document
from .._syntax.elements import HEAD_CONTENT
from .._syntax.grammar import DATA, SPACE, TEXT_KINDS, WHITESPACE
from .scanner import Tokens, scan_into

_CHARSET = rf"""(?i)charset{SPACE}*={SPACE}*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r ;]*))"""
_XML = r"""<\?xml(?>[^>]*?encoding)[\0- ]*=[\0- ]*(["'])([^\0- >"']*)\1[^>]*>"""
_XML_REACH = 1024


class DeclarationFinder(Tokens):
    def __init__(self, limits: Limits, dialect: int = ONLY_HTML) -> None:
        self.codec_name: str | None = None
        self._document = Document(limits)
        self._document.codec, self._document.dialect = UNDECLARED, dialect
        self._scan = scan_into(self, self._document)
        # A tracking image in `noscript` ends the head, but browsers that run scripts never see it.
        self._inert_depth = 0  # The number of open `noscript` and `template` elements.
        self._opening = ""

    def settles(self, view: str, last: bool) -> bool:
        """Scan more. True once there is a declaration, or the head has ended without one."""
        self._opening += view[: _XML_REACH - len(self._opening)]
        try:
            self._scan(view, last)
        except Stop:
            last = True
        if last and not self.codec_name and self._opening.startswith("<?xml"):
            xml = re.match(_XML, self._opening)
            self.codec_name = _codec_for(xml and xml[2])
        return last

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if self._document.closes_itself(name, attributes) and name != "meta":
            return DATA
        if name == "html":
            self._document.note_root(attributes)
        elif name == "meta":
            if "charset" in attributes.lower() or "&#" in attributes:
                self.codec_name = _declared(self._document.attributes(attributes))
            if self.codec_name:
                raise Stop
        elif name in ("noscript", "template"):
            self._inert_depth += 1
        elif not (self._inert_depth or name in HEAD_CONTENT or name == "head"):
            raise Stop
        return TEXT_KINDS.get(name, DATA)

    def xml_declaration(self) -> None:
        self._document.note_xml_declaration()

    def end_tag(self, name: str, start: int, end: int) -> None:
        if self._inert_depth and name in ("noscript", "template"):
            self._inert_depth -= 1

    def text(self, raw: str, start: int, kind: int) -> None:
        if kind == DATA and not self._inert_depth and raw.strip(WHITESPACE):
            raise Stop


def _charset_in(content_type: str) -> str | None:
    match = re.search(_CHARSET, content_type)
    return match and (match[1] or match[2] or match[3])


def _declared(attributes: dict[str, str]) -> str | None:
    label = attributes.get("charset")
    if label is None and attributes.get("http-equiv", "").lower() == "content-type":
        label = _charset_in(attributes.get("content", ""))
    return _codec_for(label)


def _codec_for(label: str | None) -> str | None:
    if not label:
        return None
    from .._input.labels import codec_for_label

    name = codec_for_label(label)
    # We could read the declaration as ASCII, so the bytes are not UTF-16.
    return "utf-8" if name and name.startswith("utf-16") else name
