"""Independent checks of what the forms promise. None of them uses the package's parser."""

import re
from html.parser import HTMLParser

_ATTRIBUTES = dict.fromkeys(
    """p br hr h1 h2 h3 h4 h5 h6 blockquote pre ul li dl dt dd table caption thead tbody tr figure
    figcaption em strong u del sub sup mark""".split(),
    "",
)
_ATTRIBUTES |= {"a": "href title rel", "img": "src alt title", "ol": "start", "code": "class"}
_ATTRIBUTES |= dict.fromkeys(("td", "th"), "colspan rowspan")
_SCHEMES = {"href": ("http", "https", "mailto", "tel"), "src": ("http", "https")}
_VOID = ("br", "hr", "img")


def _check_element(node):
    assert node.tag in _ATTRIBUTES
    assert node.attributes.keys() <= {"dir", *_ATTRIBUTES[node.tag].split()}
    assert node.attributes.get("class", "language-").startswith("language-")
    assert node.tag != "a" or node.attributes["rel"] == "nofollow ugc"
    for name in node.attributes.keys() & _SCHEMES:
        address = re.sub(r"[\t\n\r]|\A[\x00-\x20]+", "", node.attributes[name])
        scheme = re.match(r"([a-zA-Z][-+.a-zA-Z0-9]*):", address)
        assert scheme is None or scheme[1].lower() in _SCHEMES[name]


def check_clean(lexbor, html):
    """A browser finds only what is allowed in it, and builds just the tree that was written."""

    def tags(parent):
        for node in parent.iter(include_text=True):
            if node.tag != "-text":
                _check_element(node)
                yield node.tag
                yield from tags(node)
                yield from [f"/{node.tag}"] * (node.tag not in _VOID)

    built = list(tags(lexbor(f"<!doctype html><body>{html}").body))
    assert built == re.findall(r"<(/?\w+)", re.sub('"[^"<]*"', "", html))
    assert len(built) == html.count("<")


class TelegramMessage(HTMLParser):
    """Reads a message by the rules of the Bot API's "HTML style", and fails where it would."""

    def __init__(self, message):
        super().__init__()
        self.text, self.entities, self._open = "", [], []
        assert len(message.encode()) <= 32_768
        assert not re.search(r"&(?!(?:lt|gt|amp|quot|#\d+|#x[\da-fA-F]+);)", message)
        assert not re.search("[<>]", re.sub(r'</?[a-z]+(?: [a-z]+="[^"<>]*")?>', "", message))
        self.feed(message)
        self.close()
        self.size = len(self.text.encode("utf-16-le")) // 2
        assert not self._open
        assert self.text.strip()
        assert self.size <= 4096
        assert len(self.entities) <= 100

    def handle_starttag(self, tag, attrs):
        attributes, is_language = dict(attrs), self._open[-1:] == ["pre"] and tag == "code"
        assert tag in ("b", "i", "u", "s", "a", "code", "pre", "blockquote")
        assert is_language or not {"pre", "code", tag} & {*self._open}
        if tag == "a":
            assert re.match(r"(?i)https?://", attributes.pop("href"))
        elif is_language:
            assert attributes.pop("class").startswith("language-")
        assert not attributes
        self._open.append(tag)
        self.entities += [tag] * (not is_language)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data


def letters(text):
    return "".join(filter(str.isalpha, text))
