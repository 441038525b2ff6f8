"""The routes for the builder, its panels, and setting up exhibitions."""

from django.urls import path

from arena_site.workshop import builder_views, draft_comparison, exhibitions, odds_panels, pending_builds, top_builds

urlpatterns = [
    path("build/", builder_views.builder, name="builder"),
    path("build/<id:pk>/", builder_views.edit_draft, name="edit_draft"),
    path("build/total/", builder_views.running_total, name="running_total"),
    path("build/resume/", pending_builds.resume, name="resume_build"),
    path("build/odds/", odds_panels.odds_panel, name="odds_panel"),
    path("build/pin/", odds_panels.pin, name="pin"),
    path("build/steps/", odds_panels.steps_panel, name="steps_panel"),
    path("build/compare/", draft_comparison.compare, name="compare"),
    path("build/favored/", top_builds.top_builds, name="fashion"),
    path("build/exhibition/", exhibitions.from_builder, name="builder_exhibition"),
    path("exhibitions/", exhibitions.arrange, name="arrange"),
    path("exhibitions/<slug:token>/again/", exhibitions.again, name="exhibition_again"),
]
