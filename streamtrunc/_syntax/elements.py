"""What the HTML standard says about each element, as tables of flags."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Structure
EMPTY = 1 << 0  # Void, or self-closed in svg or math.
SPECIAL = 1 << 1  # The end tag of an ordinary element outside it is ignored.
SCOPE = 1 << 2  # Nothing outside it is closed from inside, except by table parts.
ITEM_SCOPE = 1 << 3  # A new `li`, `dd` or `dt` closes none outside it.
CLOSES_P = 1 << 4
FORMATTING = 1 << 5  # A browser reopens it until it meets its end tag.
FOREIGN = 1 << 6  # In svg or math.
MATH = 1 << 7
HTML_INSIDE = 1 << 8  # A foreign element whose children are HTML.
OWN_RULES = 1 << 9  # The body's rules do not hold for its children.
OUTSIDE_TABLE = 1 << 10  # A table part with no table, whose tags a browser ignores.
ENDED = 1 << 11  # Its end tag came early: it closes as soon as its children have.
# Display
BLOCK = 1 << 12  # Its edges part words.
UNDISPLAYED = 1 << 13
MEDIA = 1 << 14  # Shows something other than text.
FALLBACK = 1 << 15  # Shown, but its content is not.

FENCES = SPECIAL | SCOPE | ITEM_SCOPE | FOREIGN

HEADINGS = _names("h1 h2 h3 h4 h5 h6")
TABLE_SECTIONS = _names("tbody thead tfoot")
TABLE_PARTS = TABLE_SECTIONS | _names("caption colgroup col tr td th")
HEAD_CONTENT = _names("base basefont bgsound link meta noframes script style template title")
HEAD_NOSCRIPT_CONTENT = _names("basefont bgsound link meta noframes style")
IMPLIED_END = _names("dd dt li optgroup option p rb rp rt rtc")
VOID = _names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source "
    "track wbr"
)
_GROUPING = _names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure "
    "footer header hgroup listing main menu nav ol pre search section summary ul"
)
# Their end tags close whatever is open inside them.
CLOSED_IN_SCOPE = _GROUPING | _names("applet button dd dt marquee object select")
# These end svg and math wherever they stand.
LEAVES_FOREIGN = HEADINGS | _names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta "
    "nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"
)

_CLOSES_P = _GROUPING | HEADINGS | _names("p form li dd dt hr table xmp plaintext")
_SCOPE = _names("applet caption html marquee object select table td template th")
_SPECIAL = (_CLOSES_P - {"dialog"}).union(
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


HTML_FLAGS = _table(
    (EMPTY, VOID),
    (SPECIAL, _SPECIAL),
    (SCOPE, _SCOPE),
    (ITEM_SCOPE, _SPECIAL - {"address", "div", "p"}),
    (CLOSES_P, _CLOSES_P),
    (FORMATTING, _names("a b big code em font i nobr s small strike strong tt u")),
    (OWN_RULES, _names("html head frameset colgroup")),
    (BLOCK, _CLOSES_P | TABLE_PARTS | _names("html body legend optgroup option")),
    (UNDISPLAYED, HEAD_CONTENT | _names("head noscript noembed datalist rp")),
    (MEDIA, _names("audio canvas embed iframe img object video input select textarea")),
    (FALLBACK, _names("audio canvas iframe video")),
)
_INTEGRATION_POINT = SPECIAL | SCOPE | ITEM_SCOPE
SVG_FLAGS = _table(
    (_INTEGRATION_POINT | HTML_INSIDE, _names("foreignobject desc title")),
    (UNDISPLAYED, _names("defs desc metadata script style symbol title")),
    (BLOCK, _names("text foreignobject")),
    (MEDIA, _names("svg")),
)
MATH_FLAGS = _table(
    (_INTEGRATION_POINT | HTML_INSIDE, _names("mi mo mn ms mtext")),
    (_INTEGRATION_POINT, _names("annotation-xml")),
    (UNDISPLAYED, _names("annotation annotation-xml script style")),
)
