"""What the HTML standard says about each element, as tables of flags."""

from __future__ import annotations

from .grammar import TEXT_KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Structure
EMPTY: Final = 1 << 0  # Void, or self-closed in svg or math.
SPECIAL: Final = 1 << 1  # The end tag of an ordinary element outside it is ignored.
SCOPE: Final = 1 << 2  # Nothing outside it is closed from inside, except by table parts.
ITEM_SCOPE: Final = 1 << 3  # A new `li`, `dd` or `dt` closes none outside it.
CLOSES_P: Final = 1 << 4
FORMATTING: Final = 1 << 5  # A browser reopens it until it meets its end tag.
FOREIGN: Final = 1 << 6  # In svg or math.
MATH: Final = 1 << 7
HTML_INSIDE: Final = 1 << 8  # A foreign element whose children are HTML.
OWN_RULES: Final = 1 << 9  # The body's rules do not hold for its children.
OUTSIDE_TABLE: Final = 1 << 10  # A table part with no table, whose tags a browser ignores.
ENDED: Final = 1 << 11  # Its end tag came early: it closes as soon as its children have.
ENDS_BY_RULE: Final = 1 << 12  # Its own end tag may do more, or less, than close it.
RAW: Final = 1 << 13  # Its content is text, whatever it looks like.
# Display
BLOCK: Final = 1 << 14
PARTS_WORDS: Final = 1 << 15  # Blocks, `br` and `button`.
UNDISPLAYED: Final = 1 << 16
MEDIA: Final = 1 << 17  # Shows something other than text.
FALLBACK: Final = 1 << 18  # Shown, but its content is not.
# Set by the engine
WATCHED: Final = 1 << 19  # It may have an attribute that a listener watches.
REPORTED: Final = 1 << 20  # The listener has heard of it, and so hears of its end.
SELF_CLOSED: Final = 1 << 21  # It is empty because XHTML says so, where HTML would keep it open.
# Set by the recorder
NOTED: Final = 1 << 22  # Something waits for its end.
OVERRIDDEN: Final = 1 << 23  # It has an `override`, which says how it is to be read.
PARTS_CHILDREN: Final = 1 << 24  # It is a flex or grid box, whose items are separate words.

HEADINGS: Final = _names("h1 h2 h3 h4 h5 h6")
TABLE_SECTIONS: Final = _names("tbody thead tfoot")
TABLE_PARTS: Final = TABLE_SECTIONS | _names("caption colgroup col tr td th")
HEAD_CONTENT: Final = _names("base basefont bgsound link meta noframes script style template title")
HEAD_NOSCRIPT_CONTENT: Final = _names("basefont bgsound link meta noframes style")
CONTROLS: Final = _names("button label")
IMPLIED_END: Final = _names("dd dt li optgroup option p rb rp rt rtc")
VOID: Final = _names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source "
    "track wbr"
)
_GROUPING: Final = _names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure "
    "footer header hgroup listing main menu nav ol pre search section summary ul"
)
# Their end tags close whatever is open inside them.
CLOSED_IN_SCOPE: Final = _GROUPING | _names("applet button dd dt marquee object select")
# These end svg and math wherever they stand.
LEAVES_FOREIGN: Final = HEADINGS | _names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta "
    "nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"
)

# Well nested, these close nothing and hide nothing, so they can be read as part of their text.
PHRASING: Final = _names(
    "a abbr b cite code del em font i ins kbd mark q s small span strong sub sup tt u var"
)

_CLOSES_P: Final = _GROUPING | HEADINGS | _names("p form li dd dt hr table xmp plaintext")
_SCOPE: Final = _names("applet caption html marquee object select table td template th")
_SPECIAL: Final = (_CLOSES_P - {"dialog"}).union(
    _SCOPE,
    TABLE_PARTS,
    HEAD_CONTENT,
    _names("body button frameset head iframe noembed noscript textarea"),
) - VOID


def _table(*rows: tuple[int, frozenset[str]]) -> dict[str, int]:
    flags: dict[str, int] = {}
    for flag, names in rows:
        for name in names:
            flags[name] = flags.get(name, 0) | flag
    return flags


HTML_FLAGS: Final = _table(
    (EMPTY, VOID),
    (SPECIAL, _SPECIAL),
    (SCOPE, _SCOPE),
    (ITEM_SCOPE, _SPECIAL - {"address", "div", "p"}),
    (CLOSES_P, _CLOSES_P),
    (FORMATTING, _names("a b big code em font i nobr s small strike strong tt u")),
    (OWN_RULES, _names("html head frameset colgroup")),
    (ENDS_BY_RULE, _names("body form template")),
    (RAW, frozenset(TEXT_KINDS)),
    (PARTS_WORDS, _names("br button")),
    (BLOCK | PARTS_WORDS, _CLOSES_P | TABLE_PARTS | _names("html body legend optgroup option")),
    (UNDISPLAYED, HEAD_CONTENT | _names("head noscript noembed datalist rp rt")),
    (MEDIA, _names("audio canvas embed iframe img object video input select textarea")),
    (FALLBACK, _names("audio canvas iframe video")),
    (WATCHED, _names("dialog")),  # It is hidden where it lacks an attribute.
)
_INTEGRATION_POINT: Final = SPECIAL | SCOPE | ITEM_SCOPE
SVG_FLAGS: Final = _table(
    (_INTEGRATION_POINT | HTML_INSIDE, _names("foreignobject desc title")),
    (UNDISPLAYED, _names("defs desc metadata script style symbol title")),
    (BLOCK | PARTS_WORDS, _names("text foreignobject")),
    (ENDS_BY_RULE, _names("html")),
    (MEDIA, _names("svg")),
)
MATH_FLAGS: Final = _table(
    (_INTEGRATION_POINT | HTML_INSIDE, _names("mi mo mn ms mtext")),
    (_INTEGRATION_POINT, _names("annotation-xml")),
    (UNDISPLAYED, _names("annotation annotation-xml script style")),
    (ENDS_BY_RULE, _names("html")),
)


def html_flags(name: str, is_in_text: bool = False) -> int:
    """A custom element is taken for a block, unless it is in a paragraph or a heading."""
    is_block = "-" in name and not (is_in_text or name.startswith("mjx-"))  # MathJax's are inline.
    unusual = BLOCK | PARTS_WORDS if is_block else WATCHED if name.endswith(":math") else 0
    return HTML_FLAGS.get(name, unusual)


def local_name(name: str) -> str:
    """XHTML may give MathML's elements a prefix, as in `m:math`."""
    return "math" if name.endswith(":math") else name
