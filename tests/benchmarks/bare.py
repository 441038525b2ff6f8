"""The site's own addresses, and a bare template view to compare them with."""

from django.http import HttpResponse
from django.template import Context, Template
from django.urls import path

from arena_site import urls

_TEMPLATE = Template("<!doctype html><title>{{ title }}</title><h1>{{ title }}</h1>")

# Under a path that the page cache leaves alone, so that the view pays nothing for it.
urlpatterns = [
    path("build/bare/", lambda request: HttpResponse(_TEMPLATE.render(Context({"title": "Bare"})))),
    *urls.urlpatterns,
]
