from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena_site.common.paging import newest_first
from combat.models import Battle, Hour, Record
from combat.rules.analysis import UPSET_CHANCE
from combat.rules.career import FORM_FIGHTS
from titles.championships import championships
from titles.models import Honors, Reign
from titles.rules.classes import CLASSES, WeightClass

Row = TypeVar("Row", bound=Model)

_HALL_PLACES = 10
_REIGNS_A_PAGE = 10


@require_safe
def all_titles(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Championships",
        "description": "The five titles at a glance: who holds each, and who fights for it next.",
        "championships": championships(),
    }
    return render(request, "titles/titles.html", context)


@require_safe
def championship(request: HttpRequest, name: str) -> HttpResponse:
    if name not in CLASSES:
        raise Http404
    weight_class = WeightClass(name)
    (picture,) = championships([weight_class], in_full=True)
    reigns = Reign.objects.filter(weight_class=name).select_related("gladiator__owner", "began_in")
    reigns = reigns.defer("gladiator__sheet")
    holder = f"{picture.reign.gladiator.name} is champion" if picture.reign else "The title is unclaimed"
    context = {
        "title": f"The {weight_class.label} championship",
        "description": f"{holder}. See the contenders, the next bout and every past reign.",
        "championship": picture,
        "classes": CLASSES,
        "form_fights": FORM_FIGHTS,
        "page": newest_first(reigns, request.GET, "began", _REIGNS_A_PAGE),
    }
    return render(request, "titles/championship.html", context)


@require_safe
def hall_of_fame(request: HttpRequest, template: str = "titles/hall_of_fame.html", **extra: object) -> HttpResponse:
    current = _top(Reign.objects.current(), "weight_class")
    now = Hour.objects.order_by("-number").values_list("elapsed", flat=True).first() or 0
    for reign in current:
        reign.hours = now - reign.began
    reigns = sorted(current + _top(Reign.objects.filter(hours__gt=0), "-hours", "id"), key=lambda reign: -reign.hours)
    upsets = Battle.objects.for_listing().filter(winner_chance__lt=UPSET_CHANCE).order_by("winner_chance", "id")
    context = {
        "title": "Hall of fame",
        "description": "The most belts, the longest reigns and streaks, and the biggest upsets.",
        "belts": _top(Honors.objects.filter(belt_count__gt=0), "-belt_count", "-belt_luck", "gladiator_id"),
        "reigns": reigns[:_HALL_PLACES],
        "streaks": _top(Record.objects.filter(best_streak__gt=1), "-best_streak", "entry"),
        "upsets": upsets[:_HALL_PLACES],
    }
    return render(request, template, context | extra)


def _top(rows: QuerySet[Row], *order: str) -> list[Row]:
    return list(rows.select_related("gladiator__owner").defer("gladiator__sheet").order_by(*order)[:_HALL_PLACES])
