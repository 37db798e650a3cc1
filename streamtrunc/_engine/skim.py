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

# Whether these tags make an element, and under what name, depends on what is open.
_CANNOT_SKIM = frozenset(
    "html head body frameset frame form select image p br tbody tr colgroup".split()
)
# After these start tags, only the stack can tell how the following tokens are read.
_NEED_STACK = frozenset(("math", "frameset", "image"))
_NEED_STACK_IN_SVG = frozenset((*TEXT_KINDS, "desc", "foreignobject"))
_FURTHEST_BEHIND = 1 << 19
# This stands for the parent of every skimmed element, and puts it below the level of `body`.
_UNKNOWN_PARENT = new_node("", "", 0, 0, 0, new_node("", "", 0, 0, 0, ROOT))


def can_skim(tags: frozenset[str], ends: frozenset[str]) -> bool:
    """`tags` names the elements whose start is wanted, and `ends` those whose end is too."""
    return tags.isdisjoint(_CANNOT_SKIM) and ends <= TEXT_KINDS.keys() and "".join(tags).isascii()


def within_limits(document: Document) -> bool:
    """Whether no limit is below its default. Only the stack can enforce lower ones."""
    return all(vars(document.limits)[name] >= n for name, n in vars(DEFAULT_LIMITS).items())


class _Silent(Listener):
    def __init__(self) -> None:
        self.interest = NOTHING


class Skim(Consumer, Tokens):
    """A pass that skims where it can. The nodes that it reports have no true parent or level."""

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
        self._stack_only = False
        self._open_svgs = 0  # This may be too high, since other tags can close an `svg`.
        self._svg_start = 0  # Where the outermost of them starts.
        self._depth = DepthEstimate(self._backlog, document.limits.max_depth, _FURTHEST_BEHIND)

    def feed(self, view: str) -> None:
        self._listener.fed(view)
        self._backlog.add(view)
        self._stack_only = self._stack_only or self._depth.may_be_too_deep(view)
        position = self._scan(view, False)
        if not self._is_skimming:
            self._backlog.forget(position)
            self._structure.scanned(position)
            return
        if position - self._stack_position > _FURTHEST_BEHIND:
            self._backlog.forget(self._fresh_start(position))
        self._listener.scanned(position)

    def close(self) -> None:
        position = self._scan("", True)
        if not self._is_skimming:
            self._structure.finish(position)

    def run(self, data: str, index: int, base: int) -> int:
        if not self._is_skimming:
            return self._structure.run(data, index, base) if self._stack_only else index
        self._stack_only = self._stack_only or len(data) > _FURTHEST_BEHIND
        if self._stack_only:
            return index
        listener = self._listener
        for match in skim_pattern(self._tags, bool(self._open_svgs)).finditer(data, index):
            _, name, attributes, content = match.groups()
            if name is None:
                break
            end = base + match.end(3) + 1
            start = end - len(attributes) - len(name) - 2
            node = new_node(name, attributes, start, end, REPORTED, _UNKNOWN_PARENT)
            listener.open(node)
            if content is not None:
                node.closed_at = base + match.end()
                listener.text(content, end, TEXT_KINDS[name], node)
                listener.close(node, end + len(content), node.closed_at)
        # What was passed over ends in `>`. Text after it may go on in the next chunk.
        return max(data.rfind(">", match.start(), match.end()) + 1, match.start())

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        if self._is_skimming and (
            self._stack_only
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
            self._listener.open(new_node(name, attributes, start, end, REPORTED, _UNKNOWN_PARENT))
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

    def _fresh_start(self, position: int) -> int:
        """Where a stack that is too far behind starts again: at an open `svg`, if one is near."""
        is_near = self._open_svgs and position - self._svg_start <= _FURTHEST_BEHIND
        return self._svg_start if is_near else position

    def _catch_up(self, position: int) -> None:
        """Build the stack as far as `position`, without reporting anything a second time."""
        structure, start = self._structure, self._stack_position
        structure.report_to(_Silent())
        if position - start > _FURTHEST_BEHIND:
            start = self._fresh_start(position)
            structure.start_tag("wbr", "", start, start)  # Any plain tag opens the body.
            structure.lacks_ancestors = True
        scan_into(structure, self._document, start)(self._backlog.read(start, position), True)
        structure.report_to(self._listener)
        self._is_skimming, self._open_svgs = False, 0

    def _try_skimming(self, position: int) -> None:
        structure = self._structure
        node = structure.stack.current
        if not (
            self._stack_only
            or structure.is_past_body
            or node.context.in_foreign
            or node.flags & RAW
        ):
            self._is_skimming, self._stack_position = True, position
