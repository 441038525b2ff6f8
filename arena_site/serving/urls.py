from django.urls import path
from django.views.generic import RedirectView

from arena_site.serving import health, pwa, robots

urlpatterns = [
    path("healthz", health.healthz),
    path("robots.txt", robots.robots_txt),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("sw.js", pwa.service_worker),
    path("favicon.ico", RedirectView.as_view(url="/static/favicon.svg")),
]
