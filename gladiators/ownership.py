"""Finds the gladiator that a request is about, if it is the player's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from arena_site.accounts.access import player_of
from gladiators.models import Gladiator


def own_gladiator(request: HttpRequest, pk: int) -> Gladiator | None:
    """Returns None and tells the player if it is gone, since a second tap or old page may ask for a deleted draft."""
    gladiator = Gladiator.objects.filter(pk=pk).first()
    if gladiator is None:
        messages.info(request, _("That draft has been deleted."))
    elif gladiator.owner_id != player_of(request).pk:
        raise Http404
    return gladiator
