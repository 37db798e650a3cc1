"""Tells whether some markup leaves room for text, in a result that has a `size`."""

from __future__ import annotations

from ..draft.draft import Draft
from ..draft.span import Span
from ..options import Options

_MOST_REMEMBERED = 256


class Room:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._answers: dict[str, bool] = {}

    def is_left_by(self, markup: str) -> bool:
        """Return whether a link's or an image's markup leaves some of `size` for text."""
        options = self._options
        if options.size is None:
            return True
        room = options.size - min(options.size // 8, 8)
        # A caller's unit is slow to ask, and is seldom smaller than a character.
        is_short = len(markup) <= room and (markup.isascii() or not options.is_unit_built_in)
        if is_short and options.counts_markup:  # Telegram counts a link in its own way.
            return True
        if (fits := self._answers.get(markup)) is None:
            if len(self._answers) > _MOST_REMEMBERED:
                self._answers.clear()
            fits = self._answers[markup] = options.measure(markup) <= room
        return fits


def cuts_address_short(draft: Draft, span: Span, text: str, url: str) -> bool:
    """Return whether the span ends halfway through a link's text, which spells its URL.

    Such a link is left as text, since a cut-off `[text](url)` is longer than `<url>`.
    """
    following = draft.text.read(span.end.length, span.end.length + 1)
    goes_on = not following.isspace() if following else draft.setting.link is not None
    return goes_on and url.startswith(text) and url != text
