"""The configuration of the clubs app."""

from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "arena_site.clubs"

    def ready(self) -> None:
        import_module("arena_site.clubs.signup")  # This connects its signal receiver.
