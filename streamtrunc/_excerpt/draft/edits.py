"""What idioms make of a page, so that a writer needs to know no class names.

An `Edit` changes the text of a piece. An `Override` changes what kind of element a node is.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from .items import Item

    Sign = tuple[str, Node]  # With the element that it belongs to.


class StandIn:
    """It is written once, in place of all that an element holds. Any form can write its `text`."""

    start = 0  # The position of its first piece. A part that starts later has had it already.
    offsets = (0, 0)  # They enclose the text that it stands for.
    reach: tuple[int, int] | None = None  # These also enclose the white space inside its element.

    def __init__(self, text: str) -> None:
        self.text = text


DECORATION = StandIn("")


class Formula(StandIn):
    def __init__(self, text: str, tex: str, is_displayed_apart: bool) -> None:
        super().__init__(text)
        self.tex = tex
        self.is_displayed_apart = is_displayed_apart


class Embed(StandIn):
    """A player, which becomes a link, or a picture. `attributes` are those of an `a` or `img`."""

    def __init__(self, name: str, attributes: str, label: str = "") -> None:
        super().__init__("")
        self.name = name
        self.attributes = attributes
        self.label = label


class Affixes:
    """Signs that a browser shows around the text between two offsets, such as quotation marks."""

    def __init__(self, node: Node, opening: str, start: int, closing: str, end: int) -> None:
        self.node = node
        self.opening = opening
        self.start = start
        self.closing = closing
        self.end = end


class Edit:
    """The one way in which an idiom changes text. All the pieces that it covers may share one."""

    __slots__ = ("affixes", "doubted", "is_note", "stand_in")

    def __init__(self, other: Edit | None) -> None:
        self.stand_in: StandIn | None = other.stand_in if other else None
        self.affixes: tuple[Affixes, ...] = other.affixes if other else ()  # Innermost first.
        self.doubted: Node | None = other.doubted if other else None  # Its text may yet come back.
        self.is_note: bool = other.is_note if other else False  # Text with no layout omits it.

    def signs_at(self, start: int, end: int) -> tuple[list[Sign], list[Sign]]:
        """Return the signs before and after the text between two offsets, in their order."""
        return (
            [(each.opening, each.node) for each in self.affixes[::-1] if each.start == start],
            [(each.closing, each.node) for each in self.affixes if each.end == end],
        )

    def signs_around(self, start: int, end: int) -> tuple[str, str]:
        """Return those signs as two strings, for a writer that has no marks between them."""
        opening, closing = self.signs_at(start, end)
        return "".join([sign for sign, _ in opening]), "".join([sign for sign, _ in closing])


class Override:
    """How an element is to be read, where that is not as its tag says."""

    def __init__(self) -> None:
        self.marks: tuple[str, ...] = ()  # It also acts as the elements of these names.
        self.unmarks: tuple[str, ...] = ()  # It undoes these, its own included.
        self.is_code_block = False
        self.language = ""
        # For an item from Word or Quill: the items around it, ending with itself.
        self.items: tuple[Item, ...] = ()
