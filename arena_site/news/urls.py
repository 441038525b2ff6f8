"""The routes of the news."""

from django.urls import path

from arena_site.news import views
from arena_site.news.outside import outlets
from arena_site.news.outside.feed import NewsFeed
from arena_site.news.push import devices

urlpatterns = [
    path("news/", views.news, name="news"),
    path("news/outside/", outlets.outlets, name="outlets"),
    path("news/push/", devices.subscription, name="subscription"),
    path("news/feed/<slug:token>/", NewsFeed(), name="feed"),
    path("news/unsubscribe/<slug:token>/", outlets.unsubscribe, name="unsubscribe"),
    path("clubs/<id:pk>/news/", views.club_news, name="club_news"),
]
