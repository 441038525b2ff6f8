"""The routes for founding, joining and reporting a club."""

from django.urls import path

from arena_site.clubs import views

urlpatterns = [
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/join/<slug:invitation>/", views.invitation, name="invitation"),
    path("clubs/join/<slug:key>/report/", views.report, name="report_club"),
]
