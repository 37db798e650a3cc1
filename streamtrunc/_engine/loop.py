"""The tag loop, which reads nearly all of a real document.

One match takes some text and a tag. A plain element is pushed and popped right here, and the
listener is called only for what it wants. Other tags go to the rules, and the loop returns to the
scanner at anything else. It is one long function because a call costs as much as a tag does.
"""

from __future__ import annotations

from .._syntax.elements import (
    EMPTY,
    ENDED,
    ENDS_BY_RULE,
    FOREIGN,
    OWN_RULES,
    RAW,
    REPORTED,
    WATCHED,
)
from .._syntax.grammar import DATA, PHRASE, TEXT_KINDS, WHITESPACE, find_raw_end, is_self_closing
from .events import OPEN, Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .structure import Structure

_IRREGULAR_END = ENDS_BY_RULE | OWN_RULES | ENDED
_UNUSUAL_CONTENT = EMPTY | RAW | FOREIGN


def run(structure: Structure, data: str, index: int, base: int, deepest: int) -> int:
    """Read tokens from `data[index]`, and return where they end. `base` is `data[0]`'s position.

    The loop pushes no element below the level `deepest`, which leaves that limit to the rules.
    """
    listener, stack = structure.listener, structure.stack
    node = stack.current
    interest = None
    while True:
        if listener.interest is not interest or interest is None:
            if (interest := listener.interest) is None:
                break
            tags, wants_text, plain, phrased = interest.for_loop
        if phrased is not None and node.context.takes_phrases and node.level < deepest:
            match = phrased.match(data, index)
            text, inline, _, name, attributes, watched, content, closing = match.groups()  # type: ignore[union-attr]
        else:
            match = plain.match(data, index)
            text, name, attributes, watched, content, closing = match.groups()  # type: ignore[union-attr]
            inline = None

        if text:
            if node.flags & OWN_RULES and text.strip(WHITESPACE):
                break
            if name is closing and not data.startswith("<!--", index + len(text)):
                # The text may go on in the next chunk, so the scanner takes its last piece.
                if inline is None:
                    break
                text = text[: text.rindex(">") + 1]
                listener.text(text, base + index, PHRASE, node)
                index += len(text)
                break
            if wants_text:
                listener.text(text, base + index, DATA if inline is None else PHRASE, node)
                if listener.interest is not interest:
                    index += len(text)
                    continue
            index += len(text)

        if name is None:
            end = match.end()  # type: ignore[union-attr]
            if closing is None:  # A comment, or nothing that the pattern knows.
                if end == index or interest.comments:
                    break
            elif closing == node.name and not node.flags & _IRREGULAR_END:
                if node.flags & REPORTED:
                    node.closed_at = base + end
                    listener.close(node, base + index, base + end)
                node = node.parent
            else:
                stack.current = node
                structure.end_tag(structure.document.name(closing), base + index, base + end)
                if structure.is_past_body:
                    return end
                node = stack.current
            index = end
            continue

        try:
            entry = node.context.known[name]
        except KeyError:
            entry = node.context.look_up(name)
        inside = index + len(name) + len(attributes) + 2
        if entry is None or node.level >= deepest:
            stack.current = node
            if node.level == 0 and structure.open_fragment(name, base + index):
                node = stack.current
                continue
            name = structure.document.name(name)
            if name in TEXT_KINDS or name == "frameset":
                break
            structure.start_tag(name, attributes, base + index, base + inside)
            node, index = stack.current, inside
            continue

        name, flags, context = entry
        # Where the whole element is known at once, `content` is its text and `end` follows it.
        if flags & _UNUSUAL_CONTENT:
            if flags & EMPTY or (flags & FOREIGN and is_self_closing(attributes)):
                flags |= EMPTY
                content, end = "", inside
            elif content is not None:
                end = inside + len(content) + len(name) + 3
            elif flags & RAW:
                end = find_raw_end(name, data, inside)[0]
                if end < 0 or not data.startswith(f"</{name}>", end):
                    break
                content, end = data[inside:end], end + len(name) + 3
        elif content is not None:
            end = inside + len(content) + len(name) + 3
        if watched is not None:
            flags |= REPORTED | WATCHED
        elif tags is None or name in tags:
            flags |= REPORTED
        elif content is not None and not wants_text:
            index = end
            continue

        child = Node()
        child.name = name
        child.attributes = attributes
        child.start = base + index
        child.end = base + inside
        child.closed_at = OPEN
        child.flags = flags
        child.level = node.level + 1
        child.parent = node
        child.context = context
        if flags & REPORTED:
            listener.open(child)
        if content is None or (listener.interest is None and not flags & (EMPTY | RAW)):
            node, index = child, inside
            continue
        if content and (wants_text or listener.interest is not interest):
            listener.text(content, child.end, TEXT_KINDS[name] if flags & RAW else DATA, child)
        if flags & REPORTED:
            child.closed_at = base + end
            listener.close(child, child.end + len(content), base + end)
        index = end
    stack.current = node
    return index
