from importlib import import_module

from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "arena_site.workshop"

    def ready(self) -> None:
        import_module("arena_site.workshop.carrying")  # for its receiver
