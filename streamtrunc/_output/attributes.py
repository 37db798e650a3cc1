"""Changes some attributes of a tag, and leaves the others as they were written."""

from __future__ import annotations

from .._syntax.grammar import ATTRIBUTE, WHITESPACE, ascii_lower, named_attribute_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def set_usual_attribute(raw: str, name: str, value: str | None) -> str | None:
    """Add or replace one attribute quickly. Return None if that needs `edit_attributes`."""
    if value is None or raw[-1:] != '"' or not name.isascii():
        return None
    lower = raw.lower()
    if name.lower() not in lower:
        return f'{raw} {name}="{value}"'
    pattern = named_attribute_pattern(name) if lower.count(name) == 1 else None
    if pattern and (match := pattern.match(raw)) and match.lastindex == 1:
        return raw[: match.start(1)] + value + raw[match.end(1) :]
    return None


def edit_attributes(raw: str, changes: Mapping[str, str | None]) -> str:
    """`raw` lies between a tag's name and `>`. A change is an escaped value, or None to remove."""
    if len(changes) == 1 and (edited := set_usual_attribute(raw, *next(iter(changes.items())))):
        return edited
    pending = {ascii_lower(name): (name, value) for name, value in changes.items()}
    changed = set(pending)
    output = []
    copied = position = 0  # Untouched attributes are copied in one slice.
    for match in ATTRIBUTE.finditer(raw):
        gap_start, position = position, match.end()
        key = ascii_lower(match[1])
        if key not in changed:
            if match[5] == "":  # A last `name=` would take an added attribute for its value.
                output.append(raw[copied:position] + '""')
                copied = position
            continue
        output.append(raw[copied:gap_start])
        copied = position
        if (value := pending.pop(key, (key, None))[1]) is not None:
            output.append(f'{raw[gap_start : match.start()]}{match[1]}="{value}"')
        elif position < len(raw):
            output.append(_separator(raw, position))
    added = [f' {name}="{value}"' for name, value in pending.values() if value is not None]
    return "".join([*output, raw[copied:position], *added, raw[position:]])


def _separator(raw: str, position: int) -> str:
    """What keeps the neighbours of a removed attribute from running together."""
    following = ATTRIBUTE.search(raw, position)
    if following and following[1].startswith("="):
        return " /"
    return "" if raw[position] in WHITESPACE else " "
