"""Keeps the draft's setting up to date as lists, tables, headings and links open and close."""

from __future__ import annotations

from ..._syntax.elements import FOREIGN, HEADINGS
from ..draft.items import before_first_item, next_item
from ..needs import LISTS, PREFORMATTED, TABLE_SETTINGS, TERM_SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..needs import Needs
    from .pen import Pen
    from .tables import Tables


class SettingTracker:
    """Call `open` for an element with one of the `names`, and `close` when the `owner` ends."""

    __slots__ = ("_draft", "_needs", "_pen", "names", "tables")

    def __init__(self, pen: Pen, needs: Needs) -> None:
        self._pen = pen
        self._draft = pen.draft
        self._needs = needs
        self.names = needs.settings
        self.tables: Tables | None = None  # It is made at the first table.

    def open(self, node: Node) -> None:
        name, outer = node.name, self._draft.setting
        if node.flags & FOREIGN:
            return
        if name == "li":
            # An item owns no setting. It stays in force until the next one, or the list's end.
            if self._needs.bullets or (outer.item and outer.item.step):
                self._draft.setting = setting = outer.copy(outer.owner, outer.outer)
                setting.item = next_item(node, outer.item, self._draft.document)
            return
        self._draft.setting = setting = outer.copy(node, outer)
        if name in LISTS:
            setting.item = before_first_item(node, outer.item, self._draft.document)
        elif name == "a":
            setting.link = node
        elif name in TABLE_SETTINGS:
            self._tables().open(node, setting)
        elif name in ("sup", "sub"):
            setting.script = node
        elif name == "blockquote":
            setting.quotations += 1
        elif name not in TERM_SETTINGS:
            if name in HEADINGS:
                setting.heading = setting.heading or node
            elif name in PREFORMATTED:
                setting.pre, setting.keeps_lines = setting.pre or node, True
            if self.tables:
                self.tables.open_section(node)

    def close(self, node: Node, position: int) -> None:
        draft = self._draft
        if self.tables and node.name in TABLE_SETTINGS:
            is_empty = not (draft.pieces and draft.pieces[-1].start >= node.end)
            if (
                self._needs.layout
                and is_empty
                and node.name in ("td", "th")
                and not draft.setting.pre
            ):
                self._pen.add_blank(node)
            self.tables.close(node, position)
        assert draft.setting.outer is not None
        draft.setting = draft.setting.outer

    def _tables(self) -> Tables:
        if self.tables is None:
            from .tables import Tables

            self.tables = Tables(self._draft, self._needs.layout)
        return self.tables
