"""The lessons' app, which connects its signal receiver."""

from django.apps import AppConfig


class LessonsConfig(AppConfig):
    name = "arena_site.lessons"

    def ready(self) -> None:
        from arena_site.lessons import progress  # noqa: F401 - It listens for a sign-in.
