"""What a browser makes of some markup, by lexbor."""

import re

BLOCKS = {"p", "h1", "h2", "pre", "div", "blockquote", "ul", "ol", "li", "table", "td", "th"}
BLOCKS |= {"br", "hr"}
FORMATS = {"a", "em", "strong", "code", "b", "pre", "h1", "h2", "blockquote", "td", "th"}
HIDDEN = {"script", "style", "template", "noscript", "title", "iframe", "video", "audio", "rt"}
AFTER = "<p>after</p><form><a>link</a></form>"
WORD = r"[山川][。\u200b\u0301’]*|[^\s山川。\u200b][^\s山川]*"
CHARACTER = "e\u0301|🇳🇴|👩\u200d🚀|."


def _is_hidden(node):
    return node.tag in HIDDEN or node.tag == "-comment" or "hidden" in node.attributes


def displayed(node):
    if node.tag == "-text":
        return node.text_content
    if _is_hidden(node):
        return ""
    text = "".join(displayed(child) for child in node.iter(include_text=True))
    return f" {text} " if node.tag in BLOCKS else text


def text_of(lexbor, html):
    return re.sub(r"[ \n]+", " ", displayed(lexbor(f"<body>{html}").body)).strip(" ")


def styled(lexbor, html):
    """Each image, and each character but white space, with its formats, link and list numbers."""

    def walk(node, style):
        number = int(node.attributes.get("start") or 1) - 1
        for child in node.iter(include_text=True):
            if child.tag == "-text":
                yield from ((each, style) for each in "".join(child.text_content.split()))
            elif child.tag == "img":
                yield "<img>", style
            elif not _is_hidden(child):
                own = (child.tag, child.attributes.get("href")) if child.tag in FORMATS else ()
                if child.tag == "li" and node.tag == "ol":
                    number = int(child.attributes.get("value") or number + 1)
                    own = (number,)
                yield from walk(child, style + own)

    return list(walk(lexbor(f"<body>{html}").body, ()))


def embeds_safely(lexbor, html):
    host, *after = lexbor(f"<!doctype html><div>{html}</div>{AFTER}").body.iter(include_text=True)
    return "".join(node.html for node in after) == AFTER and not host.parent.attributes


def size_of(text, unit):
    if unit == "code-points":
        return len(text)
    return len(text.encode()) if unit == "utf-8" else len(text.encode("utf-16-le")) // 2
