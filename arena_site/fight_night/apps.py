"""The configuration of the fight night app."""

from importlib import import_module

from django.apps import AppConfig


class FightNightConfig(AppConfig):
    name = "arena_site.fight_night"

    def ready(self) -> None:
        import_module("arena_site.fight_night.pick_scoring")  # This connects its signal receiver.
