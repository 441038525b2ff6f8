from django.urls import path

from arena_site.club_pages import club, managing

urlpatterns = [
    path("clubs/<id:pk>/", club.club_page, name="club"),
    path("clubs/<id:pk>/manage/", managing.manage, name="manage_club"),
    path("clubs/<id:pk>/close/", managing.ask_before_closing, name="close_club"),
]
