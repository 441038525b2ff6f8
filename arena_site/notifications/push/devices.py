"""Subscribes browsers to push messages, and removes subscriptions that have ended."""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from allauth.account.signals import password_changed, password_reset, password_set
from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arena_site.accounts.models import Player
from arena_site.common.absolute_urls import site_url
from arena_site.common.tokens import new_token
from arena_site.news.models import Device, DeviceSession, GoneEndpoint, Outlet
from arena_site.notifications.push import client, signing

MOST_DEVICES = 10
"""A player may have this many. A new device takes the place of the oldest."""

_GONE_ENDPOINTS_KEPT = timedelta(days=365)
_TRIES = 3

_time_zones = cache(available_timezones)


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")
    time_zone = forms.CharField(max_length=64)

    def clean_endpoint(self) -> str:
        if not client.may_send_to(endpoint := str(self.cleaned_data["endpoint"])):
            raise forms.ValidationError(_("This arena does not send to this browser's push service."))
        return endpoint

    def clean_p256dh(self) -> str:
        key = str(self.cleaned_data["p256dh"])
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError(_("This browser's key cannot be used.")) from None
        return key

    def clean_time_zone(self) -> str:
        if (zone := str(self.cleaned_data["time_zone"])) not in _time_zones():
            raise forms.ValidationError(_("The arena does not know this device's time zone."))
        return zone


@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest) -> HttpResponse:
    """A browser reads the key here, and posts a subscription, or its `endpoint` and `leave`.

    The service worker can read no cookie, so the CSRF token comes with the key.
    """
    if request.method != "POST":
        return JsonResponse({"key": signing.public_key(), "token": get_token(request)})
    if not isinstance(request.user, Player):
        return JsonResponse({"detail": _("You are signed out. Sign in, and try again.")}, status=403)
    if "leave" in request.POST:
        # Any player's subscription is deleted, since only the browser itself knows the endpoint.
        Outlet.objects.filter(device__endpoint=request.POST.get("endpoint", "").replace("\0", "")).delete()
        return JsonResponse({})
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"detail": next(iter(form.errors.values()))[0]}, status=400)
    if GoneEndpoint.objects.filter(pk=GoneEndpoint.digest_of(form.cleaned_data["endpoint"])).exists():
        return JsonResponse({"detail": _("This browser's push service has ended its subscription.")}, status=410)
    for _try in range(_TRIES):
        with suppress(IntegrityError):  # Another player claimed the endpoint meanwhile, and the next try sees that.
            _keep(request, request.user, form.cleaned_data)
            return JsonResponse({})
    return JsonResponse({"detail": _("Another player is using this browser. Try again.")}, status=409)


def devices_of(player: Player) -> QuerySet[Outlet]:
    return Outlet.objects.filter(player=player, kind=Outlet.Kind.PUSH)


def forget_ended_subscriptions() -> None:
    """Deletes the devices whose sessions have gone, and the notes of endpoints that no browser will still hold."""
    has_a_session = Exists(Session.objects.filter(pk=OuterRef("device__session__session_key")))
    for ended in (
        Outlet.objects.filter(~has_a_session, kind=Outlet.Kind.PUSH),
        GoneEndpoint.objects.filter(at__lt=timezone.now() - _GONE_ENDPOINTS_KEPT),
    ):
        if ended.exists():
            ended.delete()


@receiver(user_logged_out)
def forget_this_device(request: HttpRequest, user: Player | None, **kwargs: object) -> None:
    if user:
        devices_of(user).filter(device__session__session_key=request.session.session_key).delete()


@receiver([password_changed, password_reset, password_set])
def forget_other_devices(request: HttpRequest, user: Player, **kwargs: object) -> None:
    """A new password has just signed the player's other devices out."""
    devices_of(user).exclude(device__session__session_key=request.session.session_key or "").delete()


@transaction.atomic
def _keep(request: HttpRequest, player: Player, subscription: dict[str, Any]) -> None:
    Player.objects.lock_for_update(player.pk)
    Outlet.objects.filter(device__endpoint=subscription["endpoint"]).exclude(player=player).delete()
    own = devices_of(player)
    outlet = (
        own.filter(device__endpoint=subscription["endpoint"]).first()
        or own.filter(device__session__session_key=request.session.session_key).first()
        or own.create(player=player, kind=Outlet.Kind.PUSH, token=new_token(), site=site_url(request))
    )
    elsewhere = own.filter(pk=outlet.pk).exclude(device__time_zone=subscription["time_zone"])
    elsewhere.update(not_before=timezone.now())  # It may be waiting for another time zone's morning.
    Device.objects.update_or_create(outlet=outlet, defaults=subscription | {"server_key": signing.public_key()})
    DeviceSession.objects.update_or_create({"session_key": request.session.session_key or ""}, device_id=outlet.pk)
    own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:])).delete()
