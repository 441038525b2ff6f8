"""The links between players and their accounts at Discord or an OpenID Connect provider."""

from hashlib import sha256

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common.clock import format_utc


class LinkRefused(Exception):
    pass


def issuer_prefix(provider: str) -> str:
    """Returns what each stored id begins with.

    If the arena is given another issuer, its user 7 is not the old one's user 7.
    """
    if provider != "oidc":
        return ""
    issuer = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"][0]["settings"]["server_url"]
    return f"{sha256(issuer.encode()).hexdigest()[:12]}:"


def linked_providers(player: Player) -> dict[str, str]:
    """Maps the key of each provider that this player can sign in with to its name."""
    links = SocialAccount.objects.filter(user=player, provider__in=settings.ARENA_PROVIDERS).order_by("provider")
    working = (each.provider for each in links if each.uid.startswith(issuer_prefix(each.provider)))
    return {key: settings.ARENA_PROVIDERS[key] for key in working}


@transaction.atomic
def link(player: Player, provider: str, uid: str) -> SocialAccount | None:
    """Links the account, and returns the new link, or None if it was linked already."""
    Player.objects.lock_for_update(player.pk)
    name, links = settings.ARENA_PROVIDERS[provider], SocialAccount.objects.filter(provider=provider)
    if links.filter(user=player, uid=uid).exists():
        return None
    if provider in linked_providers(player):
        message = _("You have linked another account at %(provider)s. Unlink that one first.")
        raise LinkRefused(message % {"provider": name})
    try:
        return links.create(user=player, provider=provider, uid=uid)
    except IntegrityError:
        raise LinkRefused(_("That account at %(provider)s is linked to another player.") % {"provider": name}) from None


@transaction.atomic
def unlink(player: Player, provider: str, is_proof_weak: bool) -> None:
    held = Player.objects.hold(player.pk)[player.pk]
    if not held.has_usable_password() and set(linked_providers(held)) <= {provider}:
        raise LinkRefused(_("That is your last way to sign in. Set a password first."))
    if not held.recent_changes.standing().filter(link__provider=provider).exists():
        if held.guarded_until:
            message = _("Your account was changed less than a week ago, so this link stays until %(when)s.")
            raise LinkRefused(message % {"when": format_utc(held.guarded_until)})
        if is_proof_weak:
            raise LinkRefused(_("That sign-in asked for no password. Set one here, and you can unlink a week later."))
    SocialAccount.objects.filter(user=player, provider=provider).delete()
