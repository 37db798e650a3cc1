"""The table of forms: what each needs to have recorded, its writer, and its switches."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ..._engine.events import Interest
from ..needs import ALL_SETTINGS, SOURCE, Needs
from .writer import Writer

_PIECES = Needs(pieces=True, settings=ALL_SETTINGS, bullets=True, idioms=True, afresh=True)
_TEXT = _PIECES | Needs(interest=Interest(["sup", "sub"]))
_BLOCKS = _PIECES | Needs(media=True, layout=True)


class Format(NamedTuple):
    needs: Needs
    writer_name: str  # The module and class. It is imported only when the form is used.
    # The defaults of the two switches. None means that the form has no such switch.
    links: bool | None = None
    images: bool | None = None

    @property
    def writer(self) -> type[Writer]:
        return _load(self.writer_name)


@cache
def _load(writer_name: str) -> type[Writer]:
    module, _, name = writer_name.rpartition(".")
    writer: type[Writer] = getattr(import_module(f"{__package__}.{module}"), name)
    return writer


FORMATS = {
    "html": Format(SOURCE, "source.SourceWriter"),
    "text": Format(_TEXT, "text.TextWriter", links=False),
    "markdown": Format(_BLOCKS, "markdown.MarkdownWriter", links=True, images=True),
    "clean": Format(_BLOCKS, "clean.CleanWriter", links=True, images=True),
}
SERVICES = {
    "telegram": Format(_BLOCKS, "chat.telegram.TelegramWriter", links=True),
    "discord": Format(_BLOCKS, "chat.discord.DiscordWriter", links=True),
    "slack": Format(_BLOCKS, "chat.slack.SlackWriter", links=True),
}
