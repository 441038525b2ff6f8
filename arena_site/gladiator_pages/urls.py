"""The routes for a gladiator's page, career and scouting report."""

from django.urls import path

from arena_site.gladiator_pages import career, profile, scouting

urlpatterns = [
    path("gladiators/<id:pk>/", profile.profile, name="gladiator"),
    path("gladiators/<id:pk>/career/", career.career, name="career"),
    path("gladiators/<id:pk>/heir/", career.name_an_heir, name="name_an_heir"),
    path("gladiators/<id:pk>/scouting/", scouting.scouting_report, name="scouting"),
]
