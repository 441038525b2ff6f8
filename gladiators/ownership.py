"""Finds the gladiator that a request is about, if it is the player's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest

from arena_site.accounts.access import player_of
from gladiators.models import Gladiator


def own_gladiator(request: HttpRequest, pk: int) -> Gladiator | None:
    """None, and the player is told, if it is gone: a second tap or an old page may still ask for a deleted draft."""
    gladiator = Gladiator.objects.filter(pk=pk).first()
    if gladiator is None:
        messages.info(request, "That draft is no longer in your stable.")
    elif gladiator.owner_id != player_of(request).pk:
        raise Http404
    return gladiator
