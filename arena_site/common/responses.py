from django.http import HttpResponse
from django.utils.http import content_disposition_header

JSON = "application/json"
TEXT = "text/plain; charset=utf-8"


def download(content: str, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
