"""The tags that a scout stops at, and the pattern that swallows the rest."""

from __future__ import annotations

import re

from .._select.matcher import Selectors, Step
from .._syntax.grammar import (
    ATTRIBUTES,
    NAME_END,
    TAG_NAME,
    TEXT_KINDS,
    USUAL_ATTRIBUTE,
    WHOLE_COMMENT,
    WHOLE_RAW_CONTENT,
)

# Elements that can exist with no start tag.
_IMPLIED = frozenset("html head body p br tbody tr colgroup".split())
# After these, only the stack knows how later input is to be read.
OPAQUE = frozenset(("frameset", "math"))
OPAQUE_IN_SVG = frozenset((*TEXT_KINDS, "desc", "foreignobject"))
_PLAIN_ATTRIBUTES = r'(?=(?> [-a-z]++="[^"&>]*+")*+>)'


class Watchlist:
    """The tags that a scout stops at.

    A direct step is a whole selector that is wanted at the start tag alone. Any other selector
    gives one of its steps as a trigger: until some tag has fitted that, the selector has no match.
    """

    def __init__(self, direct: list[Step], triggers: list[Step]) -> None:
        steps = [(step, False) for step in triggers] + [(step, True) for step in direct]
        names = {step.tag for step, _ in steps if step.tag}
        self.for_any_tag = [each for each in steps if each[0].tag is None]
        self.by_tag = {n: [each for each in steps if each[0].tag in (n, None)] for n in names}
        if "img" in names:
            self.by_tag["image"] = self.by_tag["img"] + self.by_tag.get("image", [])
        self.skip = self._skip_pattern(False)
        self._skip_in_svg: re.Pattern[str] | None = None

    @classmethod
    def of(cls, selectors: Selectors, at_start: list[bool]) -> Watchlist | None:
        """None where some match could pass a scout unseen."""
        direct, triggers = [], []
        for paths, only_start in zip(selectors.paths, at_start, strict=True):
            for path in paths:
                visible = [step for step in path if _needs_start_tag(step)]
                if not visible:
                    return None
                step = max(visible, key=lambda step: (len(step.needle), bool(step.tag)))
                if only_start and len(path) == 1 and not step.needs_structure:
                    direct.append(step)
                else:
                    triggers.append(step)
        return cls(direct, triggers)

    @property
    def skip_in_svg(self) -> re.Pattern[str]:
        self._skip_in_svg = self._skip_in_svg or self._skip_pattern(True)
        return self._skip_in_svg

    def _skip_pattern(self, in_svg: bool) -> re.Pattern[str]:
        special = {"svg", *OPAQUE, *(OPAQUE_IN_SVG if in_svg else TEXT_KINDS)}
        stops = "|".join(map(re.escape, sorted(special | self.by_tag.keys())))
        usual_name = rf"(?!(?:{stops})[ />])[a-z][a-z1-6]*+"
        # What may follow a `<`. The usual forms come first, for speed alone.
        tokens = [r"/(?!svg)[a-z][a-z1-6]*+>"]
        if not self.for_any_tag:
            tokens.append(rf"{usual_name}(?>{USUAL_ATTRIBUTE})*+[ /]*+>")
        # A watched tag is passed over where it plainly lacks the text that each of its steps needs.
        for name, steps in (*self.by_tag.items(), ("", self.for_any_tag)):
            needles = [re.escape(step.needle) for step, _ in steps]
            if needles and all(needles) and name not in special:
                tag = re.escape(name) or usual_name
                tokens.append(rf"{tag}{_PLAIN_ATTRIBUTES}(?![^>]*(?:{'|'.join(needles)}))[^>]*+>")
        if not self.for_any_tag:
            whole = {"title", "desc", "style"} if in_svg else {"script", "style"}
            # With no `<` in it, it makes no difference whether svg's content is raw text.
            content = "[^<]*+" if in_svg else WHOLE_RAW_CONTENT
            for name in sorted(whole - self.by_tag.keys()):
                tokens.append(rf"{name}(?=[ >]){ATTRIBUTES}>{content}</{name}>")
            tokens.append(rf"(?!(?i:{stops}){NAME_END}){TAG_NAME}{ATTRIBUTES}>")
        tokens += [rf"/(?!(?i:svg)){TAG_NAME}>", WHOLE_COMMENT]
        # The watched tag that follows is taken too, unless it changes how the rest is read.
        plain = "|".join(map(re.escape, sorted(self.by_tag.keys() - special))) or "(?!)"
        watched = rf"<({plain})(?=[ >])({ATTRIBUTES})>"
        return re.compile(rf"[^<]*+(?><(?:{'|'.join(tokens)})[^<]*+)*+(?:{watched}|)", re.ASCII)


def _needs_start_tag(step: Step) -> bool:
    if step.tag and not (step.tag.isascii() and step.tag.isprintable()):
        return False
    return bool(step.tests) or (step.tag is not None and step.tag not in _IMPLIED)
