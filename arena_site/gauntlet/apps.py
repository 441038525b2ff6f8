"""The configuration of the gauntlet app."""

from importlib import import_module

from django.apps import AppConfig


class GauntletConfig(AppConfig):
    name = "arena_site.gauntlet"

    def ready(self) -> None:
        import_module("arena_site.gauntlet.visitors")  # It listens for a sign-up and a sign-in.
