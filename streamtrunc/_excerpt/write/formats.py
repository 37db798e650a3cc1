"""The table of forms: what each needs to have recorded, and its writer."""

from __future__ import annotations

from typing import NamedTuple

from ..needs import SETTINGS_FOR_LAYOUT, SOURCE, Needs
from .source import SourceWriter
from .text import TextWriter
from .writer import Writer


class Format(NamedTuple):
    needs: Needs
    writer: type[Writer]


FORMATS = {
    "html": Format(SOURCE, SourceWriter),
    "text": Format(Needs(settings=SETTINGS_FOR_LAYOUT, bullets=True), TextWriter),
}
