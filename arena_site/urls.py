"""The root URLconf, which includes each package's own."""

from django.contrib import admin
from django.urls import include, path, register_converter

from arena_site.common.params import IdConverter
from arena_site.common.tokens import TokenConverter
from arena_site.contests.lookups import ContestConverter

register_converter(IdConverter, "id")
register_converter(TokenConverter, "token")
register_converter(ContestConverter, "contest")

urlpatterns = [
    path("", include("arena_site.pages.urls")),
    path("", include("arena_site.player_pages.urls")),
    path("", include("arena_site.gladiator_pages.urls")),
    path("", include("arena_site.club_pages.urls")),
    path("", include("arena_site.link_previews.urls")),
    path("", include("arena_site.notifications.urls")),
    path("", include("arena_site.news.urls")),
    path("", include("arena_site.lessons.urls")),
    path("", include("arena_site.gauntlet.urls")),
    path("", include("arena_site.contests.urls")),
    path("", include("arena_site.clubs.urls")),
    path("", include("arena_site.fight_night.urls")),
    path("", include("arena_site.workshop.urls")),
    path("", include("arena_site.serving.urls")),
    path("", include("arena_site.hourly.urls")),
    path("", include("titles.urls")),
    path("", include("combat.urls")),
    path("", include("gladiators.urls")),
    path("", include("arena_site.languages.urls")),
    path("accounts/", include("arena_site.accounts.urls")),
    path("api/v1/", include("arena_site.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "arena_site.serving.errors.bad_request"
handler403 = "arena_site.serving.errors.forbidden"
handler404 = "arena_site.serving.errors.not_found"
handler500 = "arena_site.serving.errors.server_error"
