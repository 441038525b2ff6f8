from django.urls import path

from arena_site.pages import compete, home, rulebook

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rulebook.rules, name="rules"),
    path("glossary/", rulebook.glossary, name="glossary"),
    path("compete/", compete.compete, name="compete"),
]
