"""The list of cups and leagues, the form for hosting one, and the page of each."""

from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.clubs.models import Membership
from arena_site.common import params
from arena_site.common.absolute_urls import url_to_share
from arena_site.common.paging import Page, newest_first
from arena_site.common.throttle import RateLimit
from arena_site.contests.brackets import bracket_of, league_table, path_so_far
from arena_site.contests.lookups import contest_for, own_entry, page_of
from arena_site.contests.models import Contest, Entry, State
from arena_site.contests.rules.formats import Format
from arena_site.contests.services import hosting
from arena_site.contests.services.sealed_entries import Refused
from arena_site.contests.views.forms import HostForm

_ENTRANTS_A_PAGE = 64
_ENTRANTS_NAMED = 12
_BEST_BUILDS = 4
_HOSTINGS_A_MINUTE = 10


class CupsQuery(params.QueryForm):
    mine = params.Switch()


@require_safe
def cups(request: HttpRequest) -> HttpResponse:
    player = request.user.pk or 0
    rows = Contest.objects.listed_for(player)
    clubs = Membership.objects.filter(player=player).values("club")
    own = rows.exclude(kind=Format.DUEL).filter(Q(host=player) | Q(has_entered=True) | Q(club__in=clubs))
    today = rows.filter(daily=True).taking_entries().order_by("pk").last()
    shows_own = bool(player and CupsQuery.read(request.GET)["mine"])
    past = Contest.objects.filter(daily=True).drawn()
    if shows_own:
        entered = Entry.objects.filter(owner=player).values("contest")
        past = Contest.objects.filter(Q(host=player) | Q(pk__in=entered))
        past = past.exclude(kind=Format.DUEL).exclude(state=State.OPEN)
    context = {
        "title": _("Cups and leagues"),
        "description": _("Enter the daily cup, or host a cup or a league for your friends."),
        "today": today,
        "entrants": _entrants(today).order_by("-pk")[:_ENTRANTS_NAMED] if today else [],
        "under_way": own.unfinished().exclude(pk=today.pk if today else 0).order_by("closes_at") if player else [],
        "shows_own": shows_own,
        "page": page_of(request, past, rows),
    }
    return render(request, "contests/cups.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def host(request: HttpRequest) -> HttpResponse:
    form = HostForm(player_of(request), request.POST if request.method == "POST" else None, initial=request.GET.dict())
    if form.is_valid():
        RateLimit(request, "host", _HOSTINGS_A_MINUTE).take()
        try:
            contest = hosting.host(player_of(request), **form.cleaned_data)
        except Refused as error:
            form.add_error(None, str(error))
        else:
            if contest.takes_entries():
                messages.success(request, _("It is open. Send its link to your friends, and enter it yourself."))
            return redirect(contest)
    return render(request, "contests/host.html", {"title": _("Host a cup or a league"), "form": form})


@require_safe
def cup(request: HttpRequest, key: str) -> HttpResponse:
    contest = contest_for(request, key)
    if contest.is_duel:
        raise Http404
    entry, size = own_entry(request, contest), contest.entries.count()
    summary = _("A contest between secret builds.")
    context: dict[str, Any] = {
        "title": str(contest),
        "description": f"{summary} {contest.twist.rule}",
        "contest": contest,
        "entry": entry,
        "is_manager": contest.takes_entries() and contest.is_managed_by(request.user.pk),
        "is_member": bool(contest.club and contest.club.memberships.filter(player=request.user.pk or 0).exists()),
        "size": size,
        "round_count": contest.rounds_for(size),
        "link": url_to_share(request, contest.get_absolute_url()),
    }
    if not contest.is_drawn:
        page: Page[Entry] = newest_first(_entrants(contest), request.GET, size=_ENTRANTS_A_PAGE)
        return render(request, "contests/undrawn.html", context | {"page": page})
    if entry and entry.has_matches_to_watch:
        *watched, next_match = path_so_far(contest, size, entry)
        return render(request, "contests/unwatched.html", context | {"watched": watched, "next_match": next_match})
    if contest.state == State.FINISHED:
        context["best"] = list(contest.entries.select_related("owner").order_by("rank", "place")[:_BEST_BUILDS])
    if contest.format is Format.LEAGUE:
        return render(request, "contests/league.html", context | {"table": league_table(contest, size)})
    return render(request, "contests/cup.html", context | {"bracket": bracket_of(contest, size, request.GET, entry)})


def _entrants(contest: Contest) -> QuerySet[Entry]:
    """Leaves out the builds. Who has entered is no secret."""
    return contest.entries.select_related("owner").defer("name", "build_data")
