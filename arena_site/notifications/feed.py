"""A player's private Atom feed."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.syndication import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import activate
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page

from arena_site.common.absolute_urls import site_url
from arena_site.news.headlines import Headline
from arena_site.news.models import Item, Outlet

_ENTRIES = 50


class FeedEntry(NamedTuple):
    outlet: Outlet
    headline: Headline


if TYPE_CHECKING:
    Feed = views.Feed[FeedEntry, Outlet]
else:
    Feed = views.Feed


class _SteadyFeed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django dates an empty feed to the moment of asking, so that it would never be the same twice."""
        since: datetime = self.feed["since"]
        return super().latest_post_date() if self.items else since


class NewsFeed(Feed):
    feed_type = _SteadyFeed
    author_name = "The Arena"
    item_guid_is_permalink = False

    @method_decorator(conditional_page)
    def __call__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().__call__(request, *args, **kwargs)
        del response["Last-Modified"]  # An entry can change or be backdated, so only the ETag is reliable.
        return response

    def get_object(self, request: HttpRequest, token: str) -> Outlet:
        outlet = get_object_or_404(Outlet, kind=Outlet.Kind.FEED, token=token, player__is_active=True)
        outlet.site = site_url(request)
        activate(outlet.language)  # A feed reader is not signed in, and asks for whatever language it likes.
        return outlet

    def title(self, outlet: Outlet) -> str:
        return _("The Arena: news for %(player)s") % {"player": outlet.player}

    def link(self, outlet: Outlet) -> str:
        return outlet.link(reverse("news"))

    def feed_guid(self, outlet: Outlet) -> str:
        return f"{outlet.id_base}{reverse('news')}#player-{outlet.player_id}"

    def feed_extra_kwargs(self, obj: Outlet) -> dict[str, Any]:
        return {"since": obj.player and obj.player.date_joined}

    def items(self, outlet: Outlet) -> list[FeedEntry]:
        items = Item.objects.filter(player=outlet.player).to_tell().order_by("-pk")[:_ENTRIES]
        return [FeedEntry(outlet, Headline(item)) for item in items]

    def item_title(self, item: FeedEntry) -> str:
        return item.headline.say()

    def item_description(self, item: FeedEntry) -> str:
        return item.headline.html

    def item_link(self, item: FeedEntry) -> str:
        return item.outlet.link(item.headline.url)

    def item_guid(self, item: FeedEntry) -> str:
        return f"{item.outlet.id_base}{reverse('news')}#{item.headline.item.pk}"

    def item_updateddate(self, item: FeedEntry) -> datetime:
        return item.headline.item.at
