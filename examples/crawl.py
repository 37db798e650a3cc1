"""Runs a chain and previews over WARC files on Dask.

python examples/crawl.py SCHEDULER CHAIN.toml OUTPUT_FOLDER FILE.warc.gz...
"""

import json
import sys
from email.message import Message
from pathlib import Path

from dask.distributed import Client
from warcio.archiveiterator import ArchiveIterator

from streamtrunc import Chain, EncodingError, PreviewParser, StreamtruncError


def html_pages(warc):
    """The URL, the header's charset and the body of each HTML response."""
    with open(warc, "rb") as file:
        for record in ArchiveIterator(file):
            http = record.http_headers
            if record.rec_type == "response" and http and http.get_statuscode() == "200":
                header = Message()
                header["Content-Type"] = http.get_header("Content-Type", "")
                if header.get_content_type() in ("text/html", "application/xhtml+xml"):
                    url = record.rec_headers.get_header("WARC-Target-URI")
                    yield url, header.get_content_charset(), record.content_stream()


def describe(chain, url, charset, body):
    """Feeds both parsers as the body streams by."""
    try:
        previewer = PreviewParser(url=url, encoding=charset)
    except EncodingError:  # As in a browser, an unknown charset is ignored.
        return describe(chain, url, None, body)
    scraper = chain.parser(write=lambda html: None, url=url, encoding=charset)
    try:
        while not (previewer.done and scraper.done) and (chunk := body.read(1 << 16)):
            previewer.feed(chunk)
            scraper.feed(chunk)
        previewer.close()
        scraper.close()
    except StreamtruncError as error:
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
