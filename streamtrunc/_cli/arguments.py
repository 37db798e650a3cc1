"""The commands and their flags."""

from __future__ import annotations

from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    RawDescriptionHelpFormatter,
)
from typing import Any, NoReturn

from .. import __version__
from .._excerpt.options import BOUNDARIES, UNITS
from .._excerpt.write.formats import FORMATS, SERVICES
from .._syntax.grammar import ascii_lower

_TOKENIZER: dict[str, Any] = {
    "metavar": "NAME",
    "help": "count --size in the tokens of a tokenizer.json, or of a model on the Hugging Face hub",
}


def build_name() -> str:
    """Return which build is running. Only a function of the pure one has bytecode."""
    return "pure" if hasattr(ascii_lower, "__code__") else "compiled"


class WrongUsage(Exception):
    """The command cannot start. It ends with status 2."""


_DESCRIPTION = """\
Cut HTML anywhere, as it streams, and write it in the form that its reader needs:
a summary, Markdown, text, chunks, chat messages, a snippet or a link preview."""
_EXAMPLES = """\
examples:
  streamtrunc summary post.html
  streamtrunc markdown --main-content page.html
  streamtrunc paginate --format markdown --size 2000 --json manual/
  streamtrunc preview https://www.python.org/

Each command reads files, folders or stdin. For its flags: streamtrunc COMMAND --help"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WrongUsage(f"{message} (see {self.prog} --help)")


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="streamtrunc",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    version = f"streamtrunc {__version__} ({build_name()})"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, add_flags in (
        ("summary", "print each post's opening, ready to publish", _summary_flags),
        ("excerpt", "print the first block of each document", _excerpt_flags),
        ("truncate", "cut each document to a budget", _excerpt_flags),
        ("split", "print what truncate does, and then the rest", _excerpt_flags),
        ("paginate", "cut each document into parts", _paginate_flags),
        ("text", "print the displayed text of each document", _text_flags),
        ("markdown", "print each document as Markdown", _written_form_flags),
        ("clean", "print each document as HTML that is safe to show", _written_form_flags),
        ("messages", "cut each document into messages for a chat service", _messages_flags),
        ("blurb", "print one line of each document's opening prose", _blurb_flags),
        ("snippet", "print the passage that best matches a query", _snippet_flags),
        ("passages", "print the passages that best answer a question", _passages_flags),
        ("outline", "print the headings of each document", _outline_flags),
        ("preview", "print the title and description of each page or URL", _preview_flags),
        ("capture", "print what selectors match", _capture_flags),
        ("run", "run a chain of handlers", _run_flags),
        ("test", "test a module's handlers against its .test and .expected files", _test_flags),
    ):
        # A flag that is not given is absent, so that the library's own default holds. Abbreviations
        # are off, since a later flag could break them.
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=SUPPRESS, allow_abbrev=False
        )
        add_flags(command)
        if name != "test":
            _document_flags(command)
    return parser


def _document_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("inputs", nargs="*", default=[], metavar="INPUT", help="files or folders; - or none: stdin")
    add("--json", action="store_true", default=False, help="print each result as a JSON line")
    add("--jobs", type=_positive, default=1, metavar="N", help="use N processes")
    add("--encoding", metavar="LABEL", help="the input's encoding, whatever its <meta> says")
    add("--max-tag", type=_positive, metavar="N", help="refuse a tag longer than N")
    add("--max-depth", type=_positive, metavar="N", help="refuse nesting deeper than N")
    add("--max-held", type=_positive, metavar="N", help="refuse to hold back more than N")


def _excerpt_flags(command: ArgumentParser, only: str = "", without: str = "") -> None:
    """Add the flags of `excerpt`: all, `only` some, or all `without` some, for the other cuts."""
    only = only.replace("--within", "--within --section --start --end")
    only = only.replace("--unit", "--unit --tokenizer")

    def add(flag: str, **settings: Any) -> None:
        if flag in only.split() if only else flag not in without.split():
            command.add_argument(flag, **settings)

    add("--blocks", type=_count_or_all, metavar="N", help="keep N top-level blocks, or 'all'")
    add("--min-words", type=_count, metavar="N", help="go on past --blocks until N words are kept")
    add("--words", type=_count, metavar="N", help="keep at most N words")
    add("--chars", type=_count, metavar="N", help="keep at most N displayed characters")
    add("--size", type=_count, metavar="N", help="the most that a whole result may measure")
    add("--unit", choices=UNITS, help="what --size counts; utf-8 bytes by default")
    add("--tokenizer", **_TOKENIZER)
    add("--boundary", choices=BOUNDARIES, help="back up to the last one that fits")
    add("--marker", metavar="TEXT", help="cut at the comment <!--TEXT-->, if there is one")
    add("--ellipsis", metavar="TEXT", help="what to add where a budget cuts")
    add("--read-more", metavar="HTML", help="what to add where more follows; it is not escaped")
    add("--skip", metavar="SELECTOR", help="top-level blocks to pass over; '' for none")
    add("--within", metavar="SELECTOR", help="look inside the first match, not the body")
    add("--main-content", action="store_true", help="look only at a page's main content")
    add("--section", metavar="ID", help="keep only what a link to #ID leads to")
    add("--start", type=_count, metavar="N", help="keep only what lies from this byte offset on")
    add("--end", type=_count, metavar="N", help="keep only what lies before this byte offset")
    add("--prose", action="store_true", help="count only paragraphs with words as blocks")
    add("--drop", metavar="SELECTOR", help="remove matches at any depth")
    add("--drop-ids", action="store_true", help="remove id attributes")
    add("--base-url", metavar="URL", help="resolve links and images against this")


def _summary_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--words", type=_count_or_all, metavar="N", help="at most N words, or 'all'; 120 by default"
    )
    add("--prose", action=BooleanOptionalAction, help="open on the first real paragraph, or not")
    add("--drop-ids", action=BooleanOptionalAction, help="remove id attributes, or not")
    _excerpt_flags(command, without="--words --prose --drop-ids")


def _paginate_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--before", metavar="SELECTOR", help="start a part at each match")
    add("--format", choices=[*FORMATS, *SERVICES], help="the form of each part")
    _switch_flags(command)
    add("--overlap", type=_count, metavar="N", help="repeat up to N units of the part before")
    add("--repeat-headings", action="store_true", help="open a part with the headings in force")
    add("--repeat-table-headers", action="store_true", help="repeat a continued table's header")
    _excerpt_flags(
        command, "--words --chars --size --unit --marker --within --main-content --drop --base-url"
    )


def _text_flags(command: ArgumentParser) -> None:
    command.add_argument("--links", action="store_true", help="put each link's URL after its text")
    _output_flag(command)
    _excerpt_flags(command, without="--read-more --drop-ids")


def _switch_flags(command: ArgumentParser) -> None:
    command.add_argument("--links", action=BooleanOptionalAction, help="write links, or only text")
    command.add_argument("--images", action=BooleanOptionalAction, help="write images, or not")


def _output_flag(command: ArgumentParser) -> None:
    command.add_argument(
        "--output", metavar="PATH", help="write to a file, or a folder for several"
    )


def _written_form_flags(command: ArgumentParser) -> None:
    _output_flag(command)
    _switch_flags(command)
    _excerpt_flags(command, without="--read-more --drop-ids")


def _messages_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--service", required=True, choices=SERVICES, help="whose markup")
    add("--size", type=_positive, metavar="N", help="the most in a message, if not the service's")
    _excerpt_flags(command, "--within --main-content --drop --base-url")


def _blurb_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--size", type=_count, metavar="N", help="the most that it may measure; 160 by default")
    add("--unit", choices=UNITS, help="what --size counts; code points by default")
    add("--tokenizer", **_TOKENIZER)
    _excerpt_flags(command, "--ellipsis --within --main-content --drop")


def _snippet_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--query", required=True, metavar="TEXT", help='words, "quoted phrases" and prefixes*')
    add("--words", type=_count_or_all, metavar="N", help="30 by default; 'all' for --chars alone")
    _excerpt_flags(command, "--chars --ellipsis --within --main-content --drop")


def _passages_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--query", required=True, metavar="TEXT", help="a question, or words as for snippet")
    add("--size", type=_positive, required=True, metavar="N", help="the most for all passages")
    add("--format", choices=FORMATS, help="the form of each passage")
    _switch_flags(command)
    _excerpt_flags(command, "--unit --within --main-content --drop --base-url")


def _outline_flags(command: ArgumentParser) -> None:
    _excerpt_flags(command, "--within --main-content --drop")


def _preview_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--url", help="the address of a page that is given as a file")
    add("--need", type=_names, action="extend", metavar="A,B", help="fields to read on for")
    add("--max-bytes", type=_positive, metavar="N", help="stop reading after N bytes")
    add("--timeout", type=_seconds, metavar="SECONDS", help="for the whole fetch of a URL")
    add("--header", type=_header, action="append", metavar="'NAME: VALUE'", help="for requests")
    add("--allow-private", action="store_true", help="fetch from addresses that are not public")


def _capture_flags(command: ArgumentParser) -> None:
    command.add_argument(
        "--field",
        type=_field,
        action="append",
        required=True,
        metavar="KEY=SELECTOR",
        help="what to capture; the selector may end in ::text, ::html or ::attr(name)",
    )


def _run_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--config", required=True, metavar="FILE", help="the chain's TOML file")
    add("--output", metavar="PATH", help="a file, or a folder for several; it may be the input")
    add("--url", help="the document's address, for the handlers")
    add("--on-error", choices=("raise", "log"), help="'log' goes on without a failing handler")


def _test_flags(command: ArgumentParser) -> None:
    command.add_argument("modules", nargs="+", metavar="FILE.py")
    command.add_argument("--config", metavar="FILE", help="a TOML file of settings")


def _count(text: str, least: int = 0) -> int:
    if not (text.isdecimal() and len(text) < 20 and int(text) >= least):
        raise ArgumentTypeError(f"{text!r} is not an integer of {least} or more")
    return int(text)


def _positive(text: str) -> int:
    return _count(text, 1)


def _count_or_all(text: str) -> int | None:
    return None if text == "all" else _count(text)


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _pair(text: str, separator: str, form: str) -> tuple[str, str]:
    name, found, value = text.partition(separator)
    if not (found and name.strip()):
        raise ArgumentTypeError(f"{text!r} is not of the form {form}")
    return name.strip(), value.strip()


def _header(text: str) -> tuple[str, str]:
    return _pair(text, ":", "'NAME: VALUE'")


def _field(text: str) -> tuple[str, str]:
    if "[" in text.partition("=")[0]:  # The `=` is the selector's own.
        raise ArgumentTypeError(f"{text!r} is not of the form KEY=SELECTOR")
    return _pair(text, "=", "KEY=SELECTOR")
