"""Decides who may sign up, and puts an invited player in their club.

An invitation comes as the form's next page, or in a cookie.
"""

from contextlib import suppress
from urllib.parse import urlsplit

from allauth.account.signals import user_signed_up
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from arena_site.accounts import adapter
from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.common.cookies import cookie_name

INVITATION_COOKIE = cookie_name("invitation")
"""It remembers the invitation of a private arena's guest who looks around before signing up."""


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if settings.ARENA_SIGNUPS == "invite":
            club = _inviting(request)
            return bool(club and club.memberships.count() < membership.MOST_MEMBERS)
        return settings.ARENA_SIGNUPS == "open"


@receiver(user_signed_up)
def join_on_arrival(request: HttpRequest, user: Player, **_: object) -> None:
    if club := _inviting(request):
        with suppress(membership.ClubRefused):  # The invitation's page comes next, and says why.
            membership.join(user, club.invitation)


def _inviting(request: HttpRequest) -> Club | None:
    invitation = request.COOKIES.get(INVITATION_COOKIE, "") if settings.ARENA_SIGNUPS == "invite" else ""
    with suppress(Resolver404):
        invitation = resolve(urlsplit(get_next_redirect_url(request) or "").path).kwargs.get("invitation", invitation)
    return Club.objects.inviting(invitation).first() if invitation.isalpha() else None
