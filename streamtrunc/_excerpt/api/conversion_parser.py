"""`ConversionParser`: the written forms, for input that is fed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, final

from ..._base.errors import UsageError
from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._engine.reader import Copyable
from ..cut.ending import end_of_what_is_written
from ..reading import StepReader
from ..record.recorder import Recorder
from .choices import ALL_FORMATS, plan_in_format
from .converting import Converting
from .results import Conversion

if TYPE_CHECKING:
    from ..._chain.stages import HandlerSpec
    from ..._input.source import Chunk, Source

_FORMATS = {name: form for name, form in ALL_FORMATS.items() if name != "html"}


@final
class ConversionParser(Copyable):
    """Makes a `Conversion` from chunks. It takes the options of `to_markdown`.

    Args:
        format: "markdown", "clean" or "text", or a service as for `messages`.
        read_more: HTML to add, in that format, where something was cut off.
        handlers: Read-only handlers, which run in the same pass and fill `Conversion.metadata`.
    """

    def __init__(
        self,
        format: str,
        *,
        links: bool | None = None,
        images: bool | None = None,
        words: int | None = None,
        chars: int | None = None,
        blocks: int | None = None,
        skip: str | None = None,
        within: str | None = None,
        prose: bool = False,
        boundary: str | None = None,
        marker: str | None = None,
        ellipsis: str = "…",
        drop: str | None = None,
        base_url: str | None = None,
        min_words: int | None = None,
        size: int | None = None,
        unit: str | Callable[[str], int] = "utf-8",
        main_content: bool = False,
        section: str | None = None,
        start: int = 0,
        end: int | None = None,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        read_more: str | None = None,
        handlers: Iterable[HandlerSpec] = (),
    ) -> None:
        plan, self._form = plan_in_format(locals(), _FORMATS, in_parts=False)
        self._options = plan.options
        self._reader = StepReader(plan, encoding, limits, looks_ahead=True, handlers=handlers)
        self.reset()

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        self._reader.reset()
        self._converting = Converting(self._options, self._form, in_steps=False)
        self._result: Conversion | None = None
        self._failure: BaseException | None = None

    @property
    def done(self) -> bool:
        """Whether the result is known, so that no more input is needed."""
        return self._result is not None

    @property
    def result(self) -> Conversion:
        """What the document gave. Reading it before `done` is an error."""
        if self._result is None:
            raise UsageError("there is no result before `done`: feed() more input, or close()")
        return self._result

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        self._take(self._reader.steps_in(data))
        if self._reader.done:
            self.close()

    def close(self) -> None:
        """End the input. Does nothing once `done`."""
        self._take(self._reader.last_steps())

    def parse(self, source: Source) -> Conversion:
        """Feed a source until `done`, close, and return `result`."""
        self._take(self._reader.steps(source))
        return self.result

    def _take(self, steps: Iterator[tuple[Recorder, bool]]) -> None:
        if self._failure is not None:
            raise self._failure
        try:
            for recorder, is_last in () if self.done else steps:
                if is_last:
                    self._result = self._conclude(recorder)
                else:
                    self._converting.step(recorder)
        except TypeError:  # A chunk of the wrong kind is no fault of the document.
            raise
        except BaseException as error:
            self._failure = error
            raise

    def _conclude(self, recorder: Recorder) -> Conversion:
        content, span = self._converting.finish(recorder)
        draft, metadata = recorder.draft, self._reader.metadata()
        start, end = max(draft.first_kept, span.start.cut.position), span.end.position
        if start < end and span.is_truncated:
            end = end_of_what_is_written(
                draft, span.end, partial(self._converting.gives, content, span)
            )
        if start < end:
            start, end = draft.document.offset(start), draft.document.offset(end)
        else:
            start = end = self._options.start
        return Conversion(content, start, end, span.is_truncated, metadata)
