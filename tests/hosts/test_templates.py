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

from tests.support import INSTALLED_IN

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


@pytest.mark.parametrize(
    ("render", "template"),
    [
        (jinja, "{{ post|plain_text(section='b') }} {{ post|plain_text(end=9) }}"),
        (django, '{{ post|plain_text:"section=b" }} {{ post|plain_text:"end=9" }}'),
    ],
)
def test_filters_go_to_a_place(render, template):
    assert render(template, post="<p>One</p><p id=b>Two</p>") == "Two One"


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


@pytest.mark.parametrize(
    ("read_more", "shown"),
    [
        ("<i>&", "&lt;i&gt;&amp;"),
        (lazy(str, str)("<i>"), "&lt;i&gt;"),
        (Markup("<i>On</i>"), "<i>On</i>"),
        (mark_safe("<i>On</i>"), "<i>On</i>"),
        (mark_safe(lazy(str, str)("<i>On</i>")), "<i>On</i>"),
        (lazy(mark_safe, str)("<i>On</i>"), "<i>On</i>"),
    ],
)
@pytest.mark.parametrize("autoescape", [True, False])
def test_read_more_is_escaped_unless_it_is_safe(read_more, shown, autoescape):
    values = {"post": POST, "options": {"read_more": read_more}}
    expected = f"<p>One <b>two three</b> {shown}</p>"
    assert jinja("{{ post|safe|excerpt(**options) }}", autoescape, **values) == expected
    assert django("{{ post|safe|excerpt:options }}", autoescape, **values) == expected


def test_read_more_in_a_django_string_is_safe_only_in_a_literal():
    options = "read_more='<a href=/p>Go on</a>'"
    assert "<a href=/p>Go on</a></p>" in django(f'{{{{ post|excerpt:"{options}" }}}}', post=POST)
    assert "&lt;a href=/p&gt;" in django("{{ post|excerpt:a }}", post=POST, a=options)
    joined = "{% with b='read_more='|add:a %}{{ post|excerpt:b }}{% endwith %}"
    assert "&lt;i&gt;" in django(joined, post=POST, a="<i>")


@pytest.mark.parametrize(
    ("in_jinja", "in_django", "expected"),
    [
        ("excerpt(min_words=4)", "excerpt:'min-words=4'", POST),
        ("truncate_html(size=22, unit='utf-16')", "truncate_html:'size=22 unit=utf-16'", CUT),
        ("excerpt(2, main_content=true)", "excerpt:'2 main_content'", POST),
        ("excerpt_text", "excerpt_text", "One two three"),
        ("excerpt_text(2)", "excerpt_text:2", "One two three Four"),
        (
            "excerpt_text(chars=9, boundary='word')",
            "excerpt_text:'chars=9 boundary=word'",
            "One two…",
        ),
        ("plain_text", "plain_text", "One two three\n\nFour"),
        ("plain_text(2)", "plain_text:2", "One two…"),
        ("split_html(2)|last", "split_html:2|last", "<p><b>three</b></p><p>Four</p>"),
        ("blurb(9)", "blurb:9", "One two…"),
        ("to_markdown(2)", "to_markdown:2", "One **two…**"),
        ("clean_html(2)", "clean_html:2", "<p>One <strong>two…</strong></p>"),
        ("to_markdown(links=false)", "to_markdown:'links=false'", "One **two three**\n\nFour"),
        ("snippet('one')", "snippet:'one'", "<mark>One</mark> two three Four"),
        ("snippet", "snippet", "One two three Four"),
    ],
)
def test_both_hosts_give_the_same(in_jinja, in_django, expected):
    assert jinja("{{ post|" + in_jinja + " }}", post=POST) == expected
    assert django("{{ post|" + in_django + " }}", post=POST) == expected


def test_links_in_plain_text():
    assert django("{{ post|plain_text:'links' }}", post="<a href=/b>a</a>") == "a (/b)"


@pytest.mark.parametrize("render", [jinja, django])
@pytest.mark.parametrize("marked", [str, Markup, mark_safe])
@pytest.mark.parametrize("name", ["excerpt_text", "plain_text", "snippet", "blurb"])
def test_text_is_escaped_exactly_once(render, marked, name):
    template = "{{ post|" + name + " }}"
    assert render(template, True, post=marked("<p>&lt;i&gt; &amp;")) == "&lt;i&gt; &amp;"
    assert render(template, True, post=None) == ""


@pytest.mark.parametrize(
    ("render", "template"),
    [
        (jinja, "{% set head, rest = post|split_html(2) %}{{ head }}|{{ rest }}"),
        (django, "{% with p=post|split_html:2 %}{{ p.0 }}|{{ p.1 }}{% endwith %}"),
    ],
)
def test_each_half_is_safe_only_where_the_input_was(render, template):
    both = f"{CUT}|<p><b>three</b></p><p>Four</p>"
    assert render(template, True, post=mark_safe(POST)) == both
    assert render(template, True, post=POST) == Markup.escape(both)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("words=1", "<mark>words</mark> <mark>1</mark> two"),
        ('"two', "words 1 <mark>two</mark>"),
        (lazy(str, str)("two"), "words 1 <mark>two</mark>"),
        (["two", "w*"], "<mark>words</mark> 1 <mark>two</mark>"),
        (1, "words <mark>1</mark> two"),
        (None, "words 1 two"),
    ],
)
def test_a_query_is_never_options_or_an_error(query, expected):
    assert jinja("{{ post|snippet(q) }}", True, post="words 1 two", q=query) == expected
    assert django("{{ post|snippet:q }}", True, post="words 1 two", q=query) == expected


def test_a_snippet_with_options_or_an_undefined_query():
    options, expected = {"query": "four", "words": 1}, "…<mark>Four</mark>"
    assert jinja("{{ post|snippet(**a) }}", True, post=POST, a=options) == expected
    assert django("{{ post|snippet:a }}", True, post=POST, a=options) == expected
    assert jinja("{{ post|snippet(missing, words=1) }}", post=POST) == "One…"


@pytest.mark.parametrize("call", ["excerpt(1, 2)", "excerpt(1, blocks=2)"])
def test_a_second_positional_argument_is_an_error(call):
    with pytest.raises(TypeError, match="give blocks once"):
        jinja("{{ post|" + call + " }}", post=POST)


def test_a_count_of_blocks():
    assert jinja("{{ post|excerpt(2) }}", post=POST) == POST
    assert django("{{ post|excerpt:2 }}", post=POST) == POST


@pytest.mark.parametrize("argument", ["", ":-1", ":'many'", ":1.5", ":'5 prose=maybe'", ":'a=1'"])
def test_a_bad_budget_is_an_error(argument):
    with pytest.raises((TypeError, ValueError)):
        django("{{ post|truncate_html" + argument + " }}", post=POST)


TEXT_FILTERS = ["plain_text", "excerpt_text", "blurb"]
BODY = "<p>{{ x }}</p>"


@pytest.mark.parametrize("name", TEXT_FILTERS)
@pytest.mark.parametrize(
    ("render", "template"),
    [
        (jinja, "{% filter NAME %}BODY{% endfilter %}"),
        (jinja, "{% filter NAME: %}BODY{% endfilter %}"),
        (jinja, "{% filter trim|NAME(99)|lower %}BODY{% endfilter %}"),
        (jinja, "{% filter NAME|e %}BODY{% endfilter %}"),
        (jinja, "{% filter split_html(9)|map('NAME')|join %}BODY{% endfilter %}"),
        (jinja, "{% filter NAME %}{% filter NAME %}BODY{% endfilter %}{% endfilter %}"),
        (jinja, "{% set y | NAME(99) %}BODY{% endset %}{{ y }}"),
        (jinja, "{% set y %}BODY{% endset %}{% set z = y|NAME %}{{ z }}"),
        (jinja, "{% macro m() %}{{ caller()|NAME }}{% endmacro %}{% call m() %}BODY{% endcall %}"),
        (django, "{% filter NAME %}BODY{% endfilter %}"),
        (django, "{% filter lower|cut:';;'|wordwrap:99|NAME:99|lower %}BODY{% endfilter %}"),
        (django, "{% filter slice:':99'|addslashes|NAME %}BODY{% endfilter %}"),
        (django, "{% filter NAME %}{% filter NAME %}BODY{% endfilter %}{% endfilter %}"),
        (django, "{% filter lower %}{{ x|force_escape|NAME|upper }}{% endfilter %}"),
        (django, "{% firstof x|force_escape|NAME %}"),
    ],
)
def test_text_is_escaped_once_however_the_filter_is_applied(render, template, name):
    template = template.replace("NAME", name).replace("BODY", BODY)
    assert render(template, True, x="<i>1 & 2</i>") == "&lt;i&gt;1 &amp; 2&lt;/i&gt;"


@pytest.mark.parametrize("render", [jinja, django])
def test_markdown_is_text_and_clean_html_is_always_safe(render):
    block = "{% filter to_markdown %}<code>{{ x }}</code>{% endfilter %}"
    assert render(block, True, x="<i>") == "`&lt;i&gt;`"
    assert render("{{ x|safe|to_markdown }}", True, x="<code>&lt;i></code>") == "`&lt;i&gt;`"
    assert render("{{ x|clean_html }}", True, x="<p onclick=a>&lt;") == "<p>&lt;</p>"


def test_a_block_follows_the_autoescape_tag():
    block = "{% autoescape SWITCH %}{% filter plain_text %}&lt;{% endfilter %}{% endautoescape %}"
    for render, on, off in ((jinja, "true", "false"), (django, "on", "off")):
        assert render(block.replace("SWITCH", on), False) == "&lt;"
        assert render(block.replace("SWITCH", off), True) == "<"


@pytest.mark.parametrize("render", [jinja, django])
def test_the_next_filter_gets_the_text_itself(render):
    template = (
        "{{ p|safe|plain_text|length }} {{ p|plain_text|urlencode }} {{ p|plain_text|upper }}"
    )
    assert render(template, True, p="<p>a&amp;b") == "3 a%26b A&amp;B"


def test_without_autoescape_markup_joins_markup():
    assert jinja('{{ "<hr>" + p|snippet("b") + "<hr>" }}', p="b") == "<hr><mark>b</mark><hr>"
    assert jinja('{{ "<hr>" + p|safe|truncate_html(2) }}', p=POST) == "<hr>" + CUT
    assert jinja('{{ p|snippet("b")|e }}', p="b") == "<mark>b</mark>"


@pytest.mark.parametrize("autoescape", [True, False])
def test_read_more_from_a_set_block_is_markup(autoescape):
    template = (
        '{% set more %}<a href="{{ url|e }}">On</a>{% endset %}{{ p|safe|excerpt(read_more=more) }}'
    )
    expected = '<p>One <b>two three</b> <a href="?a&amp;b">On</a></p>'
    assert jinja(template, autoescape, p=POST, url="?a&b") == expected


@pytest.mark.parametrize("empty", ["", " ", "words=", None, {}])
def test_an_empty_argument_in_django_cuts_nothing(empty):
    values = {"post": POST, "n": empty}
    assert django("{{ post|safe|truncate_html:n }}", True, **values) == POST
    assert django("{{ post|truncate_html:n }}", True, **values) == Markup.escape(POST)
    assert django("{{ post|safe|split_html:n|join:'|' }}", True, **values) == POST + "|"


def test_the_package_imports_no_host_and_no_socket():
    program = (
        "import sys, streamtrunc as s; s.preview(''); s.capture('', {'a': 'a'}); s.excerpt('a');"
        "print({'django', 'jinja2', 'pelican', 'socket'} & sys.modules.keys())"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=INSTALLED_IN).strip()
        == b"set()"
    )


@pytest.mark.parametrize(("render", "call"), [(jinja, "summary(4)"), (django, "summary:4")])
def test_the_lone_argument_of_summary_is_words(render, call):
    post = "<p>By Ada Quay</p><p>We sail at ten. We land at dawn.</p>"
    assert render(f"{{{{ post|safe|{call} }}}}", True, post=post) == "<p>We sail at ten.</p>"
