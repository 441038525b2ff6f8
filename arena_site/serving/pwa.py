"""What puts the site on a phone's home screen: its manifest, and its service worker with the offline page."""

import json
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors

_INK, _PAPER = "#1b1420", "#f5ead0"
_WORKER_SCRIPTS = "js/subscribing.js", "js/service_worker.js"
_FOR_THE_OFFLINE_PAGE = (
    "css/tokens.css",
    "css/page.css",
    "css/panels.css",
    "css/controls.css",
    "fonts/bangers-latin.woff2",
)


@cached_for_visitors
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    about = {
        "name": "The Arena",
        "lang": get_language(),
        "description": _("Build a super-powered gladiator. It fights by itself, day and night."),
    }
    looks = {"display": "standalone", "theme_color": _INK, "background_color": _PAPER, "icons": icons}
    places = {"id": "/", "start_url": "/", "scope": "/"}
    return JsonResponse(about | looks | places, content_type="application/manifest+json")


@cached_for_visitors
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the worker with the offline page inside it.

    If that page changes, so does the script, and browsers replace it.
    """
    page, files = render_to_string("offline.html"), [static(name) for name in _FOR_THE_OFFLINE_PAGE]
    config = {"page": page, "files": files, "icon": static("icons/192.png"), "badge": static("icons/badge.png")}
    config["subscription"] = reverse("subscription")
    config["cache"] = f"offline-{sha256(repr(config).encode()).hexdigest()[:12]}"
    script = "\n".join(Path(str(finders.find(name))).read_text() for name in _WORKER_SCRIPTS)
    return HttpResponse(f"const CONFIG = {json.dumps(config)};\n{script}", content_type="text/javascript")
