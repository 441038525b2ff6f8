"""The configuration of the news app."""

from importlib import import_module

from django.apps import AppConfig


class NewsConfig(AppConfig):
    name = "arena_site.news"

    def ready(self) -> None:
        for receivers in "from_contests", "push.devices", "push.sessions":
            import_module(f"{self.name}.{receivers}")
