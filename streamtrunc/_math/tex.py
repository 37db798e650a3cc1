"""The names that TeX gives to symbols, and the signs by which it is known in a text."""

from __future__ import annotations

import re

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

_find_commands = re.compile(r"(?<!:)\\([a-zA-Z]+)").findall
_match_delimited = re.compile(
    r"(?s)\\\(((?:(?!\\\)).)+)\\\)|\$([^$]+)\$|\\\[((?:(?!\\\]).)+)\\\]|\$\$((?:(?!\$\$).)+)\$\$"
    r"|(\\begin\{([a-z]+\*?)\}.*\\end\{\6\})"
).fullmatch


def has_command(text: str) -> bool:
    """Return whether a text has a usual command of TeX, and is no path of a file."""
    return ":\\" not in text[:3] and not _COMMANDS.isdisjoint(_find_commands(text))


def undelimited(text: str) -> tuple[str, bool] | None:
    """If a text is one formula between delimiters, return it and whether it is displayed apart."""
    match = _match_delimited(text)
    if match is None:
        return None
    group = next(number for number in range(1, 6) if match[number])
    return match[group], group > 2
