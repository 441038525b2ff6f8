"""The routes of notification settings, push subscriptions and feeds."""

from django.urls import path

from arena_site.notifications import views
from arena_site.notifications.feed import NewsFeed
from arena_site.notifications.push import devices

urlpatterns = [
    path("news/outside/", views.outlets, name="outlets"),
    path("news/push/", devices.subscription, name="subscription"),
    path("news/feed/<slug:token>/", NewsFeed(), name="feed"),
    path("news/unsubscribe/<slug:token>/", views.unsubscribe, name="unsubscribe"),
]
