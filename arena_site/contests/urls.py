"""The routes of the puzzle, cups, leagues, duels and the season."""

from django.urls import include, path

from arena_site.contests.builder_under_twist import builder_routes
from arena_site.contests.views import actions, cups, duels, entry_builder, matches, puzzle, season

_GAME = "ties/<id:number>/<id:slot>/<id:game>/"
_OF_ANY_CONTEST = [
    path("pulse/", actions.pulse),
    path("take-back/", actions.take_back),
    path("call-off/", actions.call_off),
    path("report/", actions.report),
    path(_GAME, matches.watch),
    path(f"{_GAME}charts/", matches.charts),
    path(f"{_GAME}log.txt", matches.log, {"form": "txt"}),
    path(f"{_GAME}log.json", matches.log, {"form": "json"}),
]


urlpatterns = [
    path("puzzle/", puzzle.todays_puzzle, name="puzzle"),
    path("puzzle/<id:pk>/", puzzle.results, name="puzzle_results"),
    *builder_routes("puzzle/<id:pk>/answer/", puzzle.answer, "answer_puzzle"),
    path("puzzle/<id:pk>/fights/<id:number>/", puzzle.fight, name="puzzle_fight"),
    path("cups/", cups.cups, name="cups"),
    path("cups/host/", cups.host, name="host"),
    path("cups/<contest:key>/", cups.cup, name="cup"),
    path("cups/<contest:key>/", include(_OF_ANY_CONTEST)),
    *builder_routes("cups/<contest:key>/enter/", entry_builder.enter, "enter_cup"),
    path("cups/<contest:key>/skip/", actions.skip_to_the_results),
    path("cups/<contest:key>/close/", actions.close_early),
    path("cups/<contest:key>/ties/<id:number>/<id:slot>/", matches.match_page),
    path("duels/", duels.duels, name="duels"),
    path("duels/refuse/", duels.refuse, name="refuse_challenges"),
    *builder_routes("duels/new/<slug:twist>/", entry_builder.challenge, "challenge"),
    *builder_routes("duels/new/<slug:twist>/<id:pk>/", entry_builder.challenge, "challenge"),
    *builder_routes("duels/<contest:key>/enter/", entry_builder.enter, "enter_duel"),
    path("duels/<contest:key>/", duels.duel, name="duel"),
    path("duels/<contest:key>/", include(_OF_ANY_CONTEST)),
    path("duels/<contest:key>/decline/", actions.decline),
    path("compete/skip/", actions.skip_every_match, name="skip_every_match"),
    path("season/", season.season, name="season"),
    path("season/<id:month>/<id:pk>/", season.month_card, name="month"),
]
