"""Tells a table of data from one that only arranges blocks on the page."""

from __future__ import annotations

import re

from .._text.sentences import has_stop_after_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._engine.events import Node
    from .._input.document import Document

LONGEST_DATUM = 1000  # A cell with more text than this is a section of the page.
_LONGEST_LABEL = 80  # Longer text in a cell is prose, with or without a full stop.


class TableSigns:
    """What has been seen of one table so far."""

    def __init__(self, node: Node, document: Document) -> None:
        self.node = node
        self.width = 1
        self.has_header_cells = False
        self.holds_sections = False  # A cell has a heading, code, an equation or a long text.
        self.has_line_numbers = False
        self.has_labelled_cell = False  # In some row, a cell follows one that holds only a label.
        # Its role says so, or it holds another table.
        self.is_surely_layout = document.attribute(node.attributes, "role") in (
            "presentation",
            "none",
        )

    @property
    def is_layout(self) -> bool:
        """The answer for one who has seen all of it, or at least its first rows."""
        is_unlike_data = self.holds_sections or self.width == 1
        # The header of numbered code is the name of its file.
        heads_data = self.has_header_cells and not self.has_line_numbers
        return self.is_surely_layout or (is_unlike_data and not heads_data)

    @property
    def is_data_so_far(self) -> bool:
        """The answer for one who must judge a cell before the rest of the table has come."""
        return (self.has_header_cells or self.has_labelled_cell) and not self.is_surely_layout


def is_named_as_data(classes: str) -> bool:
    return re.search("docutils|data|infobox|(?<![-_])table", classes) is not None


def is_label(cell_text: str) -> bool:
    return len(cell_text) <= _LONGEST_LABEL and not has_stop_after_word(cell_text)
