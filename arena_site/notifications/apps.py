"""The configuration of the notifications app. Its models are in `news`, whose name their tables have."""

from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "arena_site.notifications"

    def ready(self) -> None:
        # These connect their signal receivers.
        import_module("arena_site.notifications.push.devices")
        import_module("arena_site.notifications.push.sessions")
