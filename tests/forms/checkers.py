"""Independent checks of what the forms promise. None of them uses the package's parser."""

import re
from html import unescape
from html.parser import HTMLParser

_ATTRIBUTES = dict.fromkeys(
    """p br hr h1 h2 h3 h4 h5 h6 blockquote pre ul li dl dt dd table caption thead tbody tfoot tr
    figure figcaption em strong u del sub sup mark""".split(),
    "",
)
_ATTRIBUTES |= {"a": "href title rel", "img": "src alt title width", "ol": "start", "code": "class"}
_ATTRIBUTES |= dict.fromkeys(("td", "th"), "colspan rowspan")
_SCHEMES = {"href": ("http", "https", "mailto", "tel"), "src": ("http", "https")}
_VOID = ("br", "hr", "img")


def _check_element(node):
    assert node.tag in _ATTRIBUTES
    assert node.attributes.keys() <= {"dir", "lang", *_ATTRIBUTES[node.tag].split()}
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


class DiscordMessage:
    """Reads a message by Discord's patterns. `text` is what is shown, without addresses."""

    _MARKS = (
        ("strong", r"\*\*((?:\\.|[^\\])+?)\*\*(?!\*)"),
        ("em", r"\*(?=\S)((?:\*\*|\\.|\s+(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)"),
        ("u", r"__((?:\\.|[^\\])+?)__(?!_)"),
        ("em", r"(?<![a-zA-Z0-9])_((?:__|\\.|[^\\_])+?)_(?![a-zA-Z0-9_])"),
        ("del", r"~~(.+?)~~"),
        ("spoiler", r"\|\|(.+?)\|\|"),
    )

    def __init__(self, message):
        self.text, self.kinds, self.urls, self.stray = "", set(), [], ""
        assert not re.search(r"@everyone|@here|<[@#]\d", message)
        for index, part in enumerate(re.split(r"(?s)```(?:[-\w+#.]*\n)(.+?)```", message)):
            if index % 2:
                self.text += re.sub("(?m)^> ", "", part)
                continue
            for line in part.split("\n"):
                assert not re.match(r">$|(?:> )? *(?:-|\d+\.) #+ |#+ .*#$", line)
                self._read(re.sub(r"\A(?:> )? *(?:(?:-|\d+\.) +)*(?:#{1,3} )?", "", line))

    def _read(self, line, is_label=False):
        while line:
            if match := re.match(r"\\([^0-9A-Za-z\s])", line):
                assert not is_label
                self.text += match[1]
            elif match := re.match(r"<(https?://[^ >]+)>|(https?://[^\s<]+[^<.,:;\"')\]\s])", line):
                assert not is_label
                self.urls.append(match[1] or match[2])
            elif match := re.match(r"\[([^\[\]]+)\]\(([^\s()]+)\)", line):
                assert not re.search("[\U0001f000-\U0001faff]", match[1])
                self.kinds.add("a")
                self.urls.append(match[2])
                self._read(match[1], is_label=True)
            elif match := re.match("(`+)(.*?[^`])\\1(?!`)", line):
                self.kinds.add("code")
                self.text += match[2]
            elif found := [
                (re.match(each, line), kind)
                for kind, each in self._MARKS
                if (
                    re.match(each, line)
                    and not (line[0] == "_" != line[1] and self.text[-1:].isalnum())
                )
            ]:
                match, kind = max(found, key=lambda each: (each[0].end(), each[1] == "em"))
                self.kinds.add(kind)
                self._read(match[1], is_label)
            else:
                match = re.match(".", line)
                self.text += match[0]
                self.stray += match[0] * (match[0] in "*`")
            line = line[match.end() :]


class SlackMessage:
    """Reads a message by the rules of Slack's "Formatting text" page, and its users' reports."""

    _CODE = r"(?<![^\W_]|\u200b)`([^`\n]+)`(?![^\W_])"
    _URL_OR_MARK = (
        r"https?://[-\w./@~#?=&;%+:]*[a-z0-9/]|(?<![^\W_]|[\u200b\u3000-\u303f])"
        r"([*_~])(?! )(.+?)(?<! )\1(?![^\W_]|[\u200b\u3000-\u303f])"
    )
    _KINDS = (("*", "strong"), ("_", "em"), ("~", "del"))

    def __init__(self, message):
        self.text, self.kinds, self.urls, self.stray = "", set(), [], ""
        assert not re.search("&(?!amp;|lt;|gt;)", message)
        for index, part in enumerate(re.split("(?s)```\n(.+?)```", re.sub("(?m)^>", "", message))):
            part = re.sub(r"<((?:https?|mailto):[^\s|<>`]+)\|([^<>\n]+)>", self._link, part)
            assert not re.search("[<>]", part)
            if index % 2:
                self.text += unescape(part)
            else:
                self._read(re.sub(self._CODE, self._code, part))

    def _code(self, match):
        self.kinds.add("code")
        return "\0"

    def _link(self, match):
        self.kinds.add("a")
        self.urls.append(unescape(match[1]))
        return f"\0{match[2]}\0"

    def _read(self, text):
        end = 0
        for match in re.finditer(self._URL_OR_MARK, text):
            self._show(text[end : match.start()])
            end = match.end()
            if match[1]:
                self.kinds.add(dict(self._KINDS)[match[1]])
                self._read(match[2])
            else:
                self.text += unescape(match[0])
        self._show(text[end:])

    def _show(self, text):
        assert not re.search(r"(?<!\w)[@#]\w", text)
        self.stray += "".join(re.findall("(?<!\u200b)`", text))
        self.text += unescape(text)
