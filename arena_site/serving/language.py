"""Chooses the language of each request."""

from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

_ALWAYS_IN_ENGLISH = ("/api/", "/admin/", "/healthz")


class LanguageMiddleware(LocaleMiddleware):
    """Pages are in the reader's language. What programs and operators read is in English."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith(_ALWAYS_IN_ENGLISH):
            translation.activate("en")
        else:
            super().process_request(request)
