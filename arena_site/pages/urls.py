from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, path
from django.views.generic import RedirectView

from arena_site.pages import (
    account,
    cards,
    club,
    club_managing,
    comparing,
    entering,
    exhibitions,
    health,
    home,
    players,
    profile,
    pulse,
    puzzle,
    robots,
    rulebook,
    scouting,
    trophies,
    workshop,
)
from gladiators import builder


def _builder(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """Its page, and the parts that follow the typing."""
    return [
        path(route, view, name=name),
        *(path(f"{route}{part}/", view, {"part": part}) for part in ("total", "odds")),
    ]


urlpatterns = [
    path("", home.home, name="home"),
    path("pulse/", pulse.pulse, name="pulse"),
    path("story/", home.whole_story, name="story"),
    path("stable/", players.stable, name="stable"),
    path("players/<str:name>/", players.player_page, name="player"),
    path("players/<str:name>/report/", players.report, name="report_player"),
    path("gladiators/<id:pk>/", profile.profile, name="gladiator"),
    path("gladiators/<id:pk>/scouting/", scouting.scouting_report, name="scouting"),
    path("build/", workshop.builder, name="builder"),
    path("build/<id:pk>/", builder.edit_draft, {"template": workshop.WORKSHOP}, name="edit_draft"),
    path("build/odds/", workshop.odds_panel, name="odds_panel"),
    path("build/pin/", workshop.pin, name="pin"),
    path("build/compare/", comparing.compare, name="compare"),
    path("build/favored/", comparing.fashion, name="fashion"),
    path("build/steps/", workshop.steps_panel, name="steps_panel"),
    path("build/exhibition/", exhibitions.from_builder, name="builder_exhibition"),
    path("puzzle/", puzzle.todays_puzzle, name="puzzle"),
    path("puzzle/<id:pk>/", puzzle.results, name="puzzle_results"),
    *_builder("puzzle/<id:pk>/answer/", puzzle.answer, "answer_puzzle"),
    *_builder("duels/new/<slug:twist>/", entering.challenge, "challenge"),
    *_builder("duels/new/<slug:twist>/<id:pk>/", entering.challenge, "challenge"),
    *_builder("duels/<contest:key>/enter/", entering.enter, "enter_duel"),
    *_builder("cups/<contest:key>/enter/", entering.enter, "enter_cup"),
    path("clubs/<id:pk>/", club.club_page, name="club"),
    path("clubs/<id:pk>/manage/", club_managing.manage, name="manage_club"),
    path("battles/<id:pk>/card.png", cards.of_battle),
    path("exhibitions/<slug:token>/card.png", cards.of_exhibition),
    path("gladiators/<id:pk>/card.png", cards.of_gladiator),
    path("titles/<slug:name>/card.png", cards.of_championship),
    path("cups/<contest:key>/card.png", cards.of_contest),
    path("duels/<contest:key>/card.png", cards.of_contest),
    path("hall-of-fame/", trophies.hall_of_fame, name="hall_of_fame"),
    path("exhibitions/", exhibitions.arrange, name="arrange"),
    path("exhibitions/<slug:token>/again/", exhibitions.again, name="exhibition_again"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.own_data, name="own_data"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
    path("rules/", rulebook.rules, name="rules"),
    path("favicon.ico", RedirectView.as_view(url="/static/favicon.svg")),
    path("robots.txt", robots.robots_txt),
    path("healthz", health.healthz),
]
