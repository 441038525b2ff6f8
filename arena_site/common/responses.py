"""Helpers for building responses and their contexts."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.http import HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.http import content_disposition_header

Value = TypeVar("Value")

JSON = "application/json"
TEXT = "text/plain; charset=utf-8"


def download(content: str, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def lazily(work_out: Callable[[], Value]) -> Value:
    """Puts off working out a value until it is used, so that a cached `{% cache %}` block costs nothing."""
    return cast(Value, SimpleLazyObject(work_out))
