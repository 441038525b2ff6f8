"""The type of a request, for annotations."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """A request as django-htmx's middleware, which is the first, passes it on."""

    htmx: HtmxDetails
