"""Frees a long chain of objects in a loop.

Python frees an object's references by recursion. Under WebAssembly the stack has no room for
thousands of levels, and running out of it ends the interpreter.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# No more objects than this may follow one another in a chain without one that uses `let_go`.
LONG_CHAIN: Final = 200
_pending: list[object] = []
_freeing: list[bool] = []  # It has an item while the loop runs.


def let_go(holder: object, *links: str, instead: object = None) -> None:
    """Call this from `__del__`, with the names of the attributes that lead up the chain.

    Each is set to `instead`, which must be of the attribute's type.
    """
    for name in links:
        _pending.append(getattr(holder, name, None))
        setattr(holder, name, instead)
    if not _freeing:
        _freeing.append(True)
        try:
            while _pending:
                del _pending[-1:]
        finally:
            _freeing.clear()
