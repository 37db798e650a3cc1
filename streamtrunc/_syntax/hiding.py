"""The attributes that can hide an element, and the reading of an inline style."""

import re

HIDING_ATTRIBUTES = frozenset(
    (("hidden", ""), ("popover", ""), ("style", "none|hidden"), ("class", "katex"))
)
# Comments, strings and the arguments of functions, in which a semicolon ends nothing.
_OPAQUE = r"""(?s)/\*.*?(?:\*/|\Z)|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?"""
_HIDING_VALUES = {"display": "none", "visibility": "hidden"}


def declarations(style: str) -> dict[str, str]:
    """The last declaration of a property wins, unless an earlier one is important."""
    winners: dict[str, str] = {}
    settled = set()
    for declaration in re.finditer("[^;]+", re.sub(_OPAQUE, " ", style.lower())):
        name, _, value = declaration[0].partition(":")
        value, important, _ = value.partition("!")
        name, value = name.strip(), value.strip()
        if value and (important or name not in settled):
            winners[name] = value
            settled |= {name} if important else set()
    return winners


def style_hides(style: str) -> bool:
    style = style.lower()
    if "none" not in style and "hidden" not in style:
        return False
    return not _HIDING_VALUES.items().isdisjoint(declarations(style).items())
