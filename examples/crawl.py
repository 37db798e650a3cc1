"""Runs a chain and previews over WARC files on Dask.

python examples/crawl.py SCHEDULER CHAIN.toml OUTPUT_FOLDER FILE.warc.gz...
"""

import json
import re
import sys
from email.message import Message
from pathlib import Path

from dask.distributed import Client
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import BufferedReader

from streamtrunc import Chain, EncodingError, PreviewParser, StreamtruncError

HTML_OR_UNTYPED = ("text/html", "application/xhtml+xml", "")
CHUNK = 1 << 16


def html_pages(warc):
    """The URL, the header's charset and the record of each response that may be HTML."""
    with open(warc, "rb") as file:
        for record in ArchiveIterator(file):
            http = record.http_headers
            if record.rec_type == "response" and http and http.get_statuscode() == "200":
                kind, charset = content_type(http)
                if kind in HTML_OR_UNTYPED:
                    yield record.rec_headers.get_header("WARC-Target-URI"), charset, record


def content_type(http):
    """The last valid type or "", and the last charset that was given with that type."""
    kind, charsets = "", {}
    for member in members(http, "content-type"):
        if valid := re.match(r"[-\w.+]+/[-\w.+]+", member):
            kind, header = valid[0], Message()
            header["Content-Type"] = member
            charsets[kind] = header.get_content_charset(charsets.get(kind))
    return kind, charsets.get(kind)


def members(http, name):
    """A header may be repeated, or hold a list."""
    values = ",".join(value for key, value in http.headers if key.lower() == name)
    return [member.strip() for member in values.lower().split(",") if member.strip()]


def html_chunks(record):
    # warcio hands over as it is whatever it cannot unpack, and knows one spelling of each coding.
    http = record.http_headers
    codings = members(http, "content-encoding") + members(http, "transfer-encoding")
    packing = ", ".join(c for c in codings if c not in ("identity", "none", "chunked", "utf-8"))
    if packing not in ("", "x-gzip", *BufferedReader.get_supported_decompressors()):
        raise ValueError(f"the content encoding {packing} is not supported")
    is_typed = content_type(http)[0]
    http.headers = [("Content-Encoding", packing)]
    if "chunked" in codings:
        http.add_header("Transfer-Encoding", "chunked")
    body = record.content_stream()
    chunk = body.read(CHUNK)
    if not (is_typed or chunk.lstrip(b"\t\n\f\r \xef\xbb\xbf\xff\xfe\0").startswith(b"<")):
        raise ValueError("it has no Content-Type, and does not start with a tag")
    while chunk:
        yield chunk
        chunk = body.read(CHUNK)


def describe(chain, url, charset, record):
    """Feeds both parsers as the body streams by."""
    try:
        previewer = PreviewParser(url=url, encoding=charset)
    except EncodingError:  # As in a browser, an unknown charset is ignored.
        return describe(chain, url, None, record)
    scraper = chain.parser(write=lambda html: None, url=url, encoding=charset)
    try:
        for chunk in html_chunks(record):
            previewer.feed(chunk)
            scraper.feed(chunk)
            if previewer.done and scraper.done:
                break
        previewer.close()
        scraper.close()
    except (StreamtruncError, ValueError) as error:
        return {"url": url, "error": str(error)}
    page, metadata = previewer.result, scraper.result.metadata
    return {"url": url, "title": page.title, "description": page.description, "metadata": metadata}


def process(warc, output, config):
    """One task: a WARC file in, a file of JSON lines out. Returns the number of pages."""
    chain, count = Chain.from_config(config), 0
    draft = output.with_suffix(".part")
    with draft.open("w", encoding="utf-8") as lines:
        for page in html_pages(warc):
            print(json.dumps(describe(chain, *page)), file=lines)
            count += 1
    draft.replace(output)
    return count


def crawl(client, config, folder, warcs):
    folder = Path(folder).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    paths = [Path(warc).resolve() for warc in warcs]
    outputs = [folder / f"{number:05}.jsonl" for number in range(len(paths))]
    tasks = client.map(process, paths, outputs, config=Path(config).resolve(), pure=False)
    return sum(client.gather(tasks))


if __name__ == "__main__":
    scheduler, config, folder, *warcs = sys.argv[1:]
    with Client(scheduler) as client:
        print(crawl(client, config, folder, warcs), "pages")
