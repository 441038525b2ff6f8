"""The configuration of the news app."""

from importlib import import_module

from django.apps import AppConfig


class NewsConfig(AppConfig):
    name = "arena_site.news"

    def ready(self) -> None:
        for source in "from_contests", "from_seasons":
            import_module(f"arena_site.news.{source}")  # This connects its signal receivers.
