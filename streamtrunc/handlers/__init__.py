"""Ready-made handlers. They use the public API alone, so each can serve as an example.

Each takes its settings as arguments or, where it is given none, from the config under its prefix.
"""

from ._accessibility import Accessibility
from ._capture import Capture
from ._clean_title import CleanTitle
from ._inject_meta import InjectMeta
from ._navigation import Breadcrumbs, Outline
from ._prose import FlaggedPhrases, TextStats

__all__ = [
    "Accessibility",
    "Breadcrumbs",
    "Capture",
    "CleanTitle",
    "FlaggedPhrases",
    "InjectMeta",
    "Outline",
    "TextStats",
]
