from django.urls import path
from django.views.generic import RedirectView

from arena_site.serving import health, robots

urlpatterns = [
    path("healthz", health.healthz),
    path("robots.txt", robots.robots_txt),
    path("favicon.ico", RedirectView.as_view(url="/static/favicon.svg")),
]
