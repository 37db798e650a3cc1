"""Plans: checked options, with the shortcuts that they allow, kept for the next call."""

from __future__ import annotations

import re
from functools import cached_property, wraps

from .._base.limits import DEFAULT_LIMITS, Limits
from .._syntax.elements import HEADINGS
from .._syntax.plain import element_pattern, text_start_pattern, token_pattern
from .._text.display import DISPLAY
from .needs import SOURCE
from .options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, TypeAlias, TypeVar

    from .needs import Needs

    Finder: TypeAlias = Callable[..., re.Match[str] | None]
    Function = TypeVar("Function", bound=Callable[..., Any])

OPENING_REACH = 1 << 14  # So little input cannot pass any default limit.
_MOST_PLANS = 128
_OPTION_NAMES = frozenset(Options.__init__.__kwdefaults__ or ())
# The shortcut either follows these, or gives up at the first markup that they would change.
_OPTIONS_OF_THE_SHORTCUT = frozenset(
    ("blocks", "skip", "prose", "drop", "drop_ids", "base_url", "marker")
) | {"words", "chars", "size", "unit", "boundary", "ellipsis"}
_plans: dict[object, Plan] = {}


class Plan:
    def __init__(self, options: Options) -> None:
        self.options = options
        # The plan to follow once the input is known to have no marker.
        self.unmarked = self
        if options.yields_to_marker:
            self.unmarked = Plan(options.but(marker=None, yields_to_marker=False))
        self.may_open_plainly = _may_open_plainly(options)
        # It matches the whole excerpt, where that is one plain paragraph or heading.
        self.first_element: Finder | None = None
        self._selected_names = options.outside_interest.tags or frozenset()
        if self.may_open_plainly and options.blocks == 1 and not options.has_budget:
            names = frozenset(("p", *(() if options.prose else HEADINGS)))
            pattern = element_pattern(names, options.interest.watched, self._selected_names)
            self.first_element = pattern.match

    @cached_property
    def plain_heading(self) -> Finder:
        return element_pattern(HEADINGS, self.options.interest.watched, self._selected_names).match

    @cached_property
    def plain_item(self) -> Finder:
        names = frozenset(("li",))
        return element_pattern(names, self.options.interest.watched, self._selected_names).match

    @cached_property
    def text_follows(self) -> Finder:
        """It matches where a letter or digit is sure to be displayed next."""
        return text_start_pattern(self.options.interest.watched, self._selected_names).match

    @cached_property
    def token_pattern(self) -> re.Pattern[str]:
        """`size` is spent on every tag, so with it the text is never read in phrases."""
        interest = self.options.interest
        wanted = interest.tags if self.options.size is None else None
        return token_pattern(interest.watched, wanted, takes_whole=False)

    @cached_property
    def next_shown(self) -> Finder:
        """It matches a token whose `WATCH` tells only that it may be hidden or selected."""
        watched = self.options.outside_interest.watched | DISPLAY.watched
        return token_pattern(watched, None, takes_whole=False).match

    @cached_property
    def find_marker(self) -> Finder:
        """It finds the start of any comment that could be the marker, or could yet become it."""
        # Letters beyond ASCII may fold to the marker's, and undecoded bytes may spell them.
        letters = (self.options.marker or "")[:8]
        rest = "".join(rf"\s*(?:(?i:{re.escape(each)})|(?![\0-\x7f]))" for each in letters)
        return re.compile(rf"<(?![a-zA-Z]|/[a-zA-Z])(?:!-{{0,2}}|/|(?=\?)|\Z){rest}").search


def _may_open_plainly(options: Options) -> bool:
    """Return whether the result could be just a slice of the input, and the tags that close it."""
    return (
        options.needs is SOURCE
        and options.given <= _OPTIONS_OF_THE_SHORTCUT
        and options.notable_names is not None
        and options.blocks != 0
        and (options.has_budget or options.blocks is not None)
        and not (options.selectors.sees_frame or options.yields_to_marker)
        and options.boundary != "block"
        and options.is_unit_built_in
        and (options.size is None or not (options.counts_text or options.boundary))
    )


def plan_for(needs: Needs, **options: Any) -> Plan:
    """Check the options, or return the plan that an earlier call made for them."""
    return _plan_of(needs, options)


def _plan_of(needs: Needs, options: dict[str, Any]) -> Plan:
    return _known(needs, options) or _remember(needs, options, Plan(Options(needs, **options)))


def plan_of_call(needs: Needs, arguments: Mapping[str, Any], **changes: Any) -> Plan:
    """Return the plan for those of a public function's `locals()` that are options."""
    options = {**arguments, **changes}
    for name in options.keys() - _OPTION_NAMES:
        del options[name]
    return _plan_of(needs, options)


def planned(
    use: Callable[[Any, Plan, str | None, Limits], object],
) -> Callable[[Function], Function]:
    """Let a public function skip its body, where it has had the same options before.

    Even to bind twenty options takes longer than to cut a post. `use` gets the first argument, the
    plan, the encoding and the limits, and must do what the body does where there are no handlers.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def call(
            source: object,
            *,
            encoding: str | None = None,
            limits: Limits = DEFAULT_LIMITS,
            **given: Any,
        ) -> object:
            plan = _known(function, given) if given else _plans.get(function)
            if plan is not None:
                return use(source, plan, encoding, limits)
            result = function(source, encoding=encoding, limits=limits, **given)
            if given.keys() <= _OPTION_NAMES:
                _remember(
                    function, given, plan_of_call(SOURCE, (function.__kwdefaults__ or {}) | given)
                )
            return result

        return call  # type: ignore[return-value]

    return decorate


def _key(owner: object, options: dict[str, Any]) -> object:
    # True and 1.0 are equal to 1, but are not valid counts.
    return (
        (owner, *options, *(values := options.values()), *map(type, values)) if options else owner
    )


def _known(owner: object, options: dict[str, Any]) -> Plan | None:
    try:
        return _plans.get(_key(owner, options))
    except TypeError:  # An argument with no hash gets its error from `Options`.
        return None


def _remember(owner: object, options: dict[str, Any], plan: Plan) -> Plan:
    if len(_plans) >= _MOST_PLANS:
        _plans.clear()
    # The cache must not keep a caller's tokenizer alive.
    if plan.options.is_unit_built_in and all(each.__hash__ for each in options.values()):
        _plans[_key(owner, options)] = plan
    return plan
