"""Stand-ins for `dataclasses` and `typing`, either of which would double the time to import."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generic, final
else:

    class Generic:
        def __class_getitem__(cls, parameters):
            return cls

    def final(cls):
        cls.__final__ = True
        return cls


__all__ = ["PACKAGE", "Generic", "Record", "final", "is_own_module"]

# The name under which the package was imported: a copy inside another package has a longer one.
PACKAGE = __name__.removesuffix("._base.record")


def is_own_module(name: str) -> bool:
    return f"{name}.".startswith(f"{PACKAGE}.")


class Record:
    """A read-only value whose fields are its instance attributes."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(value for value in vars(self).values() if not isinstance(value, dict)))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
