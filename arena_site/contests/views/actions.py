"""The views behind the buttons on a contest's page."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common.decorators import post_or_redirect_to
from arena_site.contests.lookups import contest_for
from arena_site.contests.models import Contest, ContestReport, Entry
from arena_site.contests.services import dueling, hosting, sealed_entries
from gladiators.name_reports import report_page


def _button(act: Callable[[Player, Contest], str]) -> Callable[..., HttpResponse]:
    """Makes a view of `act`, which returns what to tell the player."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @players_only
    def view(request: HttpRequest, key: str) -> HttpResponse:
        contest = contest_for(request, key)
        if request.method == "POST":
            try:
                messages.success(request, act(player_of(request), contest))
            except sealed_entries.Refused as error:
                messages.error(request, str(error))
        return redirect(contest)

    return view


@_button
def take_back(player: Player, contest: Contest) -> str:
    if sealed_entries.take_back(player, contest):
        return _("Your entry is taken back, and is now a draft.")
    return _("You have no entry here.")


@_button
def call_off(player: Player, contest: Contest) -> str:
    sealed_entries.call_off(player, contest)
    return _("It is canceled. No entry will be revealed.")


@_button
def close_early(player: Player, contest: Contest) -> str:
    hosting.close_at_next_hour(player, contest)
    return _("Entries now close at the next hour.")


@_button
def skip_to_the_results(player: Player, contest: Contest) -> str:
    Entry.objects.unwatched_by(player).filter(contest=contest).mark_watched(F("last_round"))
    return _("Your matches so far now count as watched.")


@post_or_redirect_to("compete")
@players_only
def skip_every_match(request: HttpRequest) -> HttpResponse:
    Entry.objects.unwatched_by(player_of(request)).mark_watched(F("last_round"))
    messages.success(request, _("Your matches so far now count as watched."))
    return redirect("compete")


@_button
def decline(player: Player, contest: Contest) -> str:
    dueling.decline(player, contest)
    return _("You have declined the duel.")


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def report(request: HttpRequest, key: str) -> HttpResponse:
    contest = contest_for(request, key)
    return report_page(request, ContestReport, "contests/report.html", contest.get_absolute_url(), contest=contest)


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    is_old = request.GET.get("shown") != contest_for(request, key).progress
    return HttpResponseClientRefresh() if is_old else HttpResponse(status=204)
