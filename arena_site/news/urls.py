from django.urls import path

from arena_site.news import views
from arena_site.news.outside import outlets
from arena_site.news.outside.feed import NewsFeed

urlpatterns = [
    path("news/", views.news, name="news"),
    path("news/outside/", outlets.outlets, name="outlets"),
    path("news/feed/<slug:token>/", NewsFeed(), name="feed"),
    path("news/unsubscribe/<slug:token>/", outlets.unsubscribe, name="unsubscribe"),
    path("clubs/<id:pk>/news/", views.club_news, name="club_news"),
]
