"""Makes a request to end unwind the stack, which stops the workers and removes drafts."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    is_ending = False

    def end(number: int, frame: object) -> None:
        nonlocal is_ending
        # A worker may hear it twice, with its group and from its parent, and has to finish tidying.
        if not is_ending:
            is_ending = True
            raise SystemExit(128 + number)

    # Under `nohup`, one is ignored, and stays so.
    heeded = [number for number in _ENDINGS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, end) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
