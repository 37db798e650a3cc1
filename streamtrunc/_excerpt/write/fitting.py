"""Decides which links, pictures and formulas a form gets, and what stands in for the others."""

from __future__ import annotations

from ..._text.display import collapse
from ..draft.draft import Draft
from ..options import Options
from .addresses import read_image, read_link
from .form import Block, Form
from .line import CLOSER, LINK, Image, Link, Target, tidied
from .places import NO_PLACE, Place
from .room import Room

_MOST_GROWTH = 12  # No form writes a character of text as more units than this.


class Fitting:
    def __init__(self, draft: Draft, options: Options, form: Form) -> None:
        self._draft, self._options, self._form = draft, options, form
        self._room = Room(options)

    def fits(self, target: Target, beside: str = "") -> bool:
        has_size = self._options.size is not None
        return not has_size or self._room.is_left_by(self._form.target_markup(target) + beside)

    def fits_as_text(self, text: str) -> bool:
        size = self._options.size
        if size is None or _MOST_GROWTH * len(text) < size or not (line := collapse(text).strip()):
            return True
        return self._room.is_left_by(self._form.write(None, [Block(NO_PLACE, line, [])])[0])

    def link(self, attributes: str) -> Link | None:
        """A link that would fill all of `size` loses its title, and then becomes its text."""
        options = self._options
        link, size = read_link(attributes, self._draft) if options.links else None, options.size
        if link is None or not (link.is_usual or self._form.accepts(link)):
            return None
        if size is None or (link.is_usual and 3 * len(link.url) + 64 < size) or self.fits(link):
            return link
        link.title = ""
        return link if self.fits(link) else None

    def heading(self, place: Place, line: str, targets: list[Target]) -> str:
        """A heading that would be cut for the sake of its links loses those instead."""
        if self._options.size is None:
            return line
        (alone := place.copy()).boxes = ()
        if self._room.is_left_by(self._form.write(None, [Block(alone, line, targets)])[0]):
            return line
        targets[:] = [each for each in targets if not isinstance(each, Link)]
        return tidied(line.replace(LINK, "").replace(CLOSER[LINK], ""), targets)

    def image(self, attributes: str, place: Place) -> Image | str:
        """Return an image, or the text that stands for it, which may be none.

        An image that would fill all of `size` loses its title, and then becomes its `alt`.
        """
        style, links = self._form.style, [x for x in place.marks if isinstance(x, Link)]
        is_wanted = self._options.images if style.has_images else links
        if not is_wanted or (place.kind == "pre" and not style.has_marks_in_code_blocks):
            return ""
        image = read_image(attributes, self._draft)
        if not style.has_images:
            return image if image.alt and self._room.is_left_by(image.alt) else ""
        if self._options.size is None:
            return image if image.url else image.alt
        around = "".join(map(self._form.target_markup, links))
        for each in (image, image._replace(title="")) if image.url else ():
            if self.fits(each, around):
                return each
        return image.alt if image.alt and self._room.is_left_by(around + image.alt) else ""
