"""The text that a little markup shows, for the parts of the package that have no recorder."""

from __future__ import annotations

from ..._base.limits import DEFAULT_LIMITS
from ..._syntax.elements import HEADINGS
from ..._text.display import collapse
from ..needs import PREFORMATTED, Needs
from ..plan import plan_for
from ..reading import WholeReader

LONGEST_SHOWN = 1 << 15  # Callers leave longer markup as its mere text.
_TEXT = Needs(settings=HEADINGS | PREFORMATTED, idioms=True, afresh=True)


def shown_text(markup: str) -> str:
    draft = WholeReader(plan_for(_TEXT), None, DEFAULT_LIMITS).read(markup).draft
    return collapse(draft.rewording.read(draft.text, 0, 0)).strip()
