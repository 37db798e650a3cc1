"""The attributes that can hide an element."""

import re

HIDING_ATTRIBUTES = frozenset(
    (("hidden", ""), ("popover", ""), ("style", "none|hidden"), ("class", "katex"))
)
# Comments, strings and the arguments of functions, in which a semicolon ends nothing.
_OPAQUE = r"""(?s)/\*.*?(?:\*/|\Z)|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?"""
_HIDING_VALUES = {"display": "none", "visibility": "hidden"}


def style_hides(style: str) -> bool:
    """The last declaration of a property wins, unless an earlier one is important."""
    style = style.lower()
    if "none" not in style and "hidden" not in style:
        return False
    winners: dict[str, tuple[bool, bool]] = {}
    for declaration in re.finditer("[^;]+", re.sub(_OPAQUE, " ", style)):
        name, _, value = declaration[0].partition(":")
        value, important, _ = value.partition("!")
        name, value = name.strip(), value.strip()
        if name in _HIDING_VALUES and value and (important or not winners.get(name, (0,))[0]):
            winners[name] = bool(important), value == _HIDING_VALUES[name]
    return any(hides for _, hides in winners.values())
