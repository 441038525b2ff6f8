"""The routes for a gladiator's files, and for deleting or reporting one."""

from django.urls import path

from gladiators import name_reports, views

urlpatterns = [
    path("gladiators/<id:pk>/build.json", views.build_file, name="build_file"),
    path("gladiators/<id:pk>/portrait.svg", views.portrait, name="portrait"),
    path("gladiators/<id:pk>/delete/", views.delete_draft, name="delete_draft"),
    path("gladiators/<id:pk>/report/", name_reports.report, name="report"),
]
