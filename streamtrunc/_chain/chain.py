"""`Chain`, its parser and its result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, final

from .._base.limits import DEFAULT_LIMITS, Limits, check_url
from .._base.record import PACKAGE, Record
from .._engine.reader import Consumer, ResultReader
from .._input.document import HTML, Document
from .calls import Caller
from .config import Config
from .handler import Member
from .pipeline import Pipeline
from .stages import HandlerSpec, Plan, check_specs

if TYPE_CHECKING:
    from .._input.source import Source


class ChainResult(Record):
    """`output` is None where the chain has no filter, or where it went to `write`."""

    __module__ = PACKAGE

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

    __module__ = PACKAGE

    def __init__(
        self,
        handlers: Iterable[HandlerSpec],
        config: Mapping[str, Any] | None = None,
        on_error: str = "raise",
    ) -> None:
        if on_error not in ("raise", "log"):
            raise ValueError(f"on_error must be 'raise' or 'log', not {on_error!r}")
        config = config if isinstance(config, Config) else Config(config)
        self._plan = Plan(check_specs(handlers), config, on_error == "log")

    @classmethod
    def from_config(cls, path: str | PathLike[str], *, on_error: str = "raise") -> Chain:
        """Build a chain from a TOML file. Modules beside the file can be named in it."""
        from .loading import load

        return cls((), on_error=on_error).__use_loaded(*load(Path(path)))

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
        plan = self._plan
        return type(self), (plan.specs, plan.config, "log" if plan.logs_errors else "raise")

    def __use_loaded(
        self, config: Config, specs: list[HandlerSpec], members: list[Member]
    ) -> Chain:
        self._plan = Plan(tuple(specs), config, self._plan.logs_errors, members)
        return self


def plan_of(chain: Chain) -> Plan:
    """Give the package a chain's plan. A method of `Chain` would be one more public name."""
    return chain._plan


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
        plan = plan_of(chain)
        self._stages, self._has_filter = plan.stages(), plan.edits
        self._config, self._logs_errors = plan.config, plan.logs_errors
        self._write = write
        self._url = url
        super().__init__(encoding, limits, self._has_filter)

    def _new_consumer(self, document: Document) -> Consumer:
        self._document = document
        if self._has_filter:
            document.dialect, document.is_filtered = HTML, True
        self._collected: list[Any] = []
        self._owes_bom = self._has_filter
        caller = Caller(document, self._config, self._url, len(self._stages), self._logs_errors)
        self._context = caller.context
        output = self._output if self._has_filter else None
        self._pipeline = Pipeline(self._stages, caller, self._scan_into, output)
        return self._pipeline

    def _output(self, view: str) -> None:
        data: Any = self._document.codec.output(view)
        if self._owes_bom:
            data = self._document.bom + data
            self._owes_bom = False
        if data:
            (self._write or self._collected.append)(data)

    def _conclude_document(self, document: Document) -> None:
        if self._owes_bom:
            self._output("")
        self._pipeline.end_document()
        collects = self._has_filter and self._write is None
        output = self._document.bom[:0].join(self._collected) if collects else None
        self._collected = []
        del self._pipeline  # This breaks a cycle of references, so memory is freed at once.
        self._result = ChainResult(output, self._context.metadata)
