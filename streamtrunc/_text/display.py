"""What of a document a reader sees."""

from __future__ import annotations

import re

from .._syntax.elements import BLOCK, UNDISPLAYED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._engine.events import Node
    from .._input.document import Document

# Marks the edge of a block in collected text. It is white space, and real text has no use for it.
EDGE = "\f"
# Editors leave these in paragraphs that look empty.
ZERO_WIDTH = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


def is_undisplayed(node: Node, document: Document) -> bool:
    if node.flags & UNDISPLAYED:
        return True
    raw = node.attributes
    return "hidden" in raw.lower() and document.attribute(raw, "hidden") is not None


def is_visible(text: str) -> bool:
    text = text.lstrip()
    return bool(text) and (
        text[0] not in ZERO_WIDTH or bool(re.search(rf"[^\s{ZERO_WIDTH}]", text))
    )


def parts_words(node: Node) -> bool:
    return bool(node.flags & BLOCK) or node.name == "br"


def collapse(text: str) -> str:
    """Collapse HTML's white space, which does not include the no-break space."""
    for space in "\t\n\f\r":
        text = text.replace(space, " ")
    return " ".join(filter(None, text.replace("\0", "").split(" ")))
