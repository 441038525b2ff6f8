"""The context processor that counts unread news for the menu."""

from collections.abc import Callable

from django.http import HttpRequest

from arena_site.accounts.models import Player
from arena_site.hourly.status import status_of
from arena_site.news.inbox import unread_moments


def badge(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Templates call the count, so it runs only on a page that shows it, after that page has marked news as read."""

    def count() -> int:
        return (
            unread_moments(request.user, status_of(request).unwatched).count()
            if isinstance(request.user, Player)
            else 0
        )

    return {"unread_count": count}
