from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LARGEST_REQUEST = 1024 * 1024


def measuring_bodies(application: WSGIApplication) -> WSGIApplication:
    """Django reads only as much as Content-Length says, so it would take a chunked body for an empty one."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST" and not environ.get("CONTENT_LENGTH"):
            body = environ["wsgi.input"].read(LARGEST_REQUEST + 1)
            environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        return application(environ, start_response)

    return measured
