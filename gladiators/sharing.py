"""A build as a link or as a file to download."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify

from arena_site.common.absolute_urls import absolute_url
from arena_site.common.responses import JSON, download
from gladiators.rules import links
from gladiators.rules.build import Build
from gladiators.rules.build_file import write_build


def share_path(build: Build, builder_path: str = "") -> str | None:
    """Returns a path that opens the build in a builder, or None for the rare build whose names do not fit in a link."""
    try:
        return f"{builder_path or reverse('builder')}?share={links.share_token(build)}"
    except links.TooLongForLink:
        return None


def share_link(request: HttpRequest, build: Build) -> str | None:
    path = share_path(build)
    return path and absolute_url(request, path)


def build_download(build: Build) -> HttpResponse:
    return download(write_build(build), f"{slugify(build.name, allow_unicode=True) or 'build'}.json", JSON)
