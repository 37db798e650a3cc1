"""The filters, in real Jinja and Django templates."""

import subprocess
import sys
from pathlib import Path

import jinja2
import pytest
from django.template import Context, Engine
from django.utils.functional import lazy
from django.utils.safestring import mark_safe
from markupsafe import Markup

from tests.support import ROOT

POST = "<p>One <b>two three</b></p><p>Four</p>"
CUT = "<p>One <b>two…</b></p>"
ESCAPED = "&lt;p&gt;One &lt;b&gt;two…&lt;/b&gt;&lt;/p&gt;"


def jinja(template, autoescape=False, **values):
    environment = jinja2.Environment(
        extensions=["streamtrunc.jinja.Extension"],
        autoescape=autoescape,
        undefined=jinja2.StrictUndefined,
    )
    return environment.from_string(template).render(values)


def django(template, autoescape=False, **values):
    engine = Engine(libraries={"streamtrunc": "streamtrunc.django"})
    context = Context(values, autoescape=autoescape, use_l10n=False)
    return engine.from_string("{% load streamtrunc %}" + template).render(context)


@pytest.mark.parametrize(
    ("render", "template"),
    [
        (jinja, "{{ post|truncate_html(2) }}"),
        (jinja, "{{ post|excerpt(words=2, ellipsis='…'|safe) }}"),
        (django, "{{ post|truncate_html:2 }}"),
        (django, "{{ post|truncate_html:'2' }}"),
        (django, "{{ post|excerpt:\"chars=9, boundary=word prose drop='sup, #x'\" }}"),
    ],
)
@pytest.mark.parametrize("autoescape", [True, False])
@pytest.mark.parametrize("marked", [str, Markup, mark_safe])
def test_output_is_safe_only_where_the_input_was(render, template, autoescape, marked):
    expected = ESCAPED if autoescape and marked is str else CUT
    assert render(template, autoescape, post=marked(POST)) == expected


@pytest.mark.parametrize("render", [jinja, django])
def test_nothing_gives_nothing_and_a_path_is_not_opened(render):
    template = "{{ none|excerpt }}{{ missing|excerpt }}{{ path|excerpt }}"
    assert render(template, none=None, path=Path("README.md")) == "README.md"


@pytest.mark.parametrize(
    ("ellipsis", "shown"),
    [
        (lazy(str, str)("…"), "…"),
        (Markup("&hellip;"), "…"),
        (mark_safe(" &amp;c &#8230;"), " &amp;c …"),
        (mark_safe(lazy(str, str)("&hellip;")), "…"),
        (lazy(mark_safe, str)("&hellip;"), "…"),
        ("&hellip;", "&amp;hellip;"),
        (lazy(str, str)("<b>"), "&lt;b&gt;"),
    ],
)
def test_a_lazy_or_safe_ellipsis(ellipsis, shown):
    options = {"words": 2, "ellipsis": ellipsis, "drop": lazy(str, str)("i")}
    values = {"post": POST, "options": options}
    expected = CUT.replace("…", shown)
    assert jinja("{{ post|safe|truncate_html(**options) }}", True, **values) == expected
    assert django("{{ post|safe|truncate_html:options }}", True, **values) == expected


def test_a_literal_or_lazy_argument_in_django():
    assert django("{{ post|truncate_html:'2 ellipsis=&hellip;' }}", post=POST) == CUT
    assert django("{{ post|truncate_html:a }}", post=POST, a=lazy(str, str)("words=2")) == CUT


@pytest.mark.parametrize("marked", [str, mark_safe])
@pytest.mark.parametrize(
    ("render", "call"), [(jinja, "truncate_html(2)"), (django, "truncate_html:2")]
)
def test_an_object_is_as_safe_with_a_filter_as_without(render, call, marked):
    class Body:
        def __str__(self):
            return marked(POST)

    is_safe = render("{{ post }}", True, post=Body()) == POST
    assert render("{{ post|" + call + " }}", True, post=Body()) == (CUT if is_safe else ESCAPED)


def test_a_count_of_blocks():
    assert jinja("{{ post|excerpt(2) }}", post=POST) == POST
    assert django("{{ post|excerpt:2 }}", post=POST) == POST


@pytest.mark.parametrize("argument", ["", ":-1", ":'many'", ":1.5", ":'5 prose=maybe'", ":'a=1'"])
def test_a_bad_budget_is_an_error(argument):
    with pytest.raises((TypeError, ValueError)):
        django("{{ post|truncate_html" + argument + " }}", post=POST)


def test_the_package_imports_no_host_and_no_socket():
    program = (
        "import sys, streamtrunc as s; s.preview(''); s.capture('', {'a': 'a'}); s.excerpt('a');"
        "print({'django', 'jinja2', 'pelican', 'socket'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"set()"
