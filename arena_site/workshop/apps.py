"""The builder's app, which connects its signal receiver."""

from importlib import import_module

from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "arena_site.workshop"

    def ready(self) -> None:
        import_module("arena_site.workshop.pending_builds")  # It listens for a sign-in.
