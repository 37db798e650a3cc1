"""`paginate`, `messages` and `PartParser`, which cut a whole document into parts."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, final

from ..._base.limits import DEFAULT_LIMITS, Limits, limit_error
from ..._engine.reader import Copyable
from ..._text.display import is_visible
from ..options import check_choice
from ..reading import StepReader
from ..record.recorder import Recorder
from ..write.formats import SERVICES
from .choices import ALL_FORMATS, plan_in_format
from .parts import Parts
from .results import Part

if TYPE_CHECKING:
    from ..._input.source import Chunk, Source


def paginate(
    source: Source,
    *,
    words: int | None = None,
    chars: int | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    marker: str | None = None,
    before: str | None = None,
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    base_url: str | None = None,
    format: str = "html",
    links: bool | None = None,
    images: bool | None = None,
    overlap: int = 0,
    repeat_headings: bool = False,
    repeat_table_headers: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Part]:
    """Cut a whole document into parts, each within the budgets and complete by itself.

    The parts come as soon as they are known. The options not listed here are those of `excerpt`.

    Args:
        size: The most that a part's `content` may measure.
        marker: The text of the comments that each start a new part.
        before: A selector for the elements that each start a new part.
        format: The form of `content`: "html", "clean", "markdown", "text", or a service
            as for `messages`.
        links: Whether to write links. The default is that of the form's own function.
        images: Whether to write images. The default is that of the form's own function.
        overlap: Open a part with up to so much, in `unit`, of the end of the one before.
        repeat_headings: Open a part with the headings that are in force.
        repeat_table_headers: Give a continued table its header rows again.
    """
    return _Pagination(locals()).of_source(source)


def messages(
    source: Source,
    service: str,
    *,
    size: int | None = None,
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[str]:
    """Cut a whole document into messages that a chat service takes as they are.

    `service` is "telegram" (in its HTML mode), "discord" or "slack". `size` is counted as the
    service counts, and defaults to its limit. The other options are those of `paginate`.
    """
    arguments = locals() | {"format": service}
    check_choice("service", service, SERVICES)
    return _Pagination(arguments).messages_of(source)


class _Pagination:
    """One document on its way to parts."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        plan, self._form = plan_in_format(arguments, ALL_FORMATS, in_parts=True)
        self._options = options = plan.options
        if not (options.has_budget or options.marker or options.before):
            raise ValueError("paginate needs a budget: give words, chars, size, marker or before")
        self._is_message = arguments["format"] in SERVICES
        self.reader = StepReader(plan, arguments["encoding"], arguments["limits"])
        self._parts: Parts | None = None

    def of_source(self, source: Source) -> Iterator[Part]:
        return self.after(self.reader.steps(source))

    def after(self, steps: Iterator[tuple[Recorder, bool]]) -> Iterator[Part]:
        """Take these steps of the reader, and yield the parts that each makes ready."""
        for recorder, is_last in steps:
            for part in self._parts_of(recorder).ready(is_last):
                if not self._is_message or is_visible(part.content):
                    yield part

    def messages_of(self, source: Source) -> Iterator[str]:
        steps = self.reader.steps(source)
        return (
            each
            for recorder, is_last in steps
            for each in self._parts_of(recorder).ready_messages(is_last)
        )

    def _parts_of(self, recorder: Recorder) -> Parts:
        self._parts = self._parts or Parts(recorder.draft, self._options, self._form)
        return self._parts


@final
class PartParser(Copyable):
    """Makes `Part` results from chunks. It takes the options of `paginate`."""

    def __init__(
        self,
        *,
        words: int | None = None,
        chars: int | None = None,
        size: int | None = None,
        unit: str | Callable[[str], int] = "utf-8",
        marker: str | None = None,
        before: str | None = None,
        within: str | None = None,
        main_content: bool = False,
        section: str | None = None,
        start: int = 0,
        end: int | None = None,
        drop: str | None = None,
        base_url: str | None = None,
        format: str = "html",
        links: bool | None = None,
        images: bool | None = None,
        overlap: int = 0,
        repeat_headings: bool = False,
        repeat_table_headers: bool = False,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self._arguments = {name: value for name, value in locals().items() if name != "self"}
        self.reset()

    def reset(self) -> None:
        """Forget the document and any unread parts, and be ready for another."""
        self.done = False
        self._pagination = _Pagination(self._arguments)
        self._ready: deque[Part] = deque()
        self._held = 0  # The length of the parts that are ready.
        self._failure: Exception | None = None

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        reader = self._pagination.reader
        if not self.done:
            self._collect(reader.steps_in(data))
        if reader.done:
            self.close()

    def close(self) -> None:
        """End the input. Does nothing once `done`."""
        if not self.done:
            self._collect(self._pagination.reader.last_steps())
            self.done = True

    def read_parts(self) -> Iterator[Part]:
        """Yield the parts that are ready, and forget them. Then raise the document's error."""
        while self._ready:
            part = self._ready.popleft()
            self._held -= len(part.html)
            yield part
        if self._failure:
            raise self._failure

    def _collect(self, steps: Iterator[tuple[Recorder, bool]]) -> None:
        limits = self._arguments["limits"]
        try:
            for part in self._pagination.after(steps):
                if self._ready and self._held + len(part.html) > limits.max_held:
                    raise limit_error(limits, "max_held", part.start)
                self._ready.append(part)
                self._held += len(part.html)
        except TypeError:  # A chunk of the wrong kind is no fault of the document.
            raise
        except Exception as error:
            self._failure, self.done = error, True
