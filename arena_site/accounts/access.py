from django.http import HttpRequest

from arena_site.accounts.models import Player


def player_of(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    assert isinstance(request.user, Player)
    return request.user
