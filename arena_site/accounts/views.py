"""Signing up, confirming an email address and resetting a password, on top of allauth's views."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps

from allauth.account import app_settings as allauth_settings
from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.signals import password_reset
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core import ratelimit
from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render, resolve_url
from django.utils import timezone

from arena_site.accounts.adapter import mail_was_not_sent
from arena_site.accounts.models import Player
from arena_site.accounts.signup_limits import SignupLimitReached

_DOUBLE_CLICK = timedelta(minutes=2)


def sign_up(request: HttpRequest) -> HttpResponseBase:
    response: HttpResponseBase
    try:
        response = allauth_views.signup(request)
    except (IntegrityError, SignupLimitReached):
        # Another request took the name, or the last place, between the check and the save. Checking again says so.
        response = allauth_views.signup(request)
    if request.method == "POST" and response.status_code == 200 and (player := _just_made_by_this_form(request)):
        onward = get_next_redirect_url(request) or resolve_url(settings.ACCOUNT_SIGNUP_REDIRECT_URL)
        response = perform_login(request, player, redirect_url=onward)
    return response


def _just_made_by_this_form(request: HttpRequest) -> Player | None:
    """Finds the account that an earlier click on this form made.

    A browser drops the answer to the first click of two.
    """
    name, password = request.POST.get("username", "").strip(), request.POST.get("password1", "")
    recent = Player.objects.filter(date_joined__gt=timezone.now() - _DOUBLE_CLICK)
    if "\0" in name or not recent.filter(username=Player.normalize_username(name)).exists():
        return None
    try:
        player: Player | None = get_adapter(request).authenticate(request, username=name, password=password)
    except ValidationError:  # locked or banned
        return None
    return player


def confirm_email(request: HttpRequest, key: str) -> HttpResponseBase:
    """Confirms an email address, or says that it is confirmed already.

    allauth's view cannot tell a link that has been used from an invalid one.
    """
    with suppress(signing.BadSignature):
        if EmailAddress.objects.filter(pk=signing.loads(key, salt=allauth_settings.SALT), verified=True).exists():
            return render(request, "account/email_confirm.html", {"is_confirmed": True})
    if request.method == "POST" and not EmailConfirmationHMAC.from_key(key):
        return redirect(request.path)  # The page that this redirects to says why the link does not work.
    response: HttpResponseBase = allauth_views.confirm_email(request, key=key)
    return response


def reset_password(request: HttpRequest) -> HttpResponseBase:
    response: HttpResponseBase = allauth_views.password_reset(request)
    return redirect("account_reset_password") if mail_was_not_sent(request) else response


@receiver(password_reset)
def clear_failed_sign_ins(request: HttpRequest, user: Player, **_: object) -> None:
    ratelimit.clear(request, action="login_failed", key=user.name_key)


def with_mail(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Makes a view answer 404 unless the arena can send mail."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponseBase:
        if not settings.ARENA_SENDS_MAIL:
            raise Http404
        return view(request, **kwargs)

    return guarded
