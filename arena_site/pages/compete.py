"""The Compete page, which leads to every contest and says how the reader stands in each."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.contests.lookups import has_a_daily_cup_to_watch
from arena_site.contests.models import Contest, Entry, SeasonLine
from arena_site.contests.rules.formats import Format
from arena_site.gauntlet.today import today_for
from arena_site.lessons.progress import stars_of
from arena_site.lessons.rules.course import EVERY_STAR
from arena_site.pages.contest_summary import contest_summary
from combat.rules.career import month_of

_MOST_TO_WATCH = 10


@require_safe
def compete(request: HttpRequest) -> HttpResponse:
    player = request.user.pk or 0
    unwatched = Contest.objects.filter(pk__in=Entry.objects.unwatched_by(player).values("contest"))
    line = SeasonLine.objects.filter(month=month_of(timezone.now()), player=player).first()
    context = {
        "title": _("Compete"),
        "description": _("Play today's gauntlet, puzzle and cup, or challenge a friend to a duel."),
        "today": today_for(player),
        "contests": contest_summary(player),
        "to_watch": unwatched.exclude(kind=Format.DUEL).order_by("-daily", "-pk")[:_MOST_TO_WATCH],
        "sent": Contest.objects.duels().taking_entries().filter(host=player).count(),
        "lesson_stars": sum(stars_of(request).values()),
        "every_star": EVERY_STAR,
        "line": line,
        "place": SeasonLine.objects.ahead_of(line).count() + 1 if line else None,
        "waits_for_a_cup": has_a_daily_cup_to_watch(player),
    }
    return render(request, "pages/compete.html", context)
