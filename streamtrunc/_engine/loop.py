"""The tag loop, which reads nearly all of a real document.

One match takes some text and a tag. A plain element is pushed and popped right here, and the
listener is called only for what it wants. Other tags go to the rules, and the loop returns to the
scanner at anything else. It is one long function because a call costs as much as a tag does.
"""

from __future__ import annotations

from .._base.chains import LONG_CHAIN
from .._input.document import HTML
from .._syntax.contexts import ENDED_BY
from .._syntax.elements import (
    EMPTY,
    ENDED,
    ENDS_BY_RULE,
    FOREIGN,
    OWN_RULES,
    PARTS_WORDS,
    RAW,
    REPORTED,
    WATCHED,
)
from .._syntax.grammar import DATA, PHRASE, TEXT_KINDS, WHITESPACE, find_raw_end, is_self_closing
from .._syntax.plain import (
    COMMENT,
    END_TAG,
    INLINE,
    METAS,
    NAME,
    PHRASE_DEPTH,
    START_TAG,
    TEXT,
    WATCH,
    WHOLE_ELEMENT,
    token_pattern,
)
from .events import OPEN, ChainBreak, Node
from .scanner import Tokens
from .stack import Stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

_IRREGULAR_END: Final = ENDS_BY_RULE | OWN_RULES | ENDED | RAW
_UNUSUAL_CONTENT: Final = EMPTY | RAW | FOREIGN


def _plain_parent(node: Node, written: str) -> Node | None:
    """If a start tag only closes open elements, as `<li>` does, return the parent that it gets."""
    while written in ENDED_BY.get(node.name, ()) and not node.flags & (_IRREGULAR_END | FOREIGN):
        node = node.parent
        known = node.context.known
        if known[written] if written in known else node.context.look_up(written):
            return node
    return None


def run(rules: Tokens, stack: Stack, data: str, index: int, base: int) -> int:
    """Read tokens from `data[index]`, and return where they end. `data` starts at `base`."""
    listener, node, document = stack.listener, stack.current, stack.document
    # From this level on, the rules take every start tag, so that they alone enforce the limit.
    deepest = document.limits.max_depth + 2 - PHRASE_DEPTH
    # The inner loop is left, with `index` set, whenever the pattern may have to change.
    while (interest := (listener := listener.successor or listener).interest) is not None:
        tags, wants_text, wants_spaces = interest.reported, interest.text, interest.spaces
        watches = bool(interest.watched)
        follows_space: bool | None = False  # Whether the listener has no use for white space here.
        lacks_phrases = interest.phrases and not (
            node.context.takes_phrases and node.level < deepest
        )
        if node.name == "head" and node.flags & OWN_RULES and node.level < deepest:
            pattern = interest.head_pattern or interest.compile_head_pattern()
        elif lacks_phrases or node.flags & OWN_RULES:
            pattern = token_pattern(interest.watched, None, bool(node.flags & OWN_RULES))
        else:
            pattern = interest.pattern or interest.compile_pattern()
        for match in pattern.finditer(data, index):
            kind = match.lastindex or TEXT
            if (
                wants_text
                and (text := match[TEXT])
                and not (
                    follows_space
                    and (text == "\n" or (text.isspace() and not text.strip(WHITESPACE)))
                )
            ):
                follows_space = False
                index = match.start()
                is_phrase = match[INLINE] is not None
                if is_phrase and not (node.context.takes_phrases and node.level < deepest):
                    break
                if kind == TEXT:  # The text may go on in the next chunk: the scanner takes its end.
                    text = text[: text.rindex(">") + 1] if is_phrase else ""
                    if text:
                        listener.text(text, base + index, PHRASE, node)
                    stack.current = node
                    return index + len(text)
                listener.text(text, base + index, PHRASE if is_phrase else DATA, node)
                if listener.interest is not interest:
                    index += len(text)
                    break

            if kind == END_TAG:
                if match[END_TAG] == node.name and not node.flags & _IRREGULAR_END:
                    child, node = node, node.parent
                    if not child.flags & REPORTED:
                        if not wants_spaces:
                            continue
                        if not follows_space and child.flags & PARTS_WORDS:
                            follows_space = True
                            listener.space()
                        if not (lacks_phrases and node.context.takes_phrases):
                            continue
                        index = match.end()
                        break
                    index = match.end()
                    child.closed_at = end = base + index
                    follows_space = listener.close(child, end - len(child.name) - 3, end)
                    if listener.interest is interest and not (
                        lacks_phrases and node.context.takes_phrases
                    ):
                        continue
                    break
                stack.current, index = node, match.end()
                name = document.name(match[END_TAG])
                rules.end_tag(name, base + match.end(TEXT), base + index)
                if rules.is_past_body:
                    return index
                node = stack.current
                break
            if kind == TEXT:
                stack.current, index = node, match.start()
                return max(data.rfind(">", index, match.end()) + 1, index)
            if kind >= COMMENT:
                if kind == METAS:
                    listener.metas(match[METAS], base + match.end(TEXT))
                    index = match.end()
                    if listener.interest is interest:
                        continue
                    break
                if not interest.comments:
                    continue
                start, index = match.end(TEXT), match.end()
                if listener.wants_comment(base + index):
                    stack.current = node
                    return start
                listener.comment(None, base + start, base + index, node)
                break

            try:
                entry = node.context.known[match[NAME]]
            except KeyError:
                entry = node.context.look_up(match[NAME])
            if entry is None or node.level >= deepest:
                stack.current, index = node, match.end(TEXT)
                if node.level < deepest and (parent := _plain_parent(node, match[NAME])):
                    stack.close_inside(parent, base + index)
                    node = parent
                    break
                name = document.name(match[NAME])
                if name in TEXT_KINDS or name in ("frameset", "html"):
                    return index
                start, index = base + index, match.end(START_TAG) + 1
                rules.start_tag(name, match[START_TAG], start, base + index)
                node = stack.current
                break

            name, flags, context = entry
            content = match[WHOLE_ELEMENT]  # This is None unless the element's end is known too.
            index = 0  # This stays 0 unless the element ends somewhere other than the match does.
            if flags & _UNUSUAL_CONTENT:
                if flags & EMPTY or (flags & FOREIGN and is_self_closing(match[START_TAG])):
                    flags |= EMPTY
                    index = 0 if content is None else match.end(START_TAG) + 1
                    content = ""
                elif document.dialect > HTML and document.closes_itself(name, match[START_TAG]):
                    stack.current = node
                    return match.end(TEXT)
                elif flags & RAW and content is None:
                    end = find_raw_end(name, data, match.end())[0]
                    if end < 0 or not data.startswith(f"</{name}>", end):
                        stack.current = node
                        return match.end(TEXT)
                    index = end + len(name) + 3
                    if not (wants_text or tags is None or name in tags) and match[WATCH] is None:
                        break
                    content = data[match.end() : end]
            if watches and match[WATCH] is not None:
                flags |= REPORTED | WATCHED
            elif tags is None or name in tags:
                flags |= REPORTED
            else:
                if wants_spaces and not follows_space and flags & PARTS_WORDS:
                    follows_space = True
                    listener.space()
                if content is not None and not (wants_text and content):
                    if index:
                        break
                    continue

            level = node.level + 1
            child = Node() if level % LONG_CHAIN else ChainBreak()
            child.name = name
            child.attributes = attributes = match[START_TAG]
            child.start = start = base + match.end(TEXT)
            child.end = end = start + len(name) + len(attributes) + 2
            child.closed_at = OPEN
            child.flags = flags
            child.level = level
            child.parent = node
            child.context = context
            if flags & REPORTED:
                follows_space = listener.open(child)
            elif content is None:
                node = child
                continue
            same_interest = listener.interest is interest
            if content is None or not (same_interest or listener.interest or flags & (EMPTY | RAW)):
                node = child
                if same_interest:
                    continue
                index = end - base
                break
            if content and (wants_text or not same_interest):
                listener.text(content, end, TEXT_KINDS[name] if flags & RAW else DATA, child)
            if flags & REPORTED:
                child.closed_at = closed_at = base + (index or match.end())
                follows_space = listener.close(child, end + len(content), closed_at)
            elif follows_space := wants_spaces and flags & PARTS_WORDS != 0:
                listener.space()
            if index or listener.interest is not interest:
                index = index or match.end()
                break
    stack.current = node
    return index
