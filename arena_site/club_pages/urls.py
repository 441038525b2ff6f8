"""The routes of a club's own pages."""

from django.urls import path

from arena_site.club_pages import manage_views, views

urlpatterns = [
    path("clubs/<id:pk>/", views.club_page, name="club"),
    path("clubs/<id:pk>/manage/", manage_views.manage, name="manage_club"),
    path("clubs/<id:pk>/close/", manage_views.ask_before_closing, name="close_club"),
]
