"""The text that a little markup shows, for the parts of the package that have no recorder."""

from __future__ import annotations

from ..._base.limits import DEFAULT_LIMITS
from ..._text.display import collapse
from ..draft.shown import shown_since
from ..needs import SHOWN
from ..plan import plan_for
from ..reading import WholeReader


def shown_text(markup: str) -> str:
    draft = WholeReader(plan_for(SHOWN), None, DEFAULT_LIMITS).read(markup).draft
    return collapse(shown_since(draft, 0, 0)).strip()
