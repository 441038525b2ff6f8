"""The account page, where a player downloads their data or deletes their account."""

import json
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.forms import DeleteAccountForm
from arena_site.accounts.models import PlayerReport, RecentChange
from arena_site.accounts.recent_changes import record_if_doubtful
from arena_site.clubs.models import Club, ClubReport
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.responses import JSON, download
from arena_site.common.throttle import costly
from arena_site.contests.services import player_data
from arena_site.fight_night import player_data as fight_night
from arena_site.gauntlet import player_data as gauntlet
from arena_site.hourly.models import Order
from arena_site.hourly.status import status_of
from arena_site.laurels import player_laurels
from arena_site.lessons import progress
from arena_site.news import player_data as news
from arena_site.player_pages.account_closing import erase
from combat.models import Appearance
from gladiators.models import NameReport
from gladiators.rules.translation import in_english


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return _account_page(request, DeleteAccountForm(user=player_of(request)))


@post_or_redirect_to("account")
@players_only
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST, user=player_of(request))
    if not form.is_valid():
        return _account_page(request, form)
    if record_if_doubtful(player_of(request), RecentChange.Kind.DELETION, form.is_proof_weak):
        messages.info(request, _("Deleting waits for a week, in case someone else asked for it."))
        return redirect("account")
    erase(player_of(request))
    logout(request)
    messages.success(request, _("Your account is deleted. Your gladiators leave the arena at the next hour."))
    return redirect("home")


def _account_page(request: HttpRequest, form: object) -> HttpResponse:
    context = {"title": _("Your account"), "form": form}
    return render(request, "player_pages/account.html", context)


@require_safe
@login_required
@costly
@in_english()
def own_data(request: HttpRequest) -> HttpResponse:
    """Downloads a player's data, less the results that they have still to watch, unless they ask for it `anyway`."""
    player, arena = player_of(request), status_of(request)
    hidden = arena.hidden
    orders = Order.objects.filter(gladiator__owner=player).order_by("pk")
    battles = Appearance.objects.filter(gladiator__owner=player).exclude(hidden.appearances).order_by("battle_id")
    data: dict[str, Any] = {
        "name": player.username,
        "joined": player.date_joined,
        "language": player.language or None,
        "hides_fight_nights": player.hides_nights,
        "last_signed_in": player.last_login,
        "email_addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "linked_accounts": list(SocialAccount.objects.filter(user=player).order_by("pk").values("provider", "uid")),
        "gladiators": [
            {"id": each.pk, "stage": each.stage, "motto": each.motto, "look": each.look, "build": each.build.to_data()}
            | {"heir_of": each.heir_of_id}
            for each in player.gladiators.order_by("pk")
        ],
        "orders": list(orders.values("gladiator", "instruction", "giver", "placed_at", "hour", "refusal")),
        "battles": list(battles.values("battle", "gladiator", "opponent", "result", "rating")),
        "reports": list(NameReport.objects.filter(reporter=player).values("gladiator", "note", "made_at")),
        "player_reports": list(PlayerReport.objects.filter(reporter=player).values("player", "note", "made_at")),
        "club_reports": list(ClubReport.objects.filter(reporter=player).values("club", "note", "made_at")),
        "clubs": [club.name for club in Club.objects.of(player)],
        **player_data.own_data(player, hidden),
        **fight_night.own_data(player, hidden),
        **gauntlet.own_data(player),
        **news.own_data(player, hidden),
        **progress.own_data(player),
        **player_laurels.own_data(player, hidden, with_unwatched_matches=arena.shows_anyway),
    }
    return download(json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False), "my-arena-data.json", JSON)
