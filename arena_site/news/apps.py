"""The configuration of the news app."""

from importlib import import_module

from django.apps import AppConfig


class NewsConfig(AppConfig):
    name = "arena_site.news"

    def ready(self) -> None:
        import_module("arena_site.news.from_contests")  # This connects its signal receivers.
