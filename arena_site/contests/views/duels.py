"""The list of a player's duels, and a duel's page before it is fought."""

from typing import Any

from django.contrib import messages
from django.db.models import Case, Q, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.absolute_urls import url_to_share
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.paging import numbered
from arena_site.common.request_type import Request
from arena_site.contests.lookups import contest_for, own_entry, page_of
from arena_site.contests.models import Contest, Entry, NoChallenges, State
from arena_site.contests.services import dueling
from arena_site.contests.services.sealed_entries import Refused, why_closed
from arena_site.contests.views.forms import ChallengeForm
from arena_site.contests.views.matches import fought_duel
from gladiators.tags import player_name

_WAITING_A_PAGE = 10


@require_safe
def duels(request: HttpRequest) -> HttpResponse:
    """Shows the player's duels, and a form that only picks a twist and an opponent and leads to the builder."""
    form = ChallengeForm(request.GET if "build" in request.GET else None, initial=request.GET.dict())
    if form.is_valid():
        twist, opponent = form.cleaned_data["twist"], form.cleaned_data["against"]
        try:
            if isinstance(request.user, Player):
                dueling.check_may_challenge(request.user, opponent)
            return redirect("challenge", twist.key, *([opponent.pk] if opponent else []))
        except Refused as error:
            form.add_error(None, str(error))
    context = {
        "title": _("Duels"),
        "description": _("Build a gladiator in secret, and challenge a friend."),
        "form": form,
    }
    own = _own_duels(request, request.user) if isinstance(request.user, Player) else {}
    return render(request, "contests/duels.html", context | own)


def _own_duels(request: HttpRequest, player: Player) -> dict[str, Any]:
    rows = Contest.objects.duels().select_related("host", "opponent", "winner").defer("winner__build_data")
    is_own = Q(host=player) | Q(opponent=player)
    is_open = Q(state=State.OPEN, closes_at__gt=timezone.now())
    is_unwatched = Q(pk__in=Entry.objects.unwatched_by(player).values("contest"))
    to_answer_first = Case(When(state=State.OPEN, then="closes_at")).asc(nulls_last=True)
    waiting = rows.filter((is_open & Q(opponent=player)) | is_unwatched).order_by(to_answer_first, "-closes_at", "pk")
    past = Contest.objects.duels().filter(is_own).exclude(is_open | is_unwatched)
    refused = [each.challenger for each in NoChallenges.objects.filter(player=player).select_related("challenger")]
    return {
        "waiting": numbered(waiting, request.GET, _WAITING_A_PAGE),
        "sent": rows.filter(is_open, host=player).order_by("closes_at"),
        "page": page_of(request, past, rows),
        "refuses_everyone": None in refused,
        "refused": list(filter(None, refused)),
    }


@require_safe
def duel(request: Request, key: str) -> HttpResponse:
    contest = contest_for(request, key)
    if not (contest.is_duel and contest.host):
        raise Http404
    if contest.is_drawn:
        return fought_duel(request, contest)
    challenger = player_name(contest.host)
    if contest.opponent:
        names = {"challenger": challenger, "opponent": player_name(contest.opponent)}
        title = _("%(challenger)s challenges %(opponent)s") % names
    else:
        title = _("%(challenger)s challenges you") % {"challenger": challenger}
    summary = _("A duel between secret builds.")
    context = {
        "title": title,
        "description": f"{summary} {contest.twist.rule} {contest.taunt}",
        "contest": contest,
        "why_closed": "" if contest.takes_entries() else why_closed(contest),
        "entry": own_entry(request, contest),
        "link": url_to_share(request, contest.get_absolute_url()),
    }
    return render(request, "contests/duel.html", context)


@post_or_redirect_to("duels")
@players_only
def refuse(request: HttpRequest) -> HttpResponse:
    """Blocks challenges from the posted player or, with none, from everyone. With `undo`, it allows them again."""
    pk = params.number(request.POST, "challenger")
    challenger = get_object_or_404(Player.objects.exclude(pk=player_of(request).pk), pk=pk) if pk else None
    if "undo" in request.POST:
        dueling.take_challenges(player_of(request), challenger)
        messages.success(request, _challenges_allowed(challenger))
    else:
        dueling.refuse_challenges(player_of(request), challenger)
        messages.success(request, _challenges_blocked(challenger))
    return redirect("duels")


def _challenges_allowed(challenger: Player | None) -> str:
    if challenger:
        return _("You no longer block challenges from %(player)s.") % {"player": player_name(challenger)}
    return _("You no longer block all challenges.")


def _challenges_blocked(challenger: Player | None) -> str:
    if challenger:
        return _("You now block challenges from %(player)s.") % {"player": player_name(challenger)}
    return _("You now block all challenges.")
