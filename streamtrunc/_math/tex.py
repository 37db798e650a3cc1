"""The names that TeX gives to symbols, and the signs by which it is known in a text."""

from __future__ import annotations

import re
from itertools import accumulate

from .._base.patterns import lazy_pattern
from .._text.display import single_spaced

LONGEST_TEX = 1 << 14
DEEPEST = 40  # A formula that is nested further is read as its mere text.

_NAMED = """
alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ
phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ
Phi Φ Psi Ψ Omega Ω times × div ÷ pm ± mp ∓ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ oplus ⊕ ominus ⊖
otimes ⊗ odot ⊙ cap ∩ cup ∪ wedge ∧ vee ∨ setminus ∖ leq ≤ geq ≥ neq ≠ approx ≈ equiv ≡ sim ∼
simeq ≃ cong ≅ propto ∝ ll ≪ gg ≫ prec ≺ succ ≻ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆
supseteq ⊇ perp ⊥ parallel ∥ mid ∣ vdash ⊢ models ⊨ rightarrow → leftarrow ← leftrightarrow ↔
Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ mapsto ↦ uparrow ↑ downarrow ↓ longrightarrow ⟶
implies ⟹ iff ⟺ sum ∑ prod ∏ coprod ∐ int ∫ iint ∬ iiint ∭ oint ∮ bigcup ⋃ bigcap ⋂ infty ∞
partial ∂ nabla ∇ forall ∀ exists ∃ neg ¬ emptyset ∅ aleph ℵ hbar ℏ ell ℓ Re ℜ Im ℑ angle ∠
top ⊤ dagger † prime ′ ldots … cdots ⋯ vdots ⋮ ddots ⋱ langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋
lceil ⌈ rceil ⌉ Vert ‖ triangle △ square □ degree °
""".split()
SYMBOLS = dict(zip(_NAMED[::2], _NAMED[1::2], strict=True))
NAMES = {symbol: name for name, symbol in SYMBOLS.items()}
_ALIASES = """le ≤ ge ≥ ne ≠ to → gets ← land ∧ lor ∨ lnot ¬ dots … lt < gt > vert | lvert | rvert |
lVert ‖ rVert ‖ lbrace { rbrace } lbrack [ rbrack ] varnothing ∅ colon : backslash \\""".split()
SYMBOLS |= zip(_ALIASES[::2], _ALIASES[1::2], strict=True)
FUNCTIONS = frozenset(
    """arccos arcsin arctan arg cos cosh cot csc deg det dim exp gcd inf ker lim liminf limsup ln
    log max min sec sin sinh sup tan tanh""".split()
)
# By its name, the combining mark of each accent.
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "overline": "\u0305"}
ACCENTS |= {"dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7", "check": "\u030c"}
_COMMANDS = frozenset(
    """frac dfrac tfrac sqrt left right text begin binom operatorname displaystyle mathbf mathbb
    mathcal mathrm boldsymbol""".split()
).union(SYMBOLS, FUNCTIONS, ACCENTS)

_find_commands = lazy_pattern(r"(?<!:)\\([a-zA-Z]+)").findall
_commands_and_groups = lazy_pattern(r"\\[a-zA-Z]+|\{[^{}]*\}").sub
_has_phrase = lazy_pattern(
    r"[^\W\d_]{3},? +[^\W\d_]{3}|[^\W\d_]{4} +[^\W\d_]{2}|[^\W\d_]{2} +[^\W\d_]{4}"
).search
_has_word = lazy_pattern(r"[a-zA-Z]{3}|[^\W\d_\0-\u03ff\u2100-\u214f]").search
# An escape, a percentage in the last line, or a comment. A command before that must not grow.
_comments = lazy_pattern(r"(\\[\\%])|(?<=\d)(%)(?=[^\n%]*+(?:%|\Z))|%.*\n?(?=([a-zA-Z]?))").sub
_match_delimited = lazy_pattern(
    r"(?s)\\\(((?:(?!\\\)).)+)\\\)|\$([^$]+)\$|\\\[((?:(?!\\\]).)+)\\\]|\$\$((?:(?!\$\$).)+)\$\$"
    r"|(\\begin\{([a-z]+\*?)\}.*\\end\{\6\})"
).fullmatch

LONGEST_IN_TEXT = 4096
_ENVIRONMENTS = (
    r"(?:equation|align(?:at|ed)?|flalign|gather|multline|eqnarray|cases|[pbvBV]?matrix)"
)
_AT_MOST = f"{{1,{LONGEST_IN_TEXT // 2}}}+"
# The last group that takes part is the formula. Prices have dollar signs too, so one needs edges.
find_delimited = lazy_pattern(
    rf"(?s)\\\(((?:[^\\]|\\[^()]){_AT_MOST})\\\)|\\\[((?:[^\\]|\\[^\[\]]){_AT_MOST})\\\]"
    rf"|(\\begin\{{({_ENVIRONMENTS}\*?)\}}(?:(?!\\(?:begin|end)\{{\4\}}).){_AT_MOST}\\end\{{\4\}})"
    rf"|\$\$((?:[^$\\]|\\[^$()\[\]]){_AT_MOST})\$\$"
    rf"|\$(?<![\w\\$].)(?!\s)((?:[^$%\\\f]|\\[^$()\[\]]){_AT_MOST})(?<!\s)\$(?![\w$])"
).search
_has_script = lazy_pattern(r"\A[a-zA-Z](?:_\w)?\Z|[_^]\{|[\w)]\^\w").search
_has_operation = lazy_pattern(r"=|[\w)] [-+<>] [\w(]").search


def is_surely_tex(text: str, opener: str) -> bool:
    """Return whether what stands between delimiters in a sentence is TeX by its own look."""
    if has_command(text) or _has_script(text.strip()):
        return True
    return opener[0] != "$" and _has_operation(text) is not None and not _has_phrase(text)


def has_command(text: str) -> bool:
    """Return whether a text has a usual command of TeX, and is no path of a file."""
    return ":\\" not in text[:3] and not _COMMANDS.isdisjoint(_find_commands(text))


def reads_as_tex(text: str) -> bool:
    """Return whether a text that is offered for a formula is TeX, and not words about it."""
    bare = _commands_and_groups(" ", text)
    if _has_phrase(bare):
        return False
    has_syntax = has_command(text) or re.search(r"[=^]|_\{|\\[a-zA-Z]+\{", text)
    return bool(has_syntax or (text.strip() and not _has_word(bare)))


def undelimited(text: str) -> tuple[str, bool] | None:
    """If a text is one formula between delimiters, return it and whether it is displayed apart."""
    match = _match_delimited(text)
    if match is None:
        return None
    group = next(number for number in range(1, 6) if match[number])
    # Prices and ratings have dollar signs too.
    return None if text[0] == "$" and not reads_as_tex(match[group]) else (match[group], group > 2)


def in_one_line(tex: str) -> str:
    """Remove the comments, which end at a line's end, and a style that wraps the whole formula."""
    if "%" in tex:
        tex = _comments(lambda each: each[1] or (each[2] and "\\%") or " " * bool(each[3]), tex)
    tex = single_spaced(tex)
    if wrapped := re.fullmatch(r"\{\\(?:display|text)style (.*)\}", tex):  # As on Wikipedia.
        braces = (1 if each == "{" else -1 for each in re.findall(r"(?<!\\)[{}]", wrapped[1]))
        if min(accumulate(braces), default=0) >= 0:
            return wrapped[1].strip()
    return tex
