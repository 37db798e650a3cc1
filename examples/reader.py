"""A tool with which a language model reads the web, on httpx's async client.

python examples/reader.py URL[#ID] [START]   The title, and the first tokens of Markdown.
python examples/reader.py URL outline        The headings, each with its link.
python examples/reader.py URL 'QUESTION'     The passages that answer it, with their links.

It fetches any address that it is given. Keep it away from private networks.
"""

import asyncio
import sys
from contextlib import aclosing, asynccontextmanager
from urllib.parse import quote, urldefrag

import httpx

from streamtrunc import ConversionParser, EncodingError, outline, passages
from streamtrunc.handlers import Capture

FRAME = "nav, footer, [role=navigation]"  # Unlike `main_content`, this needs no look at the rest.
MOST_BYTES = 20_000_000


def rough_tokens(text):
    """Put your model's tokenizer here."""
    return (len(text) + 3) // 4


class Reader:
    """A page that takes longer than `seconds` is read as far as it has come."""

    def __init__(self, client, tokens=2000, count_tokens=rough_tokens, seconds=10):
        self._client = client
        self._budget = {"size": tokens, "unit": count_tokens}
        self._seconds = seconds

    async def read(self, url, start=0):
        """Return the title, some Markdown, and the `start` of what follows it or None."""
        title = Capture({"title": "title"}, first=True)
        async with self._open(url) as (chunks, options):
            parser = ConversionParser(
                "markdown",
                start=start,
                boundary="block",
                ellipsis="",
                handlers=[title],
                **self._budget | options,
            )
            async for chunk in chunks:
                parser.feed(chunk)
                if parser.done:
                    break
        parser.close()
        page = parser.result
        return "".join(page.metadata["title"]), page.content, page.end if page.truncated else None

    async def outline(self, url):
        """Return each heading's level, text and link, and the `start` to read it from."""
        html, options = await self._whole(url)
        url = options.pop("base_url")
        found = outline(html, **options)
        return [(each.level, each.text, _link(url, each.id), each.start) for each in found]

    async def ask(self, url, question):
        """Return each passage's link, its path of headings, and its Markdown."""
        html, options = await self._whole(url)
        url, options["format"] = options["base_url"], "markdown"
        return [
            (_link(url, part.anchor), " > ".join(x.text for x in part.headings), part.content)
            for part in passages(html, question, **self._budget | options)
        ]

    async def _whole(self, url):
        async with self._open(url) as (chunks, options):
            return [chunk async for chunk in chunks], options

    @asynccontextmanager
    async def _open(self, url):
        """Give the page's chunks, and the options that any reading of them takes."""
        async with self._client.stream("GET", url, follow_redirects=True) as response:
            response.raise_for_status()
            if "html" not in response.headers.get("Content-Type", "text/html").lower():
                raise ValueError(f"{url} is not HTML")
            options = {"section": urldefrag(url).fragment, "drop": FRAME}
            options["encoding"] = _known(response.charset_encoding)
            options["base_url"] = urldefrag(str(response.url)).url  # It is that after redirects.
            async with aclosing(self._chunks(response)) as chunks:
                yield chunks, options

    async def _chunks(self, response):
        deadline, room = asyncio.get_running_loop().time() + self._seconds, MOST_BYTES
        async with aclosing(response.aiter_bytes()) as chunks:
            while room > 0:
                try:
                    async with asyncio.timeout_at(deadline):
                        chunk = await anext(chunks)
                except (StopAsyncIteration, TimeoutError):
                    return
                room -= len(chunk)
                yield chunk


def _known(charset):
    """A browser ignores a charset that it does not know."""
    try:
        ConversionParser("text", encoding=charset)
    except EncodingError:
        return None
    return charset


def _link(url, anchor):
    return f"{url}#{quote(anchor)}" if anchor else url


async def main(url, request="0"):
    async with httpx.AsyncClient() as client:
        reader = Reader(client)
        if request.isdecimal():
            title, markdown, following = await reader.read(url, int(request))
            print(title, markdown, sep="\n\n")
            if following is not None:
                print(f"\nMore follows from {following}.")
        elif request == "outline":
            for level, text, link, _ in await reader.outline(url):
                print(f"{'  ' * (level - 1)}{text}  {link}")
        else:
            for passage in await reader.ask(url, request):
                print(*filter(None, passage), sep="\n", end="\n\n")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
