"""Signing up through a provider: someone who is linked to no player picks a name."""

import time
from hashlib import sha256
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.utils import complete_signup, get_next_redirect_url, perform_login
from allauth.core import context as allauth_context
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from arena_site.accounts import signup_limits
from arena_site.accounts.models import Player
from arena_site.accounts.name_validation import checked_name
from arena_site.accounts.sessions import NEWCOMER, SECONDS_NEEDED
from arena_site.accounts.spelling import name_key

_SECOND_CLICK_SECONDS = 60
_LONGEST_NAME = Player._meta.get_field("username").max_length


class NameForm(forms.Form):
    username = forms.CharField(max_length=_LONGEST_NAME, help_text=gettext_lazy("Other players see it."))

    def clean_username(self) -> str:
        return checked_name(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any] | None:
        signup_limits.check_signup_limit(allauth_context.request)
        return super().clean()


def welcome(request: HttpRequest, account: SocialAccount, name_there: str, onward: str | None) -> HttpResponse:
    vouched = {"provider": account.provider, "uid": account.uid, "at": time.time()}
    request.session[NEWCOMER] = vouched | {"name": name_there.partition("@")[0][:_LONGEST_NAME]}
    return redirect(reverse("pick_a_name", query={"next": onward} if onward else None))


@require_http_methods(["GET", "HEAD", "POST"])
def pick_a_name(request: HttpRequest) -> HttpResponse:
    onward, vouched = get_next_redirect_url(request), request.session.get(NEWCOMER, {})
    if request.user.is_authenticated:
        return redirect(onward or "home")
    response = _name_page(request, vouched, onward)
    # The first click of two may finish at any point during the second, so this is asked last.
    if request.method == "POST" and not request.user.is_authenticated and (made := _just_made(request, vouched)):
        onward = onward or resolve_url(settings.ACCOUNT_SIGNUP_REDIRECT_URL)
        return cast(HttpResponse, perform_login(request, made, redirect_url=onward))
    if response is None:
        messages.info(request, _("That sign-in has expired. Sign in again to go on."))
        return redirect_to_login(onward) if onward else redirect("account_login")
    return response


def _name_page(request: HttpRequest, vouched: dict[str, Any], onward: str | None) -> HttpResponse | None:
    """Shows or handles the form on which a newcomer picks a name.

    Returns None if no provider has recently authenticated them, or if they have an account by now.
    """
    if not _is_recent(vouched) or _linked_player(vouched):
        return None
    if not get_adapter(request).is_open_for_signup(request):
        return render(request, "account/signup_closed.html")
    form = NameForm(request.POST if request.method == "POST" else None, initial={"username": vouched["name"]})
    if form.is_valid():
        try:
            player = _create(request, form.cleaned_data["username"], vouched)
        except (IntegrityError, signup_limits.SignupLimitReached):
            form.full_clean()  # another request took the name, or the last place, and checking again says so
        else:
            del request.session[NEWCOMER]
            cache.set(_this_form(request), player.pk, _SECOND_CLICK_SECONDS)
            return cast(HttpResponse, complete_signup(request, player, "none", onward))
    context = {"form": form, "provider": settings.ARENA_PROVIDERS[vouched["provider"]]}
    return render(request, "account/pick_a_name.html", context)


def _this_form(request: HttpRequest) -> str:
    """Returns a cache key for this form.

    A browser drops the answer to the first click of two, and sends the second with the session that has ended.
    """
    sent = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.POST.get("csrfmiddlewaretoken")
    return f"named:{sha256(repr((*sent, request.POST.get('username'))).encode()).hexdigest()}"


def _just_made(request: HttpRequest, vouched: dict[str, Any]) -> Player | None:
    """The account that an earlier click on this form has made, whether or not that has ended the session yet."""
    linked = _linked_player(vouched) if _is_recent(vouched) else None
    if linked and linked.name_key == name_key(request.POST.get("username", "").strip()):
        return linked
    return Player.objects.filter(pk=cache.get(_this_form(request), 0)).first()


def _is_recent(vouched: dict[str, Any]) -> bool:
    return (
        vouched.get("provider") in settings.ARENA_PROVIDERS and time.time() - vouched["at"] < SECONDS_NEEDED[NEWCOMER]
    )


def _linked_player(vouched: dict[str, Any]) -> Player | None:
    link = SocialAccount.objects.filter(provider=vouched["provider"], uid=vouched["uid"]).first()
    return link.user if link else None


@transaction.atomic
def _create(request: HttpRequest, name: str, vouched: dict[str, Any]) -> Player:
    player = Player.objects.create(username=name, password=make_password(None))
    SocialAccount.objects.create(user=player, provider=vouched["provider"], uid=vouched["uid"])
    signup_limits.record_signup(request, player)
    return player
