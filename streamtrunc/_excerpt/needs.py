"""What a result needs to have recorded in its draft. Recording less is quicker."""

from __future__ import annotations

from .._engine.events import NOTHING, Interest
from .._syntax.elements import HEADINGS

LISTS = frozenset(("ol", "ul", "menu"))
PREFORMATTED = frozenset(("pre", "listing", "xmp", "textarea"))
# The elements whose settings a cut must know, to reopen a list or to keep a heading with its text.
SETTINGS_FOR_CUTS = HEADINGS | LISTS | PREFORMATTED | {"li", "a"}
SETTINGS_FOR_LAYOUT = SETTINGS_FOR_CUTS | {"table", "tr", "td", "th"}


class Needs:
    """The displayed text is always recorded, and these say what else is.

    Args:
        source: Keep the markup as it was written.
        settings: The names of the elements that give the pieces inside them a `Setting`.
        bullets: Give a setting to the items of a list that has no numbers, too.
        media: Record a piece for each image or the like, whatever the options.
        interest: Further elements that must not be passed over as part of a phrase.
        past_marker: A marker is a break in the draft, and recording goes on after it.
        in_parts: The draft is emptied part by part, so no budget ends the recording.
    """

    def __init__(
        self,
        *,
        source: bool = False,
        settings: frozenset[str] = frozenset(),
        bullets: bool = False,
        media: bool = False,
        interest: Interest = NOTHING,
        past_marker: bool = False,
        in_parts: bool = False,
    ) -> None:
        self.source = source
        self.settings = settings
        self.bullets = bullets
        self.media = media
        self.interest = interest
        self.past_marker = past_marker
        self.in_parts = in_parts

    def __or__(self, other: Needs) -> Needs:
        return Needs(**{name: mine | vars(other)[name] for name, mine in vars(self).items()})

    def __deepcopy__(self, memo: object) -> Needs:
        return self


SOURCE = Needs(source=True)
