"""The routes of the gauntlet."""

from django.urls import path

from arena_site.gauntlet.views import board, fight, playing

urlpatterns = [
    path("gauntlet/", playing.today, name="gauntlet"),
    path("gauntlet/<id:number>/", board.day, name="gauntlet_day"),
    path("gauntlet/<id:number>/start/", playing.start_the_day, name="gauntlet_start"),
    path("gauntlet/practice/", playing.practice, name="gauntlet_practice"),
    path("gauntlet/runs/<token:key>/", playing.run_page, name="gauntlet_run"),
    path("gauntlet/runs/<token:key>/<id:number>/", fight.fight, name="gauntlet_fight"),
]
