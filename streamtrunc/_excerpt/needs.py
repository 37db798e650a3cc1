"""What a result needs to have recorded in its draft. Recording less is quicker."""

from __future__ import annotations

from .._engine.events import NOTHING, Interest
from .._syntax.elements import HEADINGS

LISTS = frozenset(("ol", "ul", "menu"))
PREFORMATTED = frozenset(("pre", "listing", "xmp", "textarea"))
TABLE_SETTINGS = frozenset(("table", "caption", "tr", "td", "th"))
LIST_SETTINGS = LISTS | PREFORMATTED | {"li"}  # These are enough to reopen what a cut leaves open.
ALL_SETTINGS = LIST_SETTINGS | TABLE_SETTINGS | HEADINGS | {"a", "sup", "sub", "blockquote"}
SHOWN_SETTINGS = HEADINGS | PREFORMATTED | {"sup", "sub"}  # Enough for text with no layout.
TERM_SETTINGS = frozenset(("dl", "dt", "dd"))


class Needs:
    """The displayed text is always recorded, and these say what else is.

    Args:
        source: Keep the markup as it was written.
        pieces: Record the pieces, even where no budget needs them for a cut.
        settings: The names of the elements that change the draft's `Setting`.
        bullets: Give a setting to the items of a list that has no numbers, too.
        media: Record a piece for each image or the like, whatever the options.
        idioms: Find what the page shows otherwise than its tags say. This needs the pieces.
        converts: The result is not source markup, so idioms may add pieces and gaps.
        brackets_marks: The form cannot raise a footnote's mark, so that gets brackets.
        keeps_tex: TeX in a sentence stays as it is, for the script of the page that shows it.
        layout: Record rules, empty cells, and each table's kind and width.
        landmarks: Record the headings and terms, and the titles of notes.
        interest: Further elements that must not be passed over as part of a phrase.
        stands_alone: The result is a summary, so a list or code that is cut must show that.
        keeps_lead_in: The result starts at the very beginning, even if nothing then fits.
        past_marker: A marker is a break in the draft, and recording goes on after it.
        in_parts: The draft is emptied part by part, so no budget ends the recording.
    """

    def __init__(
        self,
        *,
        source: bool = False,
        pieces: bool = False,
        settings: frozenset[str] = frozenset(),
        bullets: bool = False,
        media: bool = False,
        idioms: bool = False,
        converts: bool = False,
        brackets_marks: bool = False,
        keeps_tex: bool = False,
        layout: bool = False,
        landmarks: bool = False,
        interest: Interest = NOTHING,
        stands_alone: bool = False,
        keeps_lead_in: bool = False,
        past_marker: bool = False,
        in_parts: bool = False,
    ) -> None:
        self.source = source
        self.pieces = pieces
        self.settings = settings
        self.bullets = bullets
        self.media = media
        self.idioms = idioms
        self.converts = converts
        self.brackets_marks = brackets_marks
        self.keeps_tex = keeps_tex
        self.layout = layout
        self.landmarks = landmarks
        self.interest = interest
        self.stands_alone = stands_alone
        self.keeps_lead_in = keeps_lead_in
        self.past_marker = past_marker
        self.in_parts = in_parts

    def __or__(self, other: Needs) -> Needs:
        return Needs(**{name: mine | vars(other)[name] for name, mine in vars(self).items()})

    def __deepcopy__(self, memo: object) -> Needs:
        return self


SOURCE = Needs(source=True)
SHOWN = Needs(settings=SHOWN_SETTINGS, idioms=True, converts=True, interest=Interest(["sub"]))
