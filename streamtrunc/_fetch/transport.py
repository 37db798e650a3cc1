"""One request on a connection of its own, with a deadline on every wait.

The environment's proxy settings are never used: a proxy would resolve the name again, unchecked.
"""

from __future__ import annotations

import io
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from typing import Any, cast

from .._base.errors import FetchError
from .addresses import is_public
from .headers import members
from .target import Target


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def left(self) -> float:
        seconds = self._end - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return min(seconds, threading.TIMEOUT_MAX)


@contextmanager
def request(
    target: Target, headers: Mapping[str, str], deadline: Deadline, allow_private: bool
) -> Iterator[HTTPResponse]:
    connection = HTTPConnection(target.host, target.port)
    connection.sock = _connect(target, deadline, allow_private)
    try:
        connection.sock.settimeout(deadline.left())
        if target.scheme == "https":
            context = ssl.create_default_context()
            connection.sock = context.wrap_socket(connection.sock, server_hostname=target.host)
            connection.sock.settimeout(deadline.left())
        connection.request("GET", target.path, headers={"Host": target.authority, **headers})
        incoming = cast(socket.socket, _Incoming(_TimedReader(connection.sock, deadline)))
        while True:
            # The garbage collector could close a response after its stream, which is an error.
            with HTTPResponse(incoming) as response:
                response.begin()
                if response.status >= 200:  # Interim responses, such as 103, are skipped.
                    _notice_chunking(response)
                    yield response
                    return
    finally:
        connection.close()


def _connect(target: Target, deadline: Deadline, allow_private: bool) -> socket.socket:
    found = _resolve(target, deadline)
    for *_, address in found:
        if not allow_private and not is_public(address[0]):
            raise FetchError(
                f"{target.url} is refused: {address[0]} is not a public address (see allow_private)"
            )
    failure = OSError("the name has no address")
    for index, (family, kind, protocol, _, address) in enumerate(found):
        # An address that never answers must leave time for the others.
        patience = deadline.left() / (1 if index == len(found) - 1 else 2)
        connection = None
        try:
            connection = socket.socket(family, kind, protocol)
            connection.settimeout(patience)
            connection.connect(address)
            return connection
        except OSError as error:
            failure = error
            if connection is not None:
                connection.close()
    raise failure


def _resolve(target: Target, deadline: Deadline) -> list[Any]:
    # The resolver takes no timeout, so it gets a thread that can be left behind.
    answer: Future[list[Any]] = Future()

    def ask() -> None:
        try:
            answer.set_result(socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return answer.result(deadline.left())


class _TimedReader(io.RawIOBase):
    def __init__(self, connection: socket.socket, deadline: Deadline) -> None:
        self._connection = connection
        self._deadline = deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._connection.settimeout(self._deadline.left())
        return self._connection.recv_into(buffer)


class _Incoming(io.BufferedReader):
    """Stands in for the socket of an `HTTPResponse`, and outlives an interim one."""

    def makefile(self, mode: str) -> _Incoming:
        return self

    def close(self) -> None:
        pass


def _notice_chunking(response: HTTPResponse) -> None:
    """`http.client` knows `chunked` only as the whole of the first header, with no space."""
    if members(response.headers, "Transfer-Encoding")[-1:] == ["chunked"]:
        response.chunked, response.chunk_left, response.length = True, None, None
