"""Sends a player to a provider and takes them back, and shows how they can sign in."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from arena_site.accounts import recent_changes
from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.providers import linked_accounts
from arena_site.accounts.providers.adapter import LINK, PROVE, SIGN_IN, report_down
from arena_site.accounts.reauthentication import FRESH_SECONDS, ReauthenticationForm
from arena_site.accounts.sessions import ONWARD
from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.throttle import RateLimit

_TRIPS_A_MINUTE = 100
# With a `max_age` of 0, some providers ask again without end.
_AFRESH = {"discord": {"prompt": "consent"}, "oidc": {"prompt": "login", "max_age": str(FRESH_SECONDS)}}
# These errors mean that a provider is unreachable, or that its response breaks its protocol. allauth does not catch
# them.
_NO_USABLE_ANSWER = (OSError, KeyError, ValueError, TypeError, AttributeError)


@post_or_redirect_to("account_login")
def sign_in(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Signs in at a provider.

    For a player who is signed in already, it is the fresh sign-in that some changes ask for.
    """
    return _go_to(request, provider_id, PROVE if request.user.is_authenticated else SIGN_IN)


@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    view = OAuth2CallbackView.adapter_view(_provider(request, provider_id).get_oauth2_adapter(request))
    try:
        response: HttpResponse = view(request)
    except _NO_USABLE_ANSWER as error:
        return report_down(request, provider_id, error)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def ways_in(request: HttpRequest) -> HttpResponse:
    player, chosen = player_of(request), request.POST.get("link") or request.POST.get("unlink")
    forms = {
        key: ReauthenticationForm(request.POST if key == chosen else None, user=player, auto_id=f"{key}_%s")
        for key in settings.ARENA_PROVIDERS
    }
    if chosen in forms and forms[chosen].is_valid():
        is_proof_weak = forms[chosen].is_proof_weak
        if "link" in request.POST:
            return _go_to(request, chosen, LINK, is_proof_weak=is_proof_weak)
        return _unlink(request, chosen, is_proof_weak)
    linked = linked_accounts.linked_providers(player)
    rows = [(key, name, key in linked, forms[key]) for key, name in settings.ARENA_PROVIDERS.items()]
    return render(request, "account/ways_in.html", {"rows": rows, "proof": ReauthenticationForm(user=player)})


@post_or_redirect_to("ways_in")
@players_only
def undo_change(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    try:
        recent_changes.undo(player, params.number(request.POST, "change") or 0)
    except linked_accounts.LinkRefused as error:
        messages.error(request, str(error))
    else:
        update_session_auth_hash(request, player)
        messages.success(request, _("That is undone, and your account is signed out everywhere else."))
    return redirect("ways_in")


def _unlink(request: HttpRequest, provider: str, is_proof_weak: bool) -> HttpResponse:
    try:
        linked_accounts.unlink(player_of(request), provider, is_proof_weak)
    except linked_accounts.LinkRefused as error:
        messages.error(request, _("Nothing was unlinked. %(reason)s") % {"reason": error})
    else:
        name = settings.ARENA_PROVIDERS[provider]
        messages.success(request, _("You no longer sign in with %(provider)s.") % {"provider": name})
    return redirect("ways_in")


def _go_to(request: HttpRequest, key: str, purpose: str, **remembered: bool) -> HttpResponse:
    """Sends the browser to the provider by a page with a Refresh header.

    A redirect would be blocked, since our CSP's `form-action` applies to every redirect that follows a form.
    """
    provider, onward = _provider(request, key), get_next_redirect_url(request)
    RateLimit(request, "providers", _TRIPS_A_MINUTE).take()
    request.session[ONWARD] = onward
    extras = dict(_AFRESH[key]) if purpose == PROVE else {}
    data = {"player": request.user.pk, **remembered}
    try:
        url = provider.redirect(request, purpose, onward, data, auth_params=extras).url
    except _NO_USABLE_ANSWER as error:
        return report_down(request, key, error, onward)
    response = render(request, "account/to_provider.html", {"url": url, "provider": settings.ARENA_PROVIDERS[key]})
    response["Refresh"] = f"0; url={url}"
    return response


def _provider(request: HttpRequest, key: str) -> Any:
    if key not in settings.ARENA_PROVIDERS:
        raise Http404
    return get_adapter(request).get_provider(request, key)
