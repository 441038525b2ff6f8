"""The routes for the list of battles, exhibitions, charts and logs."""

from django.urls import path

from combat import views

urlpatterns = [
    path("battles/", views.battles, name="battles"),
    # A battle's own page is routed in `fight_night`, which knows what was won in it, and who watched.
    path("battles/<id:pk>/charts/", views.battle_charts),
    path("battles/<id:pk>/chances/", views.battle_chances, name="battle_chances"),
    path("battles/<id:pk>/log.txt", views.battle_log, {"extension": "txt"}),
    path("battles/<id:pk>/log.json", views.battle_log, {"extension": "json"}),
    path("exhibitions/<slug:token>/", views.exhibition, name="exhibition"),
    path("exhibitions/<slug:token>/charts/", views.exhibition_charts),
    path("exhibitions/<slug:token>/log.txt", views.exhibition_log, {"extension": "txt"}),
    path("exhibitions/<slug:token>/log.json", views.exhibition_log, {"extension": "json"}),
]
