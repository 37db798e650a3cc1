"""Where stored pickles look for the one error that has no public name."""

from ._base.errors import UsageError

__all__ = ["UsageError"]
