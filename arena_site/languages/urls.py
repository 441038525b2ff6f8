"""The route for choosing a language."""

from django.urls import path

from arena_site.languages import views

urlpatterns = [path("language/", views.choose_language, name="choose_language")]
