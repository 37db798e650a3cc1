"""The table of forms: what each needs to have recorded, its writer, and its switches."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..._engine.events import Interest
from ..draft.draft import Draft
from ..needs import ALL_SETTINGS, SOURCE, Needs
from ..options import Options
from .writer import Writer

_PIECES = Needs(pieces=True, settings=ALL_SETTINGS, bullets=True, idioms=True, converts=True)
_TEXT = _PIECES | Needs(brackets_marks=True, interest=Interest(["sub"]))
_BLOCKS = _PIECES | Needs(media=True, layout=True)
_CHAT = _BLOCKS | Needs(brackets_marks=True)


class Format(NamedTuple):
    needs: Needs
    class_name: str  # That of a `Writer` or a `Form`. It is imported only when it is used.
    # The defaults of the two switches. None means that the form has no such switch.
    links: bool | None = None
    images: bool | None = None

    @property
    def loaded(self) -> Any:
        return _load(self.class_name)

    def writer(self, draft: Draft, options: Options) -> Writer:
        loaded = self.loaded
        writer: Writer = (
            loaded(draft, options)
            if issubclass(loaded, Writer)
            else _load("block_writer.BlockWriter")(draft, options, loaded(options))
        )
        return writer


@cache
def _load(class_name: str) -> Any:
    module, _, name = class_name.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), name)


FORMATS = {
    "html": Format(SOURCE, "source.SourceWriter"),
    "text": Format(_TEXT, "text.TextWriter", links=False),
    "markdown": Format(_BLOCKS, "markdown.MarkdownForm", links=True, images=True),
    "clean": Format(_BLOCKS | Needs(keeps_tex=True), "clean.CleanForm", links=True, images=True),
}
SERVICES = {
    "telegram": Format(_CHAT, "chat.telegram.TelegramForm", links=True),
    "discord": Format(_CHAT, "chat.discord.DiscordForm", links=True),
    "slack": Format(_CHAT, "chat.slack.SlackForm", links=True),
}
