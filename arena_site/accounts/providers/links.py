"""The links between players and their accounts at Discord or an OpenID Connect provider."""

from hashlib import sha256

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import IntegrityError, transaction

from arena_site.accounts.models import Player


class Refused(Exception):
    pass


def issuers_mark(provider: str) -> str:
    """Each stored id begins with it. If the arena is given another issuer, its user 7 is not the old one's user 7."""
    if provider != "oidc":
        return ""
    issuer = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"][0]["settings"]["server_url"]
    return f"{sha256(issuer.encode()).hexdigest()[:12]}:"


def linked_providers(player: Player) -> dict[str, str]:
    """The names, by key, of those through which they can sign in today."""
    links = SocialAccount.objects.filter(user=player, provider__in=settings.ARENA_PROVIDERS).order_by("provider")
    working = (each.provider for each in links if each.uid.startswith(issuers_mark(each.provider)))
    return {key: settings.ARENA_PROVIDERS[key] for key in working}


@transaction.atomic
def link(player: Player, provider: str, uid: str) -> None:
    Player.objects.take_turn(player.pk)
    name, links = settings.ARENA_PROVIDERS[provider], SocialAccount.objects.filter(provider=provider)
    if links.filter(user=player, uid=uid).exists():
        return
    if provider in linked_providers(player):
        raise Refused(f"You have linked another account at {name}. Unlink that one first.")
    try:
        links.create(user=player, provider=provider, uid=uid)
    except IntegrityError:
        raise Refused(f"That account at {name} is linked to another player.") from None


@transaction.atomic
def unlink(player: Player, provider: str) -> None:
    held = Player.objects.hold(player.pk)[player.pk]
    if not held.has_usable_password() and set(linked_providers(held)) <= {provider}:
        raise Refused("That is your last way in. Set a password first.")
    SocialAccount.objects.filter(user=player, provider=provider).delete()
