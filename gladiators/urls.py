from django.urls import path

from gladiators import builder, carrying, reporting, views

urlpatterns = [
    path("build/resume/", carrying.resume, name="resume_build"),
    path("build/total/", builder.running_total, name="running_total"),
    path("gladiators/<id:pk>/build.json", views.build_file, name="build_file"),
    path("gladiators/<id:pk>/portrait.svg", views.portrait, name="portrait"),
    path("gladiators/<id:pk>/delete/", views.delete_draft, name="delete_draft"),
    path("gladiators/<id:pk>/report/", reporting.report, name="report"),
]
