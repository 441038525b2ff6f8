from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def is_htmx(request: HttpRequest) -> bool:
    """What django-htmx's middleware found. A request that a script hands straight to a view has not been through it."""
    return bool(getattr(request, "htmx", HtmxDetails(request)))
