"""The routes for the builder, its panels, and setting up exhibitions."""

from django.urls import path

from arena_site.workshop import builder, carrying, comparing, exhibitions, panels, top_builds

urlpatterns = [
    path("build/", builder.builder, name="builder"),
    path("build/<id:pk>/", builder.edit_draft, name="edit_draft"),
    path("build/total/", builder.running_total, name="running_total"),
    path("build/resume/", carrying.resume, name="resume_build"),
    path("build/odds/", panels.odds_panel, name="odds_panel"),
    path("build/pin/", panels.pin, name="pin"),
    path("build/steps/", panels.steps_panel, name="steps_panel"),
    path("build/compare/", comparing.compare, name="compare"),
    path("build/favored/", top_builds.top_builds, name="fashion"),
    path("build/exhibition/", exhibitions.from_builder, name="builder_exhibition"),
    path("exhibitions/", exhibitions.arrange, name="arrange"),
    path("exhibitions/<slug:token>/again/", exhibitions.again, name="exhibition_again"),
]
