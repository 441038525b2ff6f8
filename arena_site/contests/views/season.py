"""The page of a month's season, with how a player earned their points."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.paging import newest_first, numbered
from arena_site.contests.lookups import has_a_daily_cup_to_watch
from arena_site.contests.models import Award, SeasonLine, SeasonWinner
from combat.rules.career import first_day_of, month_of

_AWARDS_A_PAGE = 10


class SeasonQuery(params.QueryForm):
    month = params.Number(lowest=197001, highest=999912)
    player = params.Number()
    anyway = params.Switch()


@require_safe
def season(request: HttpRequest) -> HttpResponse:
    asked, current = SeasonQuery.read(request.GET), month_of(timezone.now())
    month = asked["month"] or current
    if not 1 <= month % 100 <= 12 or month > current:
        raise Http404
    lines = SeasonLine.objects.filter(month=month).select_related("player")
    context: dict[str, Any] = {
        "title": _("The %(month)s season") % {"month": date_format(first_day_of(month), "YEAR_MONTH_FORMAT")},
        "description": _("The month's best players in title fights, the daily cup and the puzzle."),
        "month": month,
        "is_current": month == current,
        "waits_for_a_cup": month == current and not asked["anyway"] and has_a_daily_cup_to_watch(request.user.pk),
        "earlier": SeasonLine.objects.filter(month__lt=month).order_by("month").values_list("month", flat=True).last(),
        "winner": SeasonWinner.objects.filter(month=month).select_related("player").first(),
        "page": numbered(lines.ranked(), request.GET),
    }
    if line := lines.filter(player=asked["player"] or request.user.pk or 0).first():
        awards = Award.objects.filter(player=line.player_id, month=month)
        context["line"], context["place"] = line, SeasonLine.objects.ahead_of(line).count() + 1
        context["awards"] = newest_first(awards, request.GET, size=_AWARDS_A_PAGE)
    return render(request, "contests/season.html", context)
