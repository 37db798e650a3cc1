"""Records the tags that the recorder has decided to keep."""

from __future__ import annotations

from functools import cache, lru_cache

from ..._engine.events import NOTHING, Interest
from ..._syntax.elements import HEADINGS, MEDIA, NOTED, RAW, SELF_CLOSED, WATCHED
from ..needs import PREFORMATTED
from .setting_tracker import SettingTracker
from .tags import TagEditor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from ..._engine.events import Node
    from ..options import Options
    from .idioms.table import IdiomRunner
    from .landmarks import Landmarks
    from .pen import Pen

    # What must be heard, and the names that need more than the fast path. None is any name.
    Attention: TypeAlias = tuple[Interest, frozenset[str] | None]

_LOOK_BACK = 256  # So much source before an element stays readable.


class ElementRecorder:
    """Besides the pen, it tells the settings, the idioms and the landmarks, where there are any."""

    def __init__(self, pen: Pen, options: Options) -> None:
        self._pen = pen
        self._draft = pen.draft
        self._options = options
        self.settings = SettingTracker(pen, options.needs)
        self.tags = TagEditor(pen, options)
        needs = options.needs
        self.idioms = _runner_class()(pen, needs) if needs.idioms else None
        self.landmarks = (
            _landmarks_class()(pen, options.repeat_headings) if needs.landmarks else None
        )
        self.attention = _attention_by_place(
            options.interest, options.notable_names, needs.idioms, needs.landmarks, needs.converts
        )

    @property
    def usual_interest(self) -> Interest:
        """What must be heard outside headings and code."""
        return self.attention(False, False, False)[0]

    def widest_interest(self, has_flex: bool) -> Interest:
        return self.attention(True, True, has_flex)[0]

    def start_tag(
        self, node: Node, displayed: bool, is_amid_displayed: bool, direction: str
    ) -> None:
        """`direction` is the `dir` that the element must take over from wrappers left out."""
        options, pen = self._options, self._pen
        is_edited = (
            (node.attributes and options.edits_tags) or direction or node.flags & SELF_CLOSED
        )
        if is_edited and pen.keeps_source:
            self.tags.edit(node, direction)
        if displayed:
            may_be_whole = node.flags & WATCHED or pen.unbreakable or node.name in ("ruby", "math")
            if options.has_budget and may_be_whole:
                pen.open_unbreakable(node)
            if node.name in self.settings.names:
                self.settings.open(node)
            if self.landmarks:
                self.landmarks.open(node)
        if self.idioms and is_amid_displayed:
            self.idioms.open(node, displayed)
        if node.name == "script":
            pen.mark_rollback_point()
        pen.add_start(node, displayed)
        if node.name == "hr" and displayed and options.needs.layout:
            pen.add_blank(node)

    def end_tag(self, node: Node, start: int, end: int, displayed: bool, is_content: bool) -> None:
        draft, pen = self._draft, self._pen
        if self._options.read_more and node.name == "p" and pen.keeps_source:
            pen.advance(start)
            draft.paragraph_ends[node] = draft.splice.add_slot()
        if node is draft.setting.owner:
            self.settings.close(node, start)
        pen.add_end(node, start, end, displayed, is_content)
        is_unfinished = start == end and node.name == "script" and node.flags & RAW
        if is_unfinished:
            pen.roll_back()
        if self._options.keeps_media and node.flags & MEDIA and draft.last_shown == node.start:
            pen.add_media(node)
        if pen.unbreakable:
            pen.close_unbreakable(pen.unbreakable, node)
        if node.flags & NOTED:
            if self.idioms and is_unfinished:
                self.idioms.let_go(node)
            elif self.idioms:
                self.idioms.close(node, end)
            if self.landmarks:
                self.landmarks.close(node, start)

    def leave_wrapper(self, node: Node, position: int) -> None:
        """Hear of the end of an element whose tags turned out not to be kept."""
        self._pen.unbreakable = None
        if node is self._draft.setting.owner:
            self.settings.close(node, position)
        if self.idioms:
            self.idioms.let_go(node)

    def scanned(self, position: int) -> None:
        """Let go of what has been held too long, and of the source that nothing will read again."""
        draft = self._draft
        if self.settings.tables:
            self.settings.tables.pass_position(position)
        if self.idioms:
            self.idioms.scanned(position)
        if self.landmarks:
            self.landmarks.scanned(position)
        self._pen.advance(position)
        draft.splice.buffer.forget((draft.holds[0].start if draft.holds else position) - _LOOK_BACK)

    def break_off(self, position: int) -> None:
        """Stop waiting for the ends of the open elements, as at the edge of a stretch."""
        if self.landmarks:
            self.landmarks.end(position)
        if self.idioms:
            self.idioms.let_all_go()
        if self.settings.tables:
            self.settings.tables.restart_text()


@lru_cache(64)
def _attention_by_place(
    interest: Interest,
    names: frozenset[str] | None,
    has_idioms: bool,
    has_landmarks: bool,
    converts: bool,
) -> Callable[[bool, bool, bool], Attention]:
    """Idioms hear more in a heading, in code and in a flex box."""

    @cache
    def attention(in_heading: bool, in_code: bool, in_flex: bool) -> Attention:
        extra, notable = NOTHING, set[str]()
        if has_idioms:
            from .idioms import table

            places = "heading" * in_heading, "code" * in_code
            extra = table.interest((*places, "flex" * (in_flex and in_heading)), converts)
            notable |= set(extra.tags or ())
            if converts:  # A `code` with a line break is never in a phrase, so it is heard anyway.
                notable |= {"hr", *["code"] * (not in_code), *PREFORMATTED}
            if in_flex:  # The pen parts the items, so they are heard but need no decision.
                extra |= table.interest(("flex",), converts)
            extra |= Interest(["code"] * (in_code and converts))  # It may name the language.
        if has_landmarks:
            from .landmarks import INTEREST, NAMES

            extra |= Interest(["sub"] * in_heading)
            extra, notable = extra | INTEREST, notable | (NAMES - HEADINGS)
        return interest if extra is NOTHING else interest | extra, names and names | notable

    return attention


# These import their modules on first use, which keeps start-up short. They are cached because an
# import statement would cost several microseconds for each document.


@cache
def _runner_class() -> type[IdiomRunner]:
    from .idioms.table import IdiomRunner

    return IdiomRunner


@cache
def _landmarks_class() -> type[Landmarks]:
    from .landmarks import Landmarks

    return Landmarks
