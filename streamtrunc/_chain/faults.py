"""Describes an exception from a user's code in one line."""

from __future__ import annotations

import os
import sys
from traceback import walk_tb


def describe(error: Exception) -> str:
    """Its type and message, and the last line of the user's own that led to it."""
    place = ""
    for frame, line in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        module = frame.f_globals.get("__name__", "").partition(".")[0]
        if module != "streamtrunc" and module not in sys.stdlib_module_names:
            place = f" ({os.path.basename(file)}:{line})"
    return f"{type(error).__name__}: {error}{place}"
