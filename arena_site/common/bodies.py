"""Takes in a request's whole body before Django sees it."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from arena_site.common.turnstile import QueueFull, Turnstile

LARGEST_REQUEST = 1024 * 1024
UPLOAD_SECONDS = 20

_uploads = Turnstile(each=8, in_all=64, longest_queue=16, patience_seconds=2)


def measuring_bodies(application: WSGIApplication) -> WSGIApplication:
    """Django would take a chunked body for an empty one, and would wait for ever on one that has stalled."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        stated = environ.get("CONTENT_LENGTH") or ""
        is_chunked = not stated and environ["REQUEST_METHOD"] == "POST"
        if not is_chunked and not (stated.isdecimal() and len(stated) < 12 and 0 < int(stated) <= LARGEST_REQUEST):
            return application(environ, start_response)
        try:
            with _uploads.passed_by(address := environ.get("REMOTE_ADDR", ""), address):
                body = _read(environ, LARGEST_REQUEST + 1 if is_chunked else int(stated))
        except QueueFull:
            return _refuse(start_response, HTTPStatus.TOO_MANY_REQUESTS, "Too many uploads came at once.")
        if body is None or (stated and len(body) < int(stated)):
            return _refuse(start_response, HTTPStatus.REQUEST_TIMEOUT, "The form did not arrive whole, and in time.")
        return application(environ | {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}, start_response)

    return measured


def _read(environ: WSGIEnvironment, size: int) -> bytes | None:
    """Granian has no timeout for this, so another thread does the reading. It ends when the connection is closed."""
    bodies: list[bytes] = []

    def read() -> None:
        with suppress(OSError, RuntimeError):
            bodies.append(environ["wsgi.input"].read(size))

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(UPLOAD_SECONDS)
    return next(iter(bodies), None)


def _refuse(start_response: StartResponse, status: HTTPStatus, why: str) -> list[bytes]:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store", "Connection": "close"}
    start_response(f"{status.value} {status.phrase}", list(headers.items()))
    return [f"{why} Nothing was done. Go back and send it again.".encode()]
