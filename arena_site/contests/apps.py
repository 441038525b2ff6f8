"""The configuration of the contests app."""

from importlib import import_module

from django.apps import AppConfig


class ContestsConfig(AppConfig):
    name = "arena_site.contests"

    def ready(self) -> None:
        import_module("arena_site.contests.club_contests")  # This connects its signal receiver.
