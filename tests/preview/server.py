"""A real HTTP server on loopback, whose routes each test sets."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = b"<head><title>Title</title><meta name=description content=Text></head>"


class Exchange(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        with suppress(OSError):
            self.server.routes[self.path](self)
        self.server.finished.set()

    def reply(self, body=PAGE, status=200, **headers):
        """`body` is bytes or an iterable of them. A header is None, a value or a list of them."""
        self.send_response(status)
        for name, value in ({"content_type": "text/html"} | headers).items():
            for each in [value] if isinstance(value, str) else value or ():
                self.send_header(name.replace("_", "-"), each)
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


def reply(*arguments, **headers):
    return lambda exchange: exchange.reply(*arguments, **headers)


@contextmanager
def serving(routes, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Exchange) as server:
        server.routes, server.requests, server.finished = routes, [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
