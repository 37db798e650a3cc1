"""Patterns for plain markup, which needs no rule and no repair, made from the table of elements.

They are built for a listener's wishes. It watches an attribute as a pair of its name and a pattern
that the value must contain to matter, in any case; with "" every value does.
"""

from __future__ import annotations

import re
from functools import lru_cache

from .elements import PHRASING
from .grammar import ATTRIBUTES, COMMENT_END, SPACE, TAG_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    Watched: TypeAlias = frozenset[tuple[str, str]]

# So that a match which comes to nothing has not read far.
_MOST_ELEMENTS = 64
PHRASE_DEPTH = 2
_WHOLE_COMMENT = rf"!--(?!-?>)[^-]*+(?>(?!{COMMENT_END})-[^-]*+)*+{COMMENT_END}"

# No tag of a phrase has a `>` in a value.
split_phrase = re.compile("<[^>]*+>").split
# Groups: text, and the `/`, name and attributes of any tag after it.
phrase_tokens = re.compile(r"([^<]*+)(?:<(/?)([a-z]++)([^>]*+)>)?").finditer


def _unwatched(watched: Watched, value: str) -> str:
    """Attributes in their usual form, as far as the first that may be a watched one."""
    needles: dict[str, list[str]] = {}
    for name, needle in sorted(watched):
        needles.setdefault(re.escape(name), []).append(needle)
    forms = [f' (?!(?:{"|".join(needles)})=)[-a-z]++="' if needles else ' [-a-z]++="']
    # A reference could spell any needle.
    forms += [
        f' {name}="(?![^"]*?(?i:&|{"|".join(each)}))' for name, each in needles.items() if all(each)
    ]
    return f'(?>(?:{"|".join(forms)}){value}*+")*+'


def _phrase(watched: Watched, wanted: frozenset[str], group: int) -> str:
    """Text and whole inline elements. It has two groups of its own, from the number `group` on."""
    names = sorted(PHRASING - wanted)
    inner_names = "|".join(name for name in names if name != "a") or "(?!)"
    # A group inside a possessive repeat is a SystemError in Python 3.11.7.
    inner = rf"(?>(?:<({inner_names})>[^<]*+</\{group + 1}>[^<]*+){{0,{_MOST_ELEMENTS}}})"
    attributes = _unwatched(watched, '[^">]')
    element = rf"<({'|'.join(names) or '(?!)'}){attributes}>[^<]*+{inner}</\{group}>"
    return rf"[^<]*+(?>(?:{element}[^<]*+){{0,{_MOST_ELEMENTS}}})"


@lru_cache(maxsize=64)
def token_pattern(watched: Watched, wanted: frozenset[str] | None = None) -> re.Pattern[str]:
    """Text, and then a tag or comment if there is one. With `wanted`, the text is a phrase.

    Groups: the text (and a phrase's two); a start tag's name; its attributes; "" if one of them
    may be watched; the element's content, where that is text and its end tag follows; an end
    tag's name.
    """
    text, name = ("[^<]*+", 2) if wanted is None else (_phrase(watched, wanted, 2), 4)
    attributes = f"{ATTRIBUTES}(?:(?!>)())?"
    if watched:
        attributes = _unwatched(watched, '[^"]') + f"(?:(?=>)| ?/(?=>)|(){ATTRIBUTES})"
    start_tag = rf"({TAG_NAME})({attributes})>(?:([^<]*+)</\{name}>|)"
    return re.compile(rf"({text})(?:<(?:{start_tag}|/({TAG_NAME})>|{_WHOLE_COMMENT})|)")


@lru_cache(maxsize=64)
def element_pattern(
    names: frozenset[str], watched: Watched, wanted: frozenset[str]
) -> re.Pattern[str]:
    """A whole element that holds a phrase, after any white space. The phrase is group 3."""
    start_tag = f"<({'|'.join(sorted(names - wanted)) or '(?!)'})" + _unwatched(watched, '[^"]')
    return re.compile(rf"{SPACE}*+({start_tag}>({_phrase(watched, wanted, 4)})</\2>)")
