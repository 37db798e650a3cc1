"""Tells the element that holds one whole formula, with all its copies."""

from __future__ import annotations

import re

from .._base.patterns import lazy_pattern
from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import local_name

_is_wrapper_class = lazy_pattern(
    r"(?<!\S)(?:katex(?:-display)?|MathJax(?:_(?:Display|Preview|MathML|SVG|[CP]?HTML)\w*)?|mwe-math-element)(?!\S)"
).search


def is_typeset(node: Node, document: Document) -> bool:
    if local_name(node.name) in ("math", "mjx-container"):
        return True
    classes = document.attribute(node.attributes, "class") if node.name in ("span", "div") else None
    return classes is not None and _is_wrapper_class(classes[:1024]) is not None


def is_named_as_formula(node: Node, document: Document) -> bool:
    """A `div` of such a class may prove to be a whole section."""
    classes = document.classes(node.attributes) if node.name in ("span", "div") else ()
    return "math" in classes or "katex" in classes


def is_textless_formula(node: Node) -> bool:
    """Return whether it is a script or a picture that has a formula's TeX."""
    if node.name == "script":
        return "math/tex" in node.attributes
    return node.name == "img" and re.search(r"\\|math|latex|equation", node.attributes) is not None
