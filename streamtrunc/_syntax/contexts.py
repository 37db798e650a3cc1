"""Which start tags are plain in which place: they open their element, and do nothing else.

Whether a tag closes or implies something depends on a few facts about what is open. A context is
one combination of them. Every open element has one, and a plain tag leads from it to the next, so
the tag loop follows the standard's rules by one look-up. Any other tag goes to the rules.
"""

from __future__ import annotations

from functools import cache

from .elements import (
    CLOSES_P,
    FOREIGN,
    HEAD_CONTENT,
    HEADINGS,
    HTML_FLAGS,
    HTML_INSIDE,
    ITEM_SCOPE,
    LEAVES_FOREIGN,
    MATH,
    OUTSIDE_TABLE,
    OWN_RULES,
    SCOPE,
    SVG_FLAGS,
    TABLE_SECTIONS,
    html_flags,
)

# What each start tag closes, if that is open within reach.
_CLOSES = {
    **{name: {"p"} for name, flags in HTML_FLAGS.items() if flags & CLOSES_P},
    **{name: {name} for name in ("a", "nobr", "button", "select")},
    **{name: {"p", "dd", "dt"} for name in ("dd", "dt")},
    "li": {"p", "li"},
    "input": {"select"},
    "hr": {"p", "select"},
}
_CLOSABLE = frozenset().union(*_CLOSES.values())
# These are plain only directly inside one of their usual parents.
_PARENTS = {
    **{name: {"table"} for name in (*TABLE_SECTIONS, "caption")},
    "tr": set(TABLE_SECTIONS),
    "td": {"tr"},
    "th": {"tr"},
    "option": {"select", "optgroup"},
}
# For each element whose end tag is often left out: the start tags that then end it.
_CELL_ENDERS = frozenset(("td", "th", "tr"))
ENDED_BY = {
    "p": _CELL_ENDERS.union(name for name, flags in HTML_FLAGS.items() if flags & CLOSES_P),
    **{name: frozenset((name,)) for name in ("li", "tr", "option")},
    **dict.fromkeys(("dd", "dt"), frozenset(("dd", "dt"))),
    **dict.fromkeys(("td", "th"), _CELL_ENDERS),
}
_PARENTS_THAT_MATTER = HEADINGS.union(*_PARENTS.values())
_NEVER_PLAIN = frozenset(
    "html head body frameset frame table form math image plaintext col colgroup optgroup rb rp rt "
    "rtc".split()
)
# A document can invent any number of names, so each context remembers only some.
_MOST_REMEMBERED = 160
_LONGEST_REMEMBERED = 40


class Context:
    """The facts about the open elements that decide which tags are plain.

    `closable` names the open elements that a start tag could close. `parent` is the innermost
    element's name if that matters, "" if it does not, and None if no tag is plain in it.
    """

    __slots__ = ("_closable", "_parent", "in_foreign", "is_in_text", "known", "takes_phrases")

    def __init__(self, closable: frozenset[str], parent: str | None, in_foreign: bool) -> None:
        self._closable = closable
        self._parent = parent
        self.in_foreign = in_foreign  # True at any depth below `svg` or `math`.
        self.is_in_text = "p" in closable or "heading" in closable
        self.takes_phrases = parent not in (None, "head", "svg") and "a" not in closable
        # The answers of `look_up` so far.
        self.known: dict[str, tuple[str, int, Context] | None] = {}

    def __deepcopy__(self, memo: object) -> Context:
        return self

    def look_up(self, written: str) -> tuple[str, int, Context] | None:
        """Return the name, flags and context of a plain tag's element, or None for another tag."""
        name, entry = written.lower(), None
        flags = self._plain_flags(name) if written.isascii() and "\0" not in name else None
        if flags is not None:
            entry = name, flags, self.inside(name, flags)
        if len(self.known) < _MOST_REMEMBERED and len(name) < _LONGEST_REMEMBERED:
            self.known[written] = entry
        return entry

    def inside(self, name: str, flags: int) -> Context:
        """The context of an element that opens here."""
        closable = frozenset() if flags & SCOPE else self._closable
        if flags & ITEM_SCOPE:
            closable -= {"li", "dd", "dt"}
        if flags & FOREIGN:
            return _context(closable, None if flags & (MATH | HTML_INSIDE) else "svg", True)
        if flags & OWN_RULES:
            return _context(closable, name if name == "head" else None, self.in_foreign)
        if name == "button":
            closable -= {"p"}
        if name in _CLOSABLE:
            closable |= {name}
        elif name in HEADINGS:
            closable |= {"heading"}
        name_matters = name in _PARENTS_THAT_MATTER and not flags & OUTSIDE_TABLE
        return _context(closable, name if name_matters else "", self.in_foreign)

    def _plain_flags(self, name: str) -> int | None:
        parent = self._parent
        if parent == "head":
            return HTML_FLAGS[name] if name in HEAD_CONTENT else None
        if parent is None or name in _NEVER_PLAIN:
            return None
        if parent == "svg" or name == "svg":
            leaves = name in LEAVES_FOREIGN or name == "font"
            return None if leaves else FOREIGN | SVG_FLAGS.get(name, 0)
        if (
            not self._closable.isdisjoint(_CLOSES.get(name, ()))
            or parent not in _PARENTS.get(name, (parent,))
            or (name in HEADINGS and parent in HEADINGS)
        ):
            return None
        return html_flags(name, self.is_in_text)


_context = cache(Context)
OUTSIDE = _context(frozenset(), None, False)
BODY = _context(frozenset(), "", False)
