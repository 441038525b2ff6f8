"""The pages that switch feeds, webhooks, digests and push topics on and off."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common.absolute_urls import site_url
from arena_site.news.models import PUSHED, Muted, Outlet, Topic
from arena_site.notifications import digest
from arena_site.notifications.outlets import open_outlet
from arena_site.notifications.push import quiet_hours
from arena_site.notifications.send_results import describe_last_result
from arena_site.notifications.webhook_panel import HookPanel
from combat.models import Battle


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def outlets(request: HttpRequest) -> HttpResponse:
    player, action = player_of(request), request.POST.get("action", "")
    panel = HookPanel(request, player=player)
    if action.startswith("hook"):
        if panel.act(action):
            return redirect(f"{request.path}#hook")
    elif action:
        _act(request, action)
        return redirect("outlets")
    own = {each.kind: each for each in Outlet.objects.filter(player=player)}
    muted = set(Muted.objects.filter(player=player).values_list("topic", flat=True))
    feed, own_digest = own.get(Outlet.Kind.FEED), own.get(Outlet.Kind.DIGEST)
    context = {
        "title": _("Notifications"),
        "panel": panel,
        "feed": feed and site_url(request) + reverse("feed", args=[feed.token]),
        "digest": own_digest,
        "digest_result": own_digest and describe_last_result(own_digest),
        "pushed": [(topic, words, topic not in muted) for topic, words in PUSHED.items()],
        "limits": quiet_hours,
        "email": digest.confirmed_email(player.pk),
    }
    return render(request, "notifications/settings.html", context)


def _act(request: HttpRequest, action: str) -> None:
    player = player_of(request)
    if action == "feed_on":
        open_outlet(request, Outlet.Kind.FEED, player=player)
        messages.success(request, _("Your feed has a new link. Any earlier one no longer works."))
    elif action == "digest_on" and digest.confirmed_email(player.pk):
        now = timezone.now()
        start = {
            "waits_since": now,
            "not_before": now,
            "next_batch_at": now + digest.DAY,
            "after_battle": _last_battle(),
        }
        open_outlet(request, Outlet.Kind.DIGEST, start, player=player)
        messages.success(request, _("Your first email comes in a day, if there is news."))
    elif action == "push_topics":
        _mute(player, set(PUSHED) - set(request.POST.getlist("topic")))
        messages.success(request, _("Your choice is saved, for all your devices."))
    elif action in ("feed_off", "digest_off"):
        Outlet.objects.filter(player=player, kind=action.removesuffix("_off")).delete()
        messages.success(request, _("It is off."))
    else:
        messages.error(request, _("The daily email needs a confirmed email address."))


@transaction.atomic
def _mute(player: Player, topics: set[Topic]) -> None:
    Player.objects.lock_for_update(player.pk)
    Muted.objects.filter(player=player).delete()
    Muted.objects.bulk_create(Muted(player=player, topic=topic) for topic in topics)


def _last_battle() -> int:
    return Battle.objects.aggregate(last=Max("pk"))["last"] or 0


@csrf_exempt  # A mail program posts here with no session, so the token is the permission.
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link stops nothing, since mail filters open links."""
    digests = Outlet.objects.filter(kind=Outlet.Kind.DIGEST, token=token)
    if request.method == "POST":
        digests.delete()
    return render(request, "notifications/unsubscribe.html", {"title": _("Daily email"), "is_on": digests.exists()})
