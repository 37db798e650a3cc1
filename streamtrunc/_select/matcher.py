"""The selector engine: compiled once, and matched as each element opens.

Every compound of every selector is a step with a bit of its own. An element gets the bit if it fits
the compound and the bit of the step before is on its parent, an ancestor or a sibling, as the
combinator asks. So matching never walks the stack, and keeps a few integers for each open element
that has a bit. Only elements that could get one need be reported, unless siblings are counted.
"""

from __future__ import annotations

import re
from functools import lru_cache

from .._base.patterns import lazy_pattern
from .._engine.events import OPEN, Interest
from .._engine.stack import ROOT
from .._syntax.grammar import WHITESPACE, ascii_lower
from .syntax import Compound, parse_selectors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._engine.events import Node
    from .._input.document import Document

# Each open element keeps a list for matching its next child. These index it: the bits of the
# element itself, of it and its ancestors, of its last child, of all its children, and their count.
_OWN, _ANCESTORS, _LAST_CHILD, _CHILDREN, _CHILD_COUNT = range(5)
_RELATIVES = {"": _OWN, ">": _OWN, " ": _ANCESTORS, "+": _LAST_CHILD, "~": _CHILDREN}
_NO_RELATIVES = [0, 0, 0, 0, 0]
_SPACES = str.maketrans(WHITESPACE, " " * len(WHITESPACE))
_is_word = lazy_pattern(f"[^{WHITESPACE}]+").fullmatch

_OPERATORS: dict[str, Callable[[str, str], object]] = {
    "": lambda found, value: True,
    "=": str.__eq__,
    "~=": lambda found, value: _is_word(value) and f" {value} " in f" {found} ".translate(_SPACES),
    "|=": lambda found, value: found == value or found.startswith(value + "-"),
    "^=": lambda found, value: value != "" and found.startswith(value),
    "$=": lambda found, value: value != "" and found.endswith(value),
    "*=": lambda found, value: value != "" and value in found,
}
# HTML compares the values of these without regard to case.
_CASELESS = frozenset(
    "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact "
    "declare defer dir direction disabled enctype face frame hreflang http-equiv lang language "
    "link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope "
    "scrolling selected shape target text type valign valuetype vlink".split()
)


class Step:
    """One compound of a selector. `after` is the bit of the step on its left, or 0."""

    def __init__(self, compound: Compound, bit: int, after: int) -> None:
        self.tag = compound.tag
        self.bit = bit
        self.after = after
        self.relative = _RELATIVES[compound.combinator]
        self.positions = compound.positions
        self.root = compound.root
        self.nested: list[tuple[bool, int]] = []
        self.alternatives: list[Step] = []  # The last steps of an `:is`, one of which must fit.
        self.watch: tuple[str, str] | None = None  # An attribute that a match has, and its needle.
        self.tests: list[tuple[str, Callable[[str, str], object], str, bool]] = []
        self.needle = ""  # Text that a tag without references must contain to pass the tests.
        for name, operator, value, flag in compound.attributes:
            caseless = flag == "i" or (not flag and name in _CASELESS)
            value = ascii_lower(value) if caseless else value
            self.tests.append((name, _OPERATORS[operator], value, caseless))
            needle = value if value.isascii() and value.isprintable() else ""
            if self.watch is None or len(needle) > len(self.watch[1]):
                # A sign such as the `#` of `[href^="#"]` is in many values, but starts few.
                is_anchored = operator == "^=" and needle in ("#", "/", ".", "?")
                self.watch = (name, "^" * is_anchored + re.escape(needle))
            if not caseless:
                self.needle = max(self.needle, needle, key=len)
        # For a test such as `[href]`: a tag whose attributes start like this is sure to pass.
        is_lone = [operator for _, operator, _, _ in compound.attributes] == [""]
        name = self.tests[0][0] if is_lone else ""
        self.sure_start = f' {name}="' if name.isascii() and name.isalpha() else None

    def interest(self) -> Interest:
        """Return an interest under which every element that fits is reported."""
        if self.watch and (self.watch[1] or not self.tag):
            return Interest(watched=[self.watch])
        if self.tag or self.root:
            return Interest([self.tag or "html"])
        return _joined(self.alternatives) if self.alternatives else Interest(None)

    def fits_attributes(self, raw: str, document: Document) -> bool:
        if self.sure_start and raw.startswith(self.sure_start):
            return True
        if not raw or (self.needle not in raw and "&" not in raw):
            return False
        for name, compare, value, caseless in self.tests:
            found = document.attribute(raw, name)
            if found is None or not compare(ascii_lower(found) if caseless else found, value):
                return False
        return True


def _joined(steps: list[Step]) -> Interest:
    tags: set[str] = set()
    watched: set[tuple[str, str]] = set()
    for interest in map(Step.interest, steps):
        if interest.tags is None:
            return interest
        tags |= interest.tags
        watched |= interest.watched
    return Interest(tags, watched)


class Selectors:
    """Several selector lists, compiled together. `masks` has the bits that mean a match of each."""

    def __init__(self, texts: tuple[str, ...]) -> None:
        self._steps: list[Step] = []
        self._leading: list[Step] = []  # The steps that are not the last of their selector.
        lists = [[self._add(each) for each in parse_selectors(text)] for text in texts]
        steps = self._steps
        self.masks = [sum(step.bit for step in last_steps) for last_steps in lists]
        self.for_any_tag = [step for step in steps if step.tag is None]
        self.by_tag = {
            tag: [step for step in steps if step.tag in (None, tag)]
            for tag in {step.tag for step in steps if step.tag}
        }
        self.counts_siblings = any(step.positions or step.relative > _ANCESTORS for step in steps)
        self.needs_relatives = self.counts_siblings or bool(self._leading)
        self.counted_types = {
            step.tag for step in steps if any(of_type for of_type, _, _ in step.positions)
        }
        # For these names, the name alone decides an element's bits.
        self.by_name_alone = {
            tag: sum(step.bit for step in each)
            for tag, each in self.by_tag.items()
            if not self.needs_relatives and not any(s.tests or s.nested or s.root for s in each)
        }
        wanted = [step for last_steps in lists for step in last_steps] + self._leading
        self.interest = Interest(None) if self.counts_siblings else _joined(wanted)
        # For each list: the names of its matches, if each match is known by its start tag alone.
        self.names = [
            None
            if self.needs_relatives or any(not s.tag or s.nested or s.root for s in last_steps)
            else frozenset(str(step.tag) for step in last_steps)
            for last_steps in lists
        ]
        # A matcher needs to see only elements with these names, or all if this is None.
        self.candidates: frozenset[str] | None = None
        if not (self.for_any_tag or self.counts_siblings):
            self.candidates = frozenset((*self.by_tag, "html", "head", "body"))
        tags = self.interest.tags
        self.sees_frame = tags is None or not tags.isdisjoint(("html", "head", "body"))

    def _add(self, compounds: list[Compound]) -> Step:
        """Returns the selector's last step."""
        path: list[Step] = []
        for compound in compounds:
            # Steps inside `:is` and `:not` come first, so their bits are known in time.
            nested = [(negated, list(map(self._add, each))) for negated, each in compound.nested]
            step = Step(compound, 1 << len(self._steps), path[-1].bit if path else 0)
            step.nested = [(negated, sum(s.bit for s in last)) for negated, last in nested]
            step.alternatives = next((last for negated, last in nested if not negated), [])
            self._steps.append(step)
            path.append(step)
        self._leading += path[:-1]
        return path[-1]


compile_selectors = lru_cache(maxsize=256)(Selectors)


class Matcher:
    """The state of matching in one document. Give it each reported element as it opens."""

    def __init__(self, selectors: Selectors, document: Document) -> None:
        self._selectors = selectors
        self._document = document
        if selectors.needs_relatives:
            # Each open element comes with its list of bits and its children's count by type.
            self._open: list[tuple[Node, list[int], dict[str, int]]] = [(ROOT, [0] * 5, {})]

    def match(self, node: Node) -> int:
        selectors = self._selectors
        if bits := selectors.by_name_alone.get(node.name, 0):
            return bits
        steps = selectors.by_tag.get(node.name, selectors.for_any_tag)
        if not selectors.needs_relatives:
            return self._bits(steps, node, _NO_RELATIVES, 0) if steps else 0
        if not (steps or selectors.counts_siblings or node.level <= 2):
            return 0
        outer, relatives, counts = self._open[-1]
        while outer.level >= node.level or outer.closed_at != OPEN:
            self._open.pop()
            outer, relatives, counts = self._open[-1]
        if outer is not node.parent:
            relatives = [0, relatives[_ANCESTORS], 0, 0, 0]
        relatives[_CHILD_COUNT] += 1
        of_type, counted = 0, selectors.counted_types
        if counted and (None in counted or node.name in counted):
            of_type = counts[node.name] = counts.get(node.name, 0) + 1
        bits = self._bits(steps, node, relatives, of_type)
        relatives[_LAST_CHILD] = bits
        relatives[_CHILDREN] |= bits
        if bits or selectors.counts_siblings:
            self._open.append((node, [bits, bits | relatives[_ANCESTORS], 0, 0, 0], {}))
        return bits

    def _bits(self, steps: list[Step], node: Node, parent: list[int], of_type: int) -> int:
        bits = 0
        for step in steps:
            if (
                (step.after and not parent[step.relative] & step.after)
                or (step.tests and not step.fits_attributes(node.attributes, self._document))
                or (step.root and node.level != 1)
                or (step.positions and not _in_position(step, parent[_CHILD_COUNT], of_type))
                or (step.nested and not _fits_nested(step, bits))
            ):
                continue
            bits |= step.bit
        return bits


def _fits_nested(step: Step, bits: int) -> bool:
    return all(bool(bits & mask) != negated for negated, mask in step.nested)


def _in_position(step: Step, of_all: int, of_type: int) -> bool:
    for by_type, stride, first in step.positions:
        distance = (of_type if by_type else of_all) - first
        if distance and (not stride or distance % stride or distance // stride < 0):
            return False
    return True
