"""Starts a new player in the language in which they signed up."""

from allauth.account.signals import user_signed_up
from django.dispatch import receiver
from django.utils.translation import get_language

from arena_site.accounts.models import Player


@receiver(user_signed_up)
def keep_their_language(user: Player, **_: object) -> None:
    user.language = get_language() or ""
    user.save(update_fields=["language"])
