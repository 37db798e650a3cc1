"""The filters, in real Jinja and Django templates."""

import subprocess
import sys
from pathlib import Path

import jinja2
import pytest
from django.template import Context, Engine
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
