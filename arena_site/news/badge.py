from collections.abc import Callable

from django.http import HttpRequest

from arena_site.accounts.models import Player
from arena_site.news.reading import unread_moments


def badge(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Templates call it, so it is counted only for a page that shows it, and after that page has marked any as read."""

    def count() -> int:
        return unread_moments(request.user).count() if isinstance(request.user, Player) else 0

    return {"unread_count": count}
