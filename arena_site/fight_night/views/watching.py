"""What a watcher does: cheering, noting what they have watched, and choosing whether results wait for that."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arena_site.accounts.access import page_before, player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.request_type import Request
from arena_site.fight_night import services
from arena_site.fight_night.audience import cheers_data
from arena_site.fight_night.rules.cheers import Sign
from arena_site.hourly.status import status_of
from combat.models import Battle
from combat.rules.meetings import Kind


@require_http_methods(["GET", "HEAD", "POST"])
def cheers(request: Request, pk: int) -> HttpResponse:
    """Answers with a title fight's cheers. A POST first adds one or, with no sign, takes the player's back."""
    title_fights = Battle.objects.filter(kind=Kind.TITLE, hour__fight_night=True).select_related("first", "second")
    battle = get_object_or_404(title_fights, pk=pk)
    refusal = _cheer(request, battle) if request.method == "POST" else ""
    return JsonResponse(cheers_data(battle, request.user.pk) | {"refusal": refusal})


def _cheer(request: Request, battle: Battle) -> str:
    """Returns why it did nothing, or "" if it worked."""
    if not isinstance(request.user, Player):
        return _("You are signed out, so that did nothing.")
    if not (sign := params.choice(request.POST, "sign", list(Sign))):
        services.take_back_cheers(request.user, battle)
        return ""
    event = params.number(request.POST, "event", 0, len(battle.transcript().report.events))
    try:
        services.cheer(request.user, battle, Sign(sign), event or 0)
    except services.Refused as refusal:
        return str(refusal)
    return ""


@post_or_redirect_to("fight_night")
def mark_watched(request: Request) -> HttpResponse:
    """Marks a bout of the last night, or all of them, as watched. A reader who is signed out just goes on."""
    last, number = status_of(request).last_night, params.number(request.POST, "night")
    if last and last.number == number and isinstance(request.user, Player):
        last.mark_watched(request.user, params.number(request.POST, "battle"))
    if request.htmx:
        return HttpResponse(status=204)
    onward = request.POST.get("next", "")
    is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return redirect(onward if is_ours else reverse("fight_night"))


@post_or_redirect_to("account")
@players_only
def set_hiding(request: Request) -> HttpResponse:
    hides = params.choice(request.POST, "action", ("hide", "show"), "hide") == "hide"
    Player.objects.filter(pk=player_of(request).pk).update(hides_nights=hides)
    if hides:
        messages.success(request, _("Fight night's results now wait until you have watched."))
    else:
        messages.success(request, _("Fight night's results now show at once. You can change that under Account."))
    return redirect(page_before(request) or reverse("account"))
