"""The page of a month's season, with how a player earned their points, and the card of a player's month."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first, numbered
from arena_site.contests.lookups import has_a_daily_cup_to_watch
from arena_site.contests.models import Award, SeasonLine, SeasonWinner
from arena_site.contests.month_summary import is_a_month, month_summary_or_404
from arena_site.hourly.status import status_of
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
    if not is_a_month(month):
        raise Http404
    lines = SeasonLine.objects.filter(month=month).select_related("player")
    context: dict[str, Any] = {
        "title": _("The %(month)s season") % {"month": date_format(first_day_of(month), "YEAR_MONTH_FORMAT")},
        "description": _("The month's best players in title fights, the gauntlet, the daily cup and the puzzle."),
        "month": month,
        "is_current": month == current,
        "waits_for_a_cup": month == current and not asked["anyway"] and has_a_daily_cup_to_watch(request.user.pk),
        "waits_for_the_night": status_of(request).hidden.counts_in(month),
        "earlier": SeasonLine.objects.filter(month__lt=month).order_by("month").values_list("month", flat=True).last(),
        "winner": SeasonWinner.objects.filter(month=month).select_related("player").first(),
        "page": numbered(lines.ranked(), request.GET),
    }
    if line := lines.filter(player=asked["player"] or request.user.pk or 0).first():
        awards = Award.objects.filter(player=line.player_id, month=month)
        context["line"], context["place"] = line, SeasonLine.objects.ahead_of(line).count() + 1
        context["awards"] = newest_first(awards, request.GET, size=_AWARDS_A_PAGE)
    return render(request, "contests/season.html", context)


@cached_for_visitors
@require_safe
def month_card(request: HttpRequest, month: int, pk: int) -> HttpResponse:
    summary = month_summary_or_404(month, pk)
    names = {"player": summary.player.username, "month": date_format(summary.first_day, "YEAR_MONTH_FORMAT")}
    context = {
        "title": _("%(player)s in %(month)s") % names,
        "description": _("See this player's month in the arena."),
        "summary": summary,
        "waits_for_the_night": status_of(request).hidden.counts_in(month),
    }
    return render(request, "contests/month.html", context)
