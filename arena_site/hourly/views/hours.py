from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena_site.common.tags import counted
from arena_site.hourly.models import HourBoard
from combat.models import Hour
from gladiators.models import Gladiator

_PLACES_SHOWN = 10


class TopLine(NamedTuple):
    gladiator: Gladiator
    wins: int
    losses: int
    draws: int
    rating: float
    weight_class: str
    champion: bool


@require_safe
def hour(request: HttpRequest, number: int) -> HttpResponse:
    shown = get_object_or_404(Hour, number=number)
    lines = (HourBoard.objects.filter(hour=shown).values_list("lines", flat=True).first() or [])[:_PLACES_SHOWN]
    gladiators = Gladiator.objects.select_related("owner").defer("sheet").in_bulk([line[0] for line in lines])
    battles = counted(shown.battle_count, "battle")
    context = {
        "title": str(shown),
        "description": f"The whole card of hour {number}: {battles}, and the scoreboard they left.",
        "hour": shown,
        "battles": shown.battles.for_listing().order_by("slot"),
        "top": [TopLine(gladiators[pk], *rest) for pk, *rest in lines],
    }
    return render(request, "hourly/hour.html", context)
