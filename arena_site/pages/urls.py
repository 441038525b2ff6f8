from django.urls import path
from django.views.generic import RedirectView

from arena_site.pages import account, exhibitions, health, home, players, profile, pulse, rulebook, scouting, workshop
from gladiators import builder

urlpatterns = [
    path("", home.home, name="home"),
    path("pulse/", pulse.pulse, name="pulse"),
    path("story/", home.whole_story, name="story"),
    path("stable/", players.stable, name="stable"),
    path("players/<str:name>/", players.player_page, name="player"),
    path("gladiators/<id:pk>/", profile.profile, name="gladiator"),
    path("gladiators/<id:pk>/scouting/", scouting.scouting_report, name="scouting"),
    path("build/", builder.builder, {"template": workshop.WORKSHOP}, name="builder"),
    path("build/<id:pk>/", builder.edit_draft, {"template": workshop.WORKSHOP}, name="edit_draft"),
    path("build/odds/", workshop.odds_panel, name="odds_panel"),
    path("build/steps/", workshop.steps_panel, name="steps_panel"),
    path("build/exhibition/", exhibitions.from_builder, name="builder_exhibition"),
    path("exhibitions/", exhibitions.arrange, name="arrange"),
    path("exhibitions/<slug:token>/again/", exhibitions.again, name="exhibition_again"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.own_data, name="own_data"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
    path("rules/", rulebook.rules, name="rules"),
    path("favicon.ico", RedirectView.as_view(url="/static/favicon.svg")),
    path("healthz", health.healthz),
]
