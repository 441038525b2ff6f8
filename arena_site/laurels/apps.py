"""The configuration of the laurels app."""

from importlib import import_module

from django.apps import AppConfig


class LaurelsConfig(AppConfig):
    name = "arena_site.laurels"

    def ready(self) -> None:
        import_module("arena_site.laurels.awarding")  # This connects its signal receiver.
