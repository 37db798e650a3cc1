"""`streamtrunc test`."""

from __future__ import annotations

from pathlib import Path

from .._base.errors import ConfigError
from .._chain.loading import read_config
from ..testing import find_pairs
from . import terminal
from .arguments import WrongUsage


def run_pairs(modules: list[str], config: str | None = None) -> int:
    try:
        settings = None if config is None else read_config(Path(config))
    except ConfigError as error:
        raise WrongUsage(str(error)) from error
    passed = failed = 0
    status = 0
    unclaimed = {test for module in modules for test in Path(module).parent.glob("*.test")}
    for module in modules:
        try:
            pairs = find_pairs(module, settings)
        except ConfigError as error:
            terminal.complain(str(error))
            status, pairs = 1, []
        for pair in pairs:
            unclaimed.discard(pair.path)
            try:
                pair.check()
            except Exception as error:  # A handler's own constructor may raise anything.
                terminal.show(terminal.harmless(f"FAIL {pair}\n{error}"))
                failed += 1
            else:
                terminal.show(terminal.harmless(f"PASS {pair}"))
                passed += 1
    for test in sorted(unclaimed):
        terminal.complain(f"{test} was not run: it is no <Class>-<name>.test of these modules")
    terminal.show(f"{passed} passed, {failed} failed")
    return 1 if failed else status
