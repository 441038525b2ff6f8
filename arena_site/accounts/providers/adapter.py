"""What happens when a provider sends a player back. allauth speaks the protocol, and signs in those who are linked."""

import logging
import time
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena_site.accounts import recent_changes
from arena_site.accounts.access import player_of
from arena_site.accounts.models import RecentChange
from arena_site.accounts.providers import linked_accounts, signup
from arena_site.accounts.reauthentication import FRESH_SECONDS, record_reauthentication
from arena_site.accounts.sessions import ONWARD
from arena_site.common.database import release_connection

SIGN_IN, LINK, PROVE = "login", "link", "prove"
"""Why a player went to their provider."""

logger = logging.getLogger(__name__)


def trouble_page(request: HttpRequest, provider: str, trouble: str, onward: str | None = None) -> HttpResponse:
    onward = onward or request.session.get(ONWARD)
    context = {"provider": settings.ARENA_PROVIDERS[provider], "trouble": trouble, "onward": onward}
    return render(request, "account/provider_trouble.html", context, status=502 if trouble == "down" else 200)


def report_down(request: HttpRequest, provider: str, error: object, onward: str | None = None) -> HttpResponse:
    """Logs the error with its cause, since allauth's own says only that a token is invalid, and shows a page."""
    cause = getattr(error, "__cause__", None)
    why = f"{error!r}, from {cause!r}" if cause else repr(error)
    logger.warning("Signing in with %s failed: %.600s", settings.ARENA_PROVIDERS[provider], why)
    return trouble_page(request, provider, "down", onward)


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        release_connection()  # a provider that hangs must not hold the pool
        return super().get_requests_session()

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        """Drops all that the provider said but the id, before anything is stored."""
        account = sociallogin.account
        sociallogin.state["signed_in_at"] = account.extra_data.get("id_token", {}).get("auth_time")
        name = str(data.get("username") or data.get("first_name") or "")
        sociallogin.state["name"] = name if name.isprintable() else ""
        account.extra_data = {}
        sociallogin.email_addresses = []
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        state, account = sociallogin.state, sociallogin.account
        if state["process"] == SIGN_IN:
            if not sociallogin.is_existing:
                raise ImmediateHttpResponse(signup.welcome(request, account, state["name"], state.get("next")))
        elif state["data"]["player"] != request.user.pk:
            raise ImmediateHttpResponse(trouble_page(request, account.provider, "stale"))
        else:
            (_link if state["process"] == LINK else _prove)(request, sociallogin)
            raise ImmediateHttpResponse(redirect(state.get("next") or "ways_in"))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        state, said = (extra_context or {}).get("state") or {}, request.GET.get("error")
        if said == "access_denied":
            page = trouble_page(request, provider.sub_id, "declined", state.get("next"))
        elif state:
            page = report_down(request, provider.sub_id, exception or said, state.get("next"))
        else:
            page = trouble_page(request, provider.sub_id, "stale")
        raise ImmediateHttpResponse(page)


def _link(request: HttpRequest, sociallogin: SocialLogin) -> None:
    account, player = sociallogin.account, player_of(request)
    name = settings.ARENA_PROVIDERS[account.provider]
    is_proof_weak = sociallogin.state["data"].get("is_proof_weak", True)
    try:
        with transaction.atomic():
            if new := linked_accounts.link(player, account.provider, account.uid):
                recent_changes.record_if_doubtful(player, RecentChange.Kind.LINK, is_proof_weak, link=new)
    except linked_accounts.LinkRefused as error:
        messages.error(request, _("Nothing was linked. %(reason)s") % {"reason": error})
    else:
        messages.success(request, _("You can now sign in with %(provider)s.") % {"provider": name})


def _prove(request: HttpRequest, sociallogin: SocialLogin) -> None:
    """Accepts a fresh sign-in.

    Neither Discord nor Google says when it last asked for a password, so theirs is a weak proof.
    """
    name, signed_in_at = settings.ARENA_PROVIDERS[sociallogin.account.provider], sociallogin.state["signed_in_at"]
    if sociallogin.user.pk != request.user.pk:
        messages.error(request, _("That account at %(provider)s is not the one that you linked.") % {"provider": name})
    elif not isinstance(signed_in_at, int | float) or signed_in_at > time.time() + FRESH_SECONDS:
        record_reauthentication(request, is_weak=True)
    elif time.time() - signed_in_at > FRESH_SECONDS:
        message = _("%(provider)s did not ask you to sign in afresh. Sign out there, and try again.")
        messages.error(request, message % {"provider": name})
    else:
        record_reauthentication(request, is_weak=False)
