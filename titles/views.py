from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena_site.common.paging import newest_first
from arena_site.common.responses import later
from combat.models import Battle, Hour, Record
from combat.rules.analysis import UPSET_CHANCE
from combat.rules.career import FORM_FIGHTS
from titles.championships import Championship, championships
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
    context = {
        "title": "Hall of fame",
        "description": "The most belts, the longest reigns and streaks, and the biggest upsets.",
        "belts": _top(Honors.objects.filter(belt_count__gt=0), "-belt_count", "-belt_luck", "gladiator_id"),
        "reigns": later(_longest_reigns),
        "streaks": _top(Record.objects.filter(best_streak__gt=1), "-best_streak", "entry"),
        "upsets": upsets[:_HALL_PLACES],
    }
    return render(request, template, context | extra)


def _longest_reigns() -> list[Reign]:
    current = list(_top(Reign.objects.current(), "weight_class"))
    now = Hour.objects.order_by("-number").values_list("elapsed", flat=True).first() or 0
    for reign in current:
        reign.hours = now - reign.began
    ended = _top(Reign.objects.filter(hours__gt=0), "-hours", "id")
    return sorted([*current, *ended], key=lambda reign: -reign.hours)[:_HALL_PLACES]


def _top(rows: QuerySet[Row], *order: str) -> QuerySet[Row]:
    return rows.select_related("gladiator__owner").defer("gladiator__build_data").order_by(*order)[:_HALL_PLACES]
