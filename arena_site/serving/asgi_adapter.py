"""Runs the WSGI site under ASGI, so that a body is awaited with no thread and can be timed out.

Granian's own WSGI side reads a body in the page's thread, for as long as the sender likes. Django's own ASGI side
starts a thread for every request, and asgiref's adapter has only one thread.
"""

import asyncio
import sys
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from arena_site.common.throttle import THREADS, THREADS_PER_IP, client_ip_in

LARGEST_REQUEST = 1024 * 1024
UPLOAD_SECONDS = 20
MOST_REQUESTS_PER_IP = 250
"""One IP address may have this many requests at once, whether they have a thread or wait for one."""

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[int, list[tuple[str, str]], bytes]

_TIMED_OUT: Reply = (
    408,
    [("Content-Type", "text/plain"), ("Cache-Control", "no-store"), ("Connection", "close")],
    b"The form did not arrive whole, and in time. Nothing was done. Go back and send it again.",
)
_TOO_MANY: Reply = (
    429,
    [("Content-Type", "text/plain"), ("Cache-Control", "no-store"), ("Retry-After", "1")],
    b"That was a lot to ask at once. Nothing was done. Try again in a moment.",
)


class Threads:
    """A bounded pool, of which no IP address can take more than its share."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS)
        self._present: Counter[str] = Counter()
        self._shares = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(THREADS_PER_IP))

    async def answer(self, site: WSGIApplication, environ: WSGIEnvironment) -> Reply:
        ip = client_ip_in(environ)
        if self._present[ip] >= MOST_REQUESTS_PER_IP:
            return _TOO_MANY
        self._present[ip] += 1
        try:
            async with self._shares[ip]:
                return await asyncio.get_running_loop().run_in_executor(self._pool, _answer, site, environ)
        finally:
            self._present[ip] -= 1
            if not self._present[ip]:
                del self._present[ip], self._shares[ip]


def gateway(site: WSGIApplication) -> Callable[[Message, Receive, Send], Awaitable[None]]:
    threads = Threads()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        body = b"" if scope["method"] in ("GET", "HEAD") else await _whole_body(receive)
        stated = int(dict(scope["headers"]).get(b"content-length", 0)) if body else 0
        if body is None or len(body) < min(stated, LARGEST_REQUEST):
            status, headers, content = _TIMED_OUT
        else:
            status, headers, content = await threads.answer(site, _environ(scope, body))
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": content})

    return application


async def _whole_body(receive: Receive) -> bytes | None:
    """Reads the body, or returns None if it stalls.

    One that is too large is cut just past the limit, for the site to refuse.
    """
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body") or len(body) > LARGEST_REQUEST:
                    return bytes(body)
    except TimeoutError:
        pass
    return None


def _environ(scope: Message, body: bytes) -> WSGIEnvironment:
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        # A header with an underscore is dropped, since it would pass for the one with a hyphen, which a proxy may have
        # vouched for.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]}{'; ' if name == b'cookie' else ','}{text}" if key in environ else text
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _answer(site: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    """Calls the site. Closing its response gives this thread's database connection back."""
    started: list[Any] = []
    response: Any = site(environ, lambda *start: started.extend(start))  # type: ignore[arg-type]
    with closing(response):
        return int(started[0][:3]), started[1], b"".join(response)
