"""Tags only: for a listener that wants certain start tags, wherever they stand.

One pattern passes over everything else, and the stack is left behind. Where the next token could be
read in two ways, the stack catches up from where it last stood, and skimming goes on once it has
left that place. So that memory is bounded, a stack that is far behind starts at the `svg` in hand.
"""

from __future__ import annotations

from .._base.limits import DEFAULT_LIMITS
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import RAW, REPORTED
from .._syntax.grammar import DATA, TEXT_KINDS, is_self_closing
from .._syntax.plain import skim_pattern
from .depth import DepthEstimate
from .events import NOTHING, Listener, new_node
from .reader import Consumer
from .scanner import Tokens, scan_into
from .stack import ROOT
from .structure import Structure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scanner import ScanInto

# Whether these make an element, and under what name, depends on what is open.
_UNRELIABLE = frozenset(
    "html head body frameset frame form select image p br tbody tr colgroup".split()
)
_NEED_STACK = frozenset(("math", "frameset", "image"))
_NEED_STACK_IN_SVG = frozenset((*TEXT_KINDS, "desc", "foreignobject"))
_FURTHEST_BEHIND = 1 << 19
_SOMEWHERE = new_node("", "", 0, 0, 0, new_node("", "", 0, 0, 0, ROOT))


def can_skim(tags: frozenset[str], ends: frozenset[str]) -> bool:
    """Given the names whose start tags are wanted, and those whose content is too."""
    return tags.isdisjoint(_UNRELIABLE) and ends <= TEXT_KINDS.keys() and "".join(tags).isascii()


def within_limits(document: Document) -> bool:
    """Lower limits are kept by the stack alone."""
    return all(vars(document.limits)[name] >= n for name, n in vars(DEFAULT_LIMITS).items())


class _Silent(Listener):
    def __init__(self) -> None:
        self.interest = NOTHING


class Skim(Consumer, Tokens):
    """A pass. The nodes that it reports have no true parent or level."""

    def __init__(
        self, listener: Listener, tags: frozenset[str], document: Document, start: ScanInto
    ) -> None:
        self._listener = listener
        self._tags = tags
        self._document = document
        self._structure = Structure(listener, document)
        self._scan = start(self, document)
        self._backlog = Buffer()
        self._stack_position = 0
        self._is_skimming = True
        self._must_nest = False
        self._open_svgs = self._svg_start = 0  # At most: other tags may have closed some.
        self._depth = DepthEstimate(document.limits.max_depth, _FURTHEST_BEHIND)

    def feed(self, view: str) -> None:
        self._listener.fed(view)
        self._backlog.add(view)
        self._must_nest = self._must_nest or self._depth.may_be_too_deep(view, self._backlog)
        position = self._scan(view, False)
        if not self._is_skimming:
            self._backlog.forget(position)
            self._structure.scanned(position)
            return
        if position - self._stack_position > _FURTHEST_BEHIND:
            is_near = self._open_svgs and position - self._svg_start <= _FURTHEST_BEHIND
            self._backlog.forget(self._svg_start if is_near else position)
        self._listener.scanned(position)

    def close(self) -> None:
        position = self._scan("", True)
        if not self._is_skimming:
            self._structure.finish(position)

    def run(self, data: str, index: int, base: int) -> int:
        if not self._is_skimming:
            return self._structure.run(data, index, base) if self._must_nest else index
        self._must_nest = self._must_nest or len(data) > _FURTHEST_BEHIND
        if self._must_nest:
            return index
        listener = self._listener
        for match in skim_pattern(self._tags, bool(self._open_svgs)).finditer(data, index):
            _, name, attributes, content = match.groups()
            if name is None:
                break
            end = base + match.end(3) + 1
            start = end - len(attributes) - len(name) - 2
            node = new_node(name, attributes, start, end, REPORTED, _SOMEWHERE)
            listener.open(node)
            if content is not None:
                node.closed_at = base + match.end()
                listener.text(content, end, TEXT_KINDS[name], node)
                listener.close(node, end + len(content), node.closed_at)
        # What was passed over ends in `>`. Text after it may go on in the next chunk.
        return max(data.rfind(">", match.start(), match.end()) + 1, match.start())

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if self._is_skimming and (
            self._must_nest
            or (name in _NEED_STACK and (name != "image" or "img" in self._tags))
            or (name in _NEED_STACK_IN_SVG and self._open_svgs)
            or (name in self._tags and name in TEXT_KINDS)
        ):
            self._catch_up(start)
        if not self._is_skimming:
            kind = self._structure.start_tag(name, attributes, start, end)
            self._try_skimming(end)
            return kind
        if name == "svg" and not is_self_closing(attributes):
            self._svg_start = self._svg_start if self._open_svgs else start
            self._open_svgs += 1
        if name in self._tags:
            self._listener.open(new_node(name, attributes, start, end, REPORTED, _SOMEWHERE))
        return TEXT_KINDS.get(name, DATA)

    def end_tag(self, name: str, start: int, end: int) -> None:
        if not self._is_skimming:
            self._structure.end_tag(name, start, end)
            self._try_skimming(end)
        elif name == "svg" and self._open_svgs:
            self._open_svgs -= 1

    def text(self, raw: str, start: int, kind: int) -> None:
        if not self._is_skimming:
            self._structure.text(raw, start, kind)

    def unfinished(self, start: int, closer: str) -> None:
        if not self._is_skimming:
            self._structure.unfinished(start, closer)

    def allows_cdata(self, position: int) -> bool:
        if self._is_skimming and self._open_svgs:
            self._catch_up(position)
        return not self._is_skimming and self._structure.allows_cdata(position)

    def _catch_up(self, position: int) -> None:
        structure, start = self._structure, self._stack_position
        structure.report_to(_Silent())
        if position - start > _FURTHEST_BEHIND:
            is_near = self._open_svgs and position - self._svg_start <= _FURTHEST_BEHIND
            start = self._svg_start if is_near else position
            structure.start_tag("wbr", "", start, start)  # By now the body has begun.
            structure.lacks_ancestors = True
        scan_into(structure, self._document, start)(self._backlog.read(start, position), True)
        structure.report_to(self._listener)
        self._is_skimming, self._open_svgs = False, 0

    def _try_skimming(self, position: int) -> None:
        structure = self._structure
        node = structure.stack.current
        if not (
            self._must_nest or structure.is_past_body or node.context.in_foreign or node.flags & RAW
        ):
            self._is_skimming, self._stack_position = True, position
