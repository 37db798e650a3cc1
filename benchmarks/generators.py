"""Manuals by many generators, whose true content one selector gives.

They are Debian 12's packages, which `apt-get` downloads to a temporary folder on first use.
"""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.corpus import Page
from streamtrunc import ExcerptParser

FOLDER = Path(tempfile.gettempdir()) / "streamtrunc-manuals"
PAGES_OF_EACH = 25
# The package, its pages below usr/share, their content, and what in that may be kept or not.
MANUALS = {
    "AsciiDoc": ("git-doc", "doc/git-doc/git-*.html", "#content", "nav"),
    "DocBook": (
        "postgresql-doc-15",
        "doc/postgresql-doc-15/html/*.html",
        "body > .sect1, body > .refentry",
        ".toc",
    ),
    "Doxygen": (
        "libeigen3-doc",
        "doc/libeigen3-dev/html/classEigen*[A-Za-z][a-r].html",
        "div.contents",
        ".ttc, .inherit, .inherit_header",
    ),
    "Erlang": ("erlang-doc", "doc/erlang-doc/lib/*/doc/html/[a-m]*.html", "#content", ".footer"),
    "Exim": ("exim4-doc-html", "doc/exim4-doc-html/spec_html/ch-*.html", "#chapter", "nav"),
    "GI-DocGen": (
        "libgtk-4-doc",
        "doc/libgtk-4-doc/gtk4/class.*.html",
        "#main",
        "header, .ancestors, .descendants, .implements, .hierarchy",
    ),
    "GTK-Doc": ("libglib2.0-doc", "gtk-doc/html/gio/G*.html", "div.refentry", ".refnamediv"),
    "Haddock": (
        "libghc-aeson-doc",
        "doc/libghc-aeson-doc/html/Data-*.html",
        "#content",
        "#module-header, #table-of-contents, #synopsis",
    ),
    "httpd": (
        "apache2-doc",
        "doc/apache2-doc/manual/en/mod/mod_*.html",
        "#page-content",
        "#quickview, .toplang",
    ),
    "Javadoc": (
        "libcommons-lang3-java-doc",
        "doc/libcommons-lang3-java/api/org/apache/commons/lang3/[a-z]*/[A-Z]*.html",
        "main",
        ".inherited-list, .table-tabs",
    ),
    "MkDocs": ("mkdocs-doc", "doc/mkdocs/html/*/*.html", "[role=main]", "nav"),
    "Nim": ("nim-doc", "doc/nim/html/*.html", "#content", "nav"),
    "Node": ("nodejs-doc", "doc/nodejs/api/[b-z]*.html", "#apicontent", "nav"),
    "Postfix": ("postfix-doc", "doc/postfix/html/*_README.html", "body", "nav"),
    "Publican": (
        "debian-handbook",
        "doc/debian-handbook/html/[ejr][nau]-[UJR][SPU]/sect.*.html",
        "body > div.section",
        "nav",
    ),
    "QDoc": ("qtbase5-doc-html", "qt5/doc/qtgui/q*[a-r].html", ".mainContent", ".sidebar"),
    "rustdoc": (
        "cargo-doc",
        "doc/cargo/doc/*/struct.*.html",
        "#main-content",
        ".main-heading, .hideme, .notable-traits",
    ),
    "Scribble": (
        "racket-doc",
        "doc/racket/reference/*.html",
        ".main",
        ".navsettop, .navsetbottom, .versionbox",
    ),
    "Sphinx": (
        "python3.11-doc",
        "doc/python3.11/html/library/*.html",
        "div.body",
        "nav, .toctree-wrapper",
    ),
    "SQLite": (
        "sqlite3-doc",
        "doc/sqlite3/lang_*.html",
        "div.fancy",
        ".nosearch, svg, button, p[align]",
    ),
    "Texinfo": (
        "maxima-doc",
        "doc/maxima-doc/html/maxima_*.html",
        "body > div.section",
        ".header, .categorybox",
    ),
}


def _unpacked(package):
    root = FOLDER / package
    if not (root / "usr").exists():
        root.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", package], cwd=root, check=True)
        subprocess.run(["dpkg", "-x", next(root.glob("*.deb")), root], check=True)
    return root / "usr/share"


@cache
def manual_pages():
    """Pages of a usual size, evenly spread over each manual. Its generator is a page's site."""
    from selectolax.lexbor import LexborHTMLParser

    pages = []
    for generator, (package, pattern, within, either_way) in MANUALS.items():
        paths = [each for each in sorted(_unpacked(package).glob(pattern)) if each.is_file()]
        paths = [each for each in paths if 4000 < each.stat().st_size < 300_000]
        for path in paths[:: max(len(paths) // PAGES_OF_EACH, 1)][:PAGES_OF_EACH]:
            if content := LexborHTMLParser(html := path.read_bytes()).css_first(within):
                key, url = f"{generator}/{path.parent.name}/{path.name}", f"//{generator}.test"
                page = Page(key, "manual", url, html, content.text(separator=" "))
                found = ExcerptParser(within=within, blocks=None, skip=None).parse(page.decoded())
                span = 0 if within == "body" else found.start, found.end
                pages.append(page._replace(span=span, within=within, either_way=either_way))
    return pages
