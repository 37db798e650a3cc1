"""Ready-made handlers. `Accessibility`, `CleanTitle` and `InjectMeta` can serve as examples.

Each takes its settings as arguments or, where it is given none, from the config under its prefix.
"""

from .._chain.capture import Capture
from ._accessibility import Accessibility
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
