"""The selector engine: compiled once, and matched as each element opens.

Every compound of every selector is a step with a bit of its own. An element gets the bit if it fits
the compound and the bit of the step before is on its parent, an ancestor or a sibling, as the
combinator asks. So matching never walks the stack, and keeps a few integers for each open element.
"""

from __future__ import annotations

from functools import lru_cache

from .._syntax.grammar import WHITESPACE, ascii_lower
from .syntax import Compound, parse_selectors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._engine.events import Node
    from .._input.document import Document

# A frame is what an open element offers to its next child.
_OWN, _ANCESTORS, _LAST_CHILD, _CHILDREN, _CHILD_COUNT = range(5)
_RELATIVES = {"": _OWN, ">": _OWN, " ": _ANCESTORS, "+": _LAST_CHILD, "~": _CHILDREN}
_NO_FRAME = [0, 0, 0, 0, 0]
_SPACES = str.maketrans(WHITESPACE, " " * len(WHITESPACE))

_OPERATORS: dict[str, Callable[[str, str], bool]] = {
    "": lambda found, value: True,
    "=": str.__eq__,
    "~=": lambda found, value: value != "" and value in found.translate(_SPACES).split(" "),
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
    def __init__(self, compound: Compound, bit: int, after: int) -> None:
        self.tag = compound.tag
        self.bit = bit
        self.after = after
        self.relative = _RELATIVES[compound.combinator]
        self.positions = compound.positions
        self.root = compound.root
        self.nested: list[tuple[bool, int]] = []
        self.tests: list[tuple[str, Callable[[str, str], bool], str, bool]] = []
        self.needle = ""  # Text that a tag without references must contain to pass the tests.
        for name, operator, value, flag in compound.attributes:
            caseless = flag == "i" or (not flag and name in _CASELESS)
            value = ascii_lower(value) if caseless else value
            self.tests.append((name, _OPERATORS[operator], value, caseless))
            if not caseless and value.isascii() and value.isprintable():
                self.needle = max(self.needle, value, key=len)

    @property
    def needs_structure(self) -> bool:
        return bool(self.after or self.positions or self.root or self.nested)

    def fits_attributes(self, raw: str, document: Document) -> bool:
        if not raw or (self.needle not in raw and "&" not in raw):
            return False
        for name, compare, value, caseless in self.tests:
            found = document.attribute(raw, name)
            if found is None or not compare(ascii_lower(found) if caseless else found, value):
                return False
        return True


class Selectors:
    """Several selector lists, compiled together. `masks` has the bits that mean a match of each."""

    def __init__(self, texts: tuple[str, ...]) -> None:
        self._steps: list[Step] = []
        # For each list, the steps of each of its selectors.
        self.paths = [[self._add(each) for each in parse_selectors(text)] for text in texts]
        self.masks = [sum(path[-1].bit for path in paths) for paths in self.paths]
        self.for_any_tag = [step for step in self._steps if step.tag is None]
        self.by_tag = {
            tag: [step for step in self._steps if step.tag in (None, tag)]
            for tag in {step.tag for step in self._steps if step.tag}
        }
        self.needs_frames = any(step.after or step.positions for step in self._steps)
        self.counted_types = {
            step.tag for step in self._steps if any(of_type for of_type, _, _ in step.positions)
        }

    def _add(self, compounds: list[Compound]) -> list[Step]:
        path: list[Step] = []
        for compound in compounds:
            # Steps inside `:is` and `:not` come first, so their bits are known in time.
            nested = [
                (negated, sum(self._add(each)[-1].bit for each in selectors))
                for negated, selectors in compound.nested
            ]
            step = Step(compound, 1 << len(self._steps), path[-1].bit if path else 0)
            step.nested = nested
            self._steps.append(step)
            path.append(step)
        return path


compile_selectors = lru_cache(maxsize=256)(Selectors)


class Matcher:
    """The state of matching in one document. Give it every element, as it opens."""

    def __init__(self, selectors: Selectors, document: Document) -> None:
        self._selectors = selectors
        self._document = document
        self._frames = [list(_NO_FRAME)]
        self._type_counts: list[dict[str, int]] = [{}]

    def match(self, node: Node) -> int:
        selectors = self._selectors
        steps = selectors.by_tag.get(node.name, selectors.for_any_tag)
        if not selectors.needs_frames:
            return self._bits(steps, node, _NO_FRAME, 0) if steps else 0
        level = node.level
        parent = self._frames[level - 1]
        parent[_CHILD_COUNT] += 1
        of_type = self._count_type(node) if selectors.counted_types else 0
        bits = self._bits(steps, node, parent, of_type) if steps else 0
        parent[_LAST_CHILD] = bits
        parent[_CHILDREN] |= bits
        self._frames[level:] = ([bits, bits | parent[_ANCESTORS], 0, 0, 0],)
        return bits

    def _count_type(self, node: Node) -> int:
        counts = self._type_counts[node.level - 1]
        self._type_counts[node.level :] = ({},)
        counted = self._selectors.counted_types
        if None not in counted and node.name not in counted:
            return 0
        count = counts[node.name] = counts.get(node.name, 0) + 1
        return count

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
