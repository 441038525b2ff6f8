"""The page of one past hour."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import rows_past
from arena_site.common.responses import lazily
from arena_site.hourly.models import HourBoard
from combat.models import Hour
from gladiators.models import Gladiator

_PLACES_SHOWN = 10
_BATTLES_A_PAGE = 100


class HourQuery(params.QueryForm):
    after = params.Number(lowest=0, highest=10_000, initial=0)


class TopPlace(NamedTuple):
    gladiator: Gladiator
    wins: int
    losses: int
    draws: int
    rating: float
    weight_class: str
    champion: bool


@cached_for_visitors
@require_safe
def hour(request: HttpRequest, number: int) -> HttpResponse:
    shown = get_object_or_404(Hour, number=number)
    after = HourQuery.read(request.GET)["after"]
    page = lazily(lambda: rows_past(shown.battles.for_listing(), "slot", after, _BATTLES_A_PAGE))
    context = {
        "title": _("Hour %(number)s") % {"number": number},
        "description": _("See this hour's fights."),
        "hour": shown,
        "battles": lazily(lambda: page[0]),
        "earlier_slots": max(after - _BATTLES_A_PAGE, 0) if after else None,
        "later_slots": lambda: page[0][-1].slot if page[1] else None,
        "top": lazily(lambda: _top_after(shown)),
    }
    return render(request, "hourly/hour.html", context)


def _top_after(hour: Hour) -> list[TopPlace]:
    lines = (HourBoard.objects.filter(hour=hour).values_list("lines", flat=True).first() or [])[:_PLACES_SHOWN]
    gladiators = Gladiator.objects.select_related("owner").defer("build_data").in_bulk([line[0] for line in lines])
    return [TopPlace(gladiators[pk], *rest) for pk, *rest in lines]
