"""What an element's attributes, or a label beside it, say of the code in it."""

from __future__ import annotations

import re
from functools import lru_cache

from .._base.patterns import lazy_pattern
from .._input.document import DECODED
from .marks import class_words

_NAME = r"[-\w+#.]{1,32}"
_is_name = lazy_pattern(_NAME, re.ASCII).fullmatch
_find_in_class = lazy_pattern(
    rf"(?<!\S)(?:(?:language|lang|src|highlight(?:-source)?)-|brush: ?)({_NAME})(?![^\s;])",
    re.ASCII,
).search
# These are trusted where nothing else says that a word names a language.
_LANGUAGES = frozenset(
    """bash c c# c++ clojure console cpp cs csharp css dart diff dockerfile elixir erlang fish
    fortran go graphql groovy haskell hs html ini java javascript js json jsx julia kotlin latex
    lean lisp lua makefile markdown matlab md nginx objectivec ocaml perl php powershell py python
    r rb ruby rust scala scheme scss sh shell sql swift toml ts tsx typescript xml yaml yml
    zsh""".split()
)
_NO_LANGUAGES = frozenset(
    "default none wrap wrapper container block content code line lines auto undefined".split()
)
# Editors and highlighters that write code with no `pre` give its block one of these classes.
BLOCK_CLASSES = frozenset(
    "cm-content CodeMirror-code view-lines ace_text-layer syntaxhighlighter".split()
)
_has_sign_of_block = lazy_pattern(
    "|".join([*sorted(BLOCK_CLASSES), r"white-space: ?pre\b(?!-)"])
).search
_LONGEST_ATTRIBUTES = 1024
_GUTTER_WORDS = frozenset(
    """gutter gutters ln lnt lineno linenos linenodiv linenum linenums linenumber linenumbers
    linesnum blobnum numbering nums""".split()
)
_LABEL_WORDS = frozenset(("header", "title"))


def may_be_code_block(name: str, attributes: str) -> bool:
    return name == "pre" or (name == "div" and _has_sign_of_block(attributes) is not None)


def names_gutter(classes: str) -> bool:
    return not _GUTTER_WORDS.isdisjoint(class_words(classes))


def names_line(classes: str) -> bool:
    """Return whether a class such as `code-line` says that the element holds a whole line."""
    return re.search(r"(?<!\S)(?:\w+[-_])?line(?!\S)", classes) is not None


def names_code(classes: str) -> bool:
    return "code" in class_words(classes)


def names_code_block(classes: str) -> bool:
    """This proves nothing by itself. The element must also be made of lines of code."""
    return not class_words(classes).isdisjoint(("code", "codeblock", "fragment", "highlight"))


def names_code_label(classes: str) -> bool:
    words = class_words(classes)
    is_of_code = not words.isdisjoint(("code", "codeblock")) and not words.isdisjoint(_LABEL_WORDS)
    return is_of_code or not words.isdisjoint(("lang", "language", "toolbar"))


def language_in(attributes: str, is_code: bool) -> str:
    """Return the language that a `pre` or `code` names or, less `is_code`, a wrapper of one."""
    return _language_in(attributes[:_LONGEST_ATTRIBUTES], is_code) if attributes else ""


@lru_cache(256)
def _language_in(attributes: str, is_code: bool) -> str:
    values = DECODED.attributes(attributes)  # Only ASCII matters, so the encoding does not.
    classes, lang = values.get("class", ""), values.get("lang", "")
    named = [found[1] if (found := _find_in_class(classes)) else ""]
    named += (values.get(name, "") for name in ("data-language", "data-lang", "language"))
    if is_code:
        # `lang` more often names a human language, whose code has two letters.
        named.append(lang if len(lang.partition("-")[0]) > 2 else language_named(lang))
        names = classes.split()
        named += (language_named(each) for each in names if len(each) > 2 or "sourceCode" in names)
    return next((each for each in named if _is_name(each) and each not in _NO_LANGUAGES), "")


def language_named(label: str) -> str:
    """Return the language that a label such as "Python" names, or ""."""
    return label.lower() if label.lower() in _LANGUAGES else ""
