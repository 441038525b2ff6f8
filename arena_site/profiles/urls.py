from django.urls import path

from arena_site.profiles import profile, scouting

urlpatterns = [
    path("gladiators/<id:pk>/", profile.profile, name="gladiator"),
    path("gladiators/<id:pk>/scouting/", scouting.scouting_report, name="scouting"),
]
