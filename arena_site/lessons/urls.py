"""The routes for the map of lessons, each lesson's builder, and its fights."""

from django.urls import path

from arena_site.contests.builder_under_twist import builder_routes
from arena_site.lessons import views

urlpatterns = [
    path("learn/", views.lesson_map, name="lessons"),
    *builder_routes("learn/<slug:slug>/", views.lesson_page, "lesson"),
    path("learn/<slug:slug>/fights/<id:number>/", views.fight, name="lesson_fight"),
]
