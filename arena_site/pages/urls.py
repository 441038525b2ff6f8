from django.urls import path

from arena_site.pages import compete, home, rules_page

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rules_page.rules, name="rules"),
    path("glossary/", rules_page.glossary, name="glossary"),
    path("compete/", compete.compete, name="compete"),
]
