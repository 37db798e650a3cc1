"""The letters and Roman numerals of a list that has a `type`."""

from __future__ import annotations

from ..._input.document import Document
from ..draft.items import Item

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_HIGHEST_ROMAN = 3999


def list_numeral(item: Item, document: Document) -> str:
    """Return the item's number as a browser shows it, without the full stop."""
    number, numeral = item.number, ""
    kind = document.attribute(item.owner.attributes, "type") if item.owner.attributes else None
    if kind in ("a", "A"):
        while number > 0:
            number, letter = divmod(number - 1, 26)
            numeral = chr(ord("a") + letter) + numeral
    elif kind in ("i", "I") and 0 < number <= _HIGHEST_ROMAN:
        for letters, value in _ROMAN.items():
            count, number = divmod(number, value)
            numeral += letters * count
    return (numeral.upper() if kind in ("A", "I") else numeral) or str(item.number)
