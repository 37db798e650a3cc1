"""Patterns for plain markup, which needs no rule and no repair, made from the table of elements.

Each is built for a listener's interest. A watched attribute is a pair of a name and its *needles*,
which say what values matter to the listener:

- "none|hidden": a value that contains one of these escaped texts, in upper or lower case;
- "^" and a pattern: a value whose start matches that pattern;
- "": every value.
"""

from __future__ import annotations

import re
from functools import lru_cache

from .elements import HEADINGS, PHRASING
from .grammar import (
    ATTRIBUTES,
    COMMENT_END,
    NAME_END,
    SPACE,
    TAG_NAME,
    TEXT_KINDS,
    USUAL_ATTRIBUTE,
    USUAL_NAME,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final, TypeAlias

    Watched: TypeAlias = frozenset[tuple[str, str]]

# This bounds how far a match that fails can have read.
_MOST_ELEMENTS: Final = 32
_SHORT_TEXT: Final = 200  # A built-in search is quicker than a pattern over text longer than this.
PHRASE_DEPTH: Final = 2  # The elements of a phrase nest at most this deep.
_WHOLE_COMMENT: Final = rf"!--(?!-?>)[^-]*+(?>(?!{COMMENT_END})-[^-]*+)*+{COMMENT_END}"
# Most scripts have a `<`, but none that could end them or change how they end.
_PLAIN_RAW_TEXT: Final = r"[^<]*+(?><(?!/[sS][cCtT]|!--)[^<]*+)*+"

_METAS: Final = (
    rf"(<(?:meta|link)(?= ){ATTRIBUTES}>(?>(?:{SPACE}*+<meta(?= ){ATTRIBUTES}>){{0,64}}))"
)

# No tag of a phrase has a `>` in a value.
replace_phrase_tags = re.compile("<[^>]*+>").sub
# Groups: text, and the `/`, name and attributes of any tag after it.
phrase_tokens = re.compile(r"([^<]*+)(?:<(/?)([a-z]++)([^>]*+)>)?").finditer


def _unwatched(watched: Watched, stops: str) -> str:
    """Attributes in their usual form, as far as the first that may be a watched one.

    A value has none of the characters in `stops`.
    """
    needles: dict[str, list[str]] = {}
    for name, needle in sorted(watched):
        needles.setdefault(re.escape(name), []).append(needle)
    forms = []
    for name, each in needles.items():
        if all(each):
            anchored = "".join(f"(?!{needle[1:]})" for needle in each if needle[0] == "^")
            free = "|".join(needle for needle in each if needle[0] != "^")
            forms.append(f'{name}="{anchored}{_without(free, stops)}')
    other = f"(?!(?:{'|'.join(needles)})=)" if needles else ""
    forms.append(f'{other}{USUAL_NAME}="[^{stops}]*+')
    return f'(?> (?:{"|".join(forms)})")*+'


def _without(needles: str, stops: str) -> str:
    """A value with none of the needles, and no reference, which could spell one."""
    if not needles:
        return f"(?!&)[^{stops}]*+"
    # Testing only at the needles' first letters is ten times as fast as testing everywhere.
    endings: dict[str, dict[str, None]] = {}
    for initial, ending in re.findall(r"(\\.|[^|])((?:\\.|[^|])*)", needles):
        endings.setdefault(initial.lower() + initial.upper(), {})[ending] = None
    needle = "|".join(f"[{each}](?i:{'|'.join(endings[each])})" for each in endings)
    initials = "".join(endings)
    others = f"[^&{stops}{initials}]*+"
    return f"{others}(?>(?=[{initials}])(?!{needle}).{others})*+"


def _phrase(watched: Watched, wanted: frozenset[str], group: int) -> str:
    """Text and whole inline elements. It has two groups of its own, from the number `group` on."""
    names = sorted(PHRASING - wanted)
    inner_names = "|".join(name for name in names if name != "a") or "(?!)"
    # A group inside a possessive repeat is a SystemError in Python 3.11.7.
    inner = rf"(?>(?:<({inner_names})>[^<]*+</\{group + 1}>[^<]*+){{0,{_MOST_ELEMENTS}}})"
    attributes = _unwatched(watched, '">')
    element = rf"<({'|'.join(names) or '(?!)'}){attributes}>[^<]*+{inner}</\{group}>"
    return rf"[^<]*+(?>(?:{element}[^<]*+){{0,{_MOST_ELEMENTS}}})"


# The groups of a token's pattern. The last of them that takes part tells what follows the text.
TEXT: Final = 1
INLINE: Final = 2  # This takes part if the text is a phrase with an element. Group 3 is its own.
END_TAG: Final = 4  # Its name.
NAME: Final = 5
START_TAG: Final = 6  # Its attributes.
WATCH: Final = 7  # This takes part if an attribute may be watched.
WHOLE_ELEMENT: Final = 8  # The text between the start tag and its end tag.
COMMENT: Final = 9
METAS: Final = 10


@lru_cache(maxsize=64)
def token_pattern(
    watched: Watched, wanted: frozenset[str] | None, in_head: bool = False, takes_whole: bool = True
) -> re.Pattern[str]:
    """Text, and then a tag or comment if there is one.

    With `wanted`, the text is a phrase. In a head, which other text would end, it is white space.
    """
    if wanted is None:
        return _token(f"({SPACE if in_head else '[^<]'}*+)(?:()()){{0}}", watched, takes_whole)
    return _token(f"({_phrase(watched, wanted, INLINE)})", watched, takes_whole)


@lru_cache(maxsize=64)
def head_pattern(watched: Watched, wanted: frozenset[str], metas: bool) -> re.Pattern[str]:
    """Like `token_pattern`, for a head where neither text nor comments are wanted.

    Its "text" also takes in comments, and the unwanted elements that have no markup in them. With
    `metas`, a `meta` or `link` tag and the `meta` tags after it are one token.
    """
    voids, codes = (
        "|".join(sorted(names - wanted)) or "(?!)" for names in ({"link"}, {"script", "style"})
    )
    attributes = _unwatched(watched, '"')
    # WordPress writes the attributes of its many scripts and style sheets in single quotes.
    single_quoted = attributes.replace('"', "'").replace("(?> ", "(?> ++")
    attributes = f"(?:{attributes}(?= ?/?>)|{single_quoted})"
    code = rf"({codes}){attributes}>[^<]{{0,{_SHORT_TEXT}}}+</\3>"
    passed = rf"<(?:{voids}{attributes} ?/?>|{code}|{_WHOLE_COMMENT}){SPACE}*+"
    text = f"((){{0}}{SPACE}*+(?>(?:{passed}){{0,{_MOST_ELEMENTS}}}))"
    return _token(text, watched, True, _METAS if metas else "")


def _token(text: str, watched: Watched, takes_whole: bool, metas: str = "") -> re.Pattern[str]:
    attributes = f"{ATTRIBUTES}(){{0}}"
    if watched:
        attributes = _unwatched(watched, '"') + f"(?:(?=>)| ?/(?=>)|(){ATTRIBUTES})"
    content = rf"(?:([^<]{{0,{_SHORT_TEXT}}}+)</\{NAME}>|)" if takes_whole else "(){0}"
    start_tag = rf"({TAG_NAME})({attributes})>{content}"
    token = rf"<(?:/({TAG_NAME})>|{start_tag}|{_WHOLE_COMMENT}())"
    return re.compile(
        rf"{text}(?:(?!<meta |<link ){token}|{metas}|)" if metas else rf"{text}(?:{token}|)"
    )


@lru_cache(maxsize=64)
def skim_pattern(wanted: frozenset[str], in_svg: bool) -> re.Pattern[str]:
    """Passes over text, and over the tokens that are not wanted and change nothing after them.

    Where a wanted start tag follows, groups 2 and 3 are its name and attributes. If it starts raw
    text, group 1 repeats the name, and group 4 is that text, which must have no `<` before its end.
    """
    special = {"svg", "math", "frameset", *TEXT_KINDS, *(["image"] if "img" in wanted else [])}
    special |= {"desc", "foreignobject"} if in_svg else set()
    stops = "|".join(map(re.escape, sorted(special | wanted)))
    # In svg a script is markup and not raw text, so only one with no `<` reads the same both ways.
    content = "[^<]*+" if in_svg else _PLAIN_RAW_TEXT
    whole = {"script", "style", *(("title", "desc") if in_svg else ())} - wanted
    # These may follow a `<`. The first two are special cases of later ones, and only save time.
    passed = [
        r"/(?!svg)[a-z][a-z1-6]*+>",
        rf"(?!(?:{stops})[ />])[a-z][a-z1-6]*+(?>{USUAL_ATTRIBUTE})*+[ /]*+>",
        *(rf"{name}(?=[ >]){ATTRIBUTES}>{content}</{name}>" for name in sorted(whole)),
        rf"(?!(?i:{stops}){NAME_END}){TAG_NAME}{ATTRIBUTES}>",
        rf"/(?!(?i:svg)){TAG_NAME}>",
        _WHOLE_COMMENT,
    ]
    raw = wanted & ({"title"} if in_svg else TEXT_KINDS.keys() - {"plaintext"})
    names = "|".join(map(re.escape, sorted(wanted - special | raw))) or "(?!)"
    is_raw = "|".join(sorted(raw)) or "(?!)"
    tag = rf"(?=({is_raw})[ >]|)({names})(?=[ >])({ATTRIBUTES})>(?(1)(?<!/>)([^<\0]*+)</\2>)"
    return re.compile(rf"[^<]*+(?><(?:{'|'.join(passed)})[^<]*+)*+(?:<{tag}|)", re.ASCII)


@lru_cache(maxsize=64)
def element_pattern(
    names: frozenset[str], watched: Watched, wanted: frozenset[str]
) -> re.Pattern[str]:
    """A whole element after any white space. Group 3 is its phrase, which starts with a word."""
    start_tag = f"<({'|'.join(sorted(names - wanted)) or '(?!)'})" + _unwatched(watched, '"')
    has_word = "(?=(?:<[a-z][^>]*+>)*+[a-zA-Z0-9])"
    return re.compile(rf"{SPACE}*+({start_tag}>{has_word}({_phrase(watched, wanted, 4)})</\2>)")


@lru_cache(maxsize=64)
def text_start_pattern(watched: Watched, wanted: frozenset[str]) -> re.Pattern[str]:
    """Matches start tags that hide nothing, and then a letter or digit."""
    names = (PHRASING | HEADINGS | {"p", "div", "ul", "ol", "li", "blockquote", "pre"}) - wanted
    attributes = _unwatched(watched, '"')
    start_tag = f"<(?:{'|'.join(sorted(names)) or '(?!)'})(?=[ >]){attributes}>"
    return re.compile(rf"{SPACE}*+(?>{start_tag}{SPACE}*+)*+[a-zA-Z0-9]")
