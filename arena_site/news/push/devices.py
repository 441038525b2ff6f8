"""A browser subscribes, and is forgotten again."""

from typing import Any
from zoneinfo import ZoneInfo

from allauth.account.signals import password_changed, password_reset, password_set
from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from django.views.decorators.http import require_http_methods

from arena_site.accounts.models import Player
from arena_site.common.addresses import site_of
from arena_site.common.tokens import new_token
from arena_site.news.models import Device, Outlet
from arena_site.news.push import service

MOST_DEVICES = 10
"""For a player. A new one takes the place of the oldest."""

_IN_THE_SESSION = "device"


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")
    time_zone = forms.CharField(max_length=64)

    def clean_endpoint(self) -> str:
        if not service.may_send_to(endpoint := str(self.cleaned_data["endpoint"])):
            raise forms.ValidationError("This arena does not send to this browser's push service.")
        return endpoint

    def clean_p256dh(self) -> str:
        key = str(self.cleaned_data["p256dh"])
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError("This browser's key cannot be used.") from None
        return key

    def clean_time_zone(self) -> str:
        try:
            return ZoneInfo(self.cleaned_data["time_zone"]).key
        except (KeyError, ValueError, OSError):
            raise forms.ValidationError("The arena does not know this device's time zone, and so its night.") from None


@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest) -> HttpResponse:
    """For `push.js`. It reads the key here, and posts a subscription, or its `endpoint` and `leave`."""
    if request.method != "POST":
        return JsonResponse({"key": service.public_key()})
    if not isinstance(request.user, Player):
        return JsonResponse({"detail": "You are signed out. Sign in, and try again."}, status=403)
    if "leave" in request.POST:
        # Whoever's it was: only the browser knows its address.
        Outlet.objects.filter(device__endpoint=request.POST.get("endpoint", "").replace("\0", "")).delete()
        return JsonResponse({})
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"detail": next(iter(form.errors.values()))[0]}, status=400)
    request.session[_IN_THE_SESSION] = _keep(request, request.user, form.cleaned_data).token
    return JsonResponse({})


def devices_of(player: Player) -> QuerySet[Outlet]:
    return Outlet.objects.filter(player=player, kind=Outlet.Kind.PUSH)


@receiver(user_logged_out)
def forget_this_device(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user and _IN_THE_SESSION in request.session:
        devices_of(user).filter(token=request.session[_IN_THE_SESSION]).delete()


@receiver([password_changed, password_reset, password_set])
def forget_other_devices(request: HttpRequest, user: Player, **_: object) -> None:
    """They have just been signed out."""
    devices_of(user).exclude(token=request.session.get(_IN_THE_SESSION, "")).delete()


@transaction.atomic
def _keep(request: HttpRequest, player: Player, subscription: dict[str, Any]) -> Outlet:
    Player.objects.take_turn(player.pk)
    Outlet.objects.filter(device__endpoint=subscription["endpoint"]).exclude(player=player).delete()
    own = devices_of(player)
    outlet = (
        own.filter(device__endpoint=subscription["endpoint"]).first()
        or own.filter(token=request.session.get(_IN_THE_SESSION, "")).first()
        or own.create(player=player, kind=Outlet.Kind.PUSH, token=new_token(), site=site_of(request))
    )
    elsewhere = own.filter(pk=outlet.pk).exclude(device__time_zone=subscription["time_zone"])
    elsewhere.update(not_before=timezone.now())  # it may be waiting for another place's morning
    Device.objects.update_or_create(outlet=outlet, defaults=subscription | {"server_key": service.public_key()})
    own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:])).delete()
    return outlet
