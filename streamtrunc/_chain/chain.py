"""`Chain`, its parser and its result."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, final

from .._base.arguments import check_url
from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.record import Record
from .._engine.reader import Consumer, ResultReader
from .._input.document import Document
from .calls import Caller
from .config import Config
from .context import Context
from .pipeline import Pipeline
from .stages import HandlerSpec, Member, Stage, check_specs, in_stages, make_member

if TYPE_CHECKING:
    from .._input.source import Source


class ChainResult(Record):
    """`output` is None where the chain has no filter, or where it went to `write`."""

    __module__ = "streamtrunc"

    output: str | bytes | None
    metadata: dict[str, list[str]]

    def __init__(self, output: str | bytes | None, metadata: dict[str, list[str]]) -> None:
        vars(self).update(output=output, metadata=metadata)


class Chain:
    """Handlers in order: each sees the markup as edited by those before it.

    Args:
        handlers: Instances, which are used as given, or classes or other factories, which are
            called once in each thread.
        config: Settings for the handlers.
        on_error: "raise" turns a handler's exception into a `HandlerError`. "log" logs it, undoes
            that call's edits, and leaves the handler out for the rest of the document.
    """

    __module__ = "streamtrunc"

    def __init__(
        self,
        handlers: Iterable[HandlerSpec],
        config: Mapping[str, Any] | None = None,
        on_error: str = "raise",
    ) -> None:
        if on_error not in ("raise", "log"):
            raise ValueError(f"on_error must be 'raise' or 'log', not {on_error!r}")
        self._on_error = on_error
        specs = check_specs(handlers)
        config = config if isinstance(config, Config) else Config(config)
        self._enrol(config, specs, [make_member(spec, config) for spec in specs])

    @classmethod
    def from_config(cls, path: str | PathLike[str], *, on_error: str = "raise") -> Chain:
        """Build a chain from a TOML file. Modules beside the file can be named in it."""
        from .loading import load

        chain = cls((), on_error=on_error)
        chain._enrol(*load(Path(path)))
        return chain

    def run(
        self,
        source: Source,
        url: str | None = None,
        *,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> ChainResult:
        """Run the chain over a whole document."""
        return ChainParser(self, url=url, encoding=encoding, limits=limits).parse(source)

    def parser(
        self,
        write: Callable[[Any], object] | None = None,
        url: str | None = None,
        *,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> ChainParser:
        """A parser to `feed`. Output goes to `write` as it is ready, or else into its result."""
        return ChainParser(self, write, url, encoding=encoding, limits=limits)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._specs, self._config, self._on_error)

    def _enrol(self, config: Config, specs: Iterable[HandlerSpec], members: list[Member]) -> None:
        self._config = config
        self._specs = tuple(specs)
        self._local = threading.local()
        self._local.stages = in_stages(members)

    def _stages(self) -> list[Stage]:
        if not hasattr(self._local, "stages"):
            self._local.stages = in_stages(make_member(spec, self._config) for spec in self._specs)
        stages: list[Stage] = self._local.stages
        return stages


@final
class ChainParser(ResultReader[ChainResult]):
    """Runs a chain over chunks. `Chain.parser` makes one."""

    def __init__(
        self,
        chain: Chain,
        write: Callable[[Any], object] | None = None,
        url: str | None = None,
        *,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        if not isinstance(chain, Chain):
            raise TypeError(f"chain must be a Chain, not {chain!r}")
        if write is not None and not callable(write):
            raise TypeError(f"write must be a function, such as a file's write, not {write!r}")
        check_url(url)
        self._chain = chain
        self._stages = chain._stages()
        self._has_filter = any(stage.edits for stage in self._stages)
        self._write = write
        self._url = url
        super().__init__(encoding, limits, self._has_filter)

    def _new_consumer(self, document: Document) -> Consumer:
        self._document = document
        self._context = Context(self._chain._config, self._url)
        self._collected: list[Any] = []
        self._owes_bom = self._has_filter
        caller = Caller(self._context, document, self._chain._on_error == "log")
        output = self._output if self._has_filter else None
        self._pipeline = Pipeline(self._stages, caller, self, output)
        return self._pipeline

    def _output(self, view: str) -> None:
        data: Any = self._document.codec.output(view)
        if self._owes_bom:
            data = self._document.bom + data
            self._owes_bom = False
        if data:
            (self._write or self._collected.append)(data)

    def _conclude_document(self) -> None:
        if self._owes_bom:
            self._output("")
        self._pipeline.end_document()
        collects = self._has_filter and self._write is None
        output = self._document.bom[:0].join(self._collected) if collects else None
        self._collected = []
        self._result = ChainResult(output, self._context.metadata)
