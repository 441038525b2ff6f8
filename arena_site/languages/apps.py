"""The configuration of the languages app."""

from importlib import import_module

from django.apps import AppConfig


class LanguagesConfig(AppConfig):
    name = "arena_site.languages"

    def ready(self) -> None:
        import_module("arena_site.languages.signup")  # This connects its signal receiver.
