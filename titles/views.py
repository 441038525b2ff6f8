from typing import TypeVar

from django.db.models import Case, Model, Q, QuerySet, Subquery, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena_site.common.paging import newest_first
from arena_site.common.responses import later
from combat.models import Battle, Hour, Record
from combat.rules.analysis import UPSET_CHANCE
from combat.rules.career import FORM_FIGHTS
from combat.rules.events import Outcome
from titles.championships import Championship, championships
from titles.models import Honors, Reign
from titles.rules.classes import CLASSES, WeightClass

Row = TypeVar("Row", bound=Model)

_HALL_PLACES = 10
_REIGNS_A_PAGE = 10
_OF_A_PLAYER = Q(gladiator__owner__isnull=False)
_IS_OF_THE_HOUSE = Case(When(_OF_A_PLAYER, then=0), default=1)
_WON_BY_A_PLAYER = Q(outcome=Outcome.FIRST, first__owner__isnull=False) | Q(
    outcome=Outcome.SECOND, second__owner__isnull=False
)


@require_safe
def all_titles(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Championships",
        "description": "The five titles at a glance: who holds each, and who fights for it next.",
        "championships": later(championships),
    }
    return render(request, "titles/titles.html", context)


@require_safe
def championship(request: HttpRequest, name: str) -> HttpResponse:
    if name not in CLASSES:
        raise Http404
    weight_class = WeightClass(name)
    picture = later(lambda: championships([weight_class], in_full=True)[0])
    reigns = Reign.objects.filter(weight_class=name).select_related("gladiator__owner", "began_in")
    reigns = reigns.defer("gladiator__build_data")
    context = {
        "title": f"The {weight_class.label} championship",
        "description": later(lambda: _description_of(picture)),
        "championship": picture,
        "classes": CLASSES,
        "form_fights": FORM_FIGHTS,
        "page": later(lambda: newest_first(reigns, request.GET, "began", _REIGNS_A_PAGE)),
    }
    return render(request, "titles/championship.html", context)


def _description_of(title: Championship) -> str:
    holder = f"{title.reign.gladiator.name} is champion" if title.reign else "The title is unclaimed"
    return f"{holder}. See the contenders, the next bout and every past reign."


@require_safe
def hall_of_fame(request: HttpRequest, template: str = "titles/hall_of_fame.html", **extra: object) -> HttpResponse:
    upsets = Battle.objects.for_listing().filter(winner_chance__lt=UPSET_CHANCE).order_by("winner_chance", "id")
    belts = Honors.objects.filter(belt_count__gt=0)
    streaks = _named(Record.objects.filter(best_streak__gt=1)).order_by("-best_streak", "entry")
    context = {
        "title": "Hall of fame",
        "description": "The most belts, the longest reigns and streaks, and the biggest upsets.",
        "belts": _named(belts).order_by(_IS_OF_THE_HOUSE, "-belt_count", "-belt_luck", "gladiator_id")[:_HALL_PLACES],
        "reigns": later(_longest_reigns),
        "streaks": later(lambda: _players_first(streaks, _OF_A_PLAYER)),
        "upsets": later(lambda: _players_first(upsets, _WON_BY_A_PLAYER)),
    }
    return render(request, template, context | extra)


def _longest_reigns() -> list[Reign]:
    now = Hour.objects.order_by("-number").values("elapsed")[:1]
    current = list(_named(Reign.objects.current()).annotate(now=Subquery(now)).order_by("weight_class"))
    for reign in current:
        reign.hours = reign.now - reign.began
    ended = _players_first(_named(Reign.objects.filter(hours__gt=0)).order_by("-hours", "id"), _OF_A_PLAYER)
    return sorted([*current, *ended], key=lambda reign: (reign.gladiator.is_house, -reign.hours))[:_HALL_PLACES]


def _players_first(ranked: QuerySet[Row], of_a_player: Q) -> list[Row]:
    """The house has the places that players leave. Asked for apart, each is read from the top of an index."""
    rows = list(ranked.filter(of_a_player)[:_HALL_PLACES])
    return rows + list(ranked.exclude(of_a_player)[: _HALL_PLACES - len(rows)])


def _named(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.select_related("gladiator__owner").defer("gladiator__build_data")
