"""The page of a player's latest battles, gladiator by gladiator."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.db.models import BigIntegerField, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.hourly.last_night import HiddenNight
from arena_site.hourly.status import status_of
from combat.models import Appearance

MOST_BATTLES = 200


@require_safe
@login_required
def story(request: HttpRequest) -> HttpResponse:
    appearances, by_gladiator = _latest_appearances(player_of(request), status_of(request).hidden), defaultdict(list)
    for each in appearances:
        by_gladiator[each.gladiator].append(each)
    context = {
        "title": _("Your latest fights"),
        "by_gladiator": [(gladiator, own[::-1]) for gladiator, own in by_gladiator.items()],
        "is_abridged": len(appearances) == MOST_BATTLES,
    }
    return render(request, "player_pages/story.html", context)


def _latest_appearances(player: Player, hidden: HiddenNight) -> list[Appearance]:
    own = Appearance.objects.filter(gladiator__owner=player).order_by("-battle_id")
    # Finding where to begin takes only an index, and spares reading and sorting a stable's whole history.
    last_left_out = Subquery(own.values("battle_id")[MOST_BATTLES : MOST_BATTLES + 1])
    rows = own.filter(battle__gt=Coalesce(last_left_out, 0, output_field=BigIntegerField()))
    rows = rows.select_related("gladiator", "opponent__owner").defer("gladiator__build_data", "opponent__build_data")
    return list(rows.exclude(hidden.appearances)[:MOST_BATTLES])
