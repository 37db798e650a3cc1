"""Reads an excerpt for the functions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._base.limits import Limits
    from .._input.source import Source
    from .options import Options


def read_opening(source: Source, options: Options, encoding: str | None, limits: Limits) -> str:
    from .passes import CutReader, finish

    return finish(CutReader(options, encoding, limits).read(source), options)[0]
