"""The routes of the news."""

from django.urls import path

from arena_site.news import views

urlpatterns = [
    path("news/", views.news, name="news"),
    path("clubs/<id:pk>/news/", views.club_news, name="club_news"),
]
