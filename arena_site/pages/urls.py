from django.urls import path

from arena_site.pages import home, rulebook

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rulebook.rules, name="rules"),
]
