"""Measures the memory that a call takes, by `tracemalloc`."""

import gc
import sys
import tracemalloc


def warm_up(use, source):
    """Make a small call first, so that imports and compiled patterns are not measured.

    It also makes measuring five times as fast. `tracemalloc` asks for the line of each allocation,
    and CPython 3.11 keeps a table of lines only for functions that have once been traced.
    """

    def trace(frame, event, argument):
        frame.f_trace_lines = False
        return trace

    use(source)
    before = sys.gettrace()
    sys.settrace(before or trace)  # A debugger or a coverage tool keeps its place.
    try:
        use(source)
    finally:
        sys.settrace(before)


def peak_bytes(use, source):
    gc.collect()
    gc.freeze()  # The next collection then need not walk all that is alive now.
    tracemalloc.start()
    try:
        use(source)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
