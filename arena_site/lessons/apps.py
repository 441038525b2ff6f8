from django.apps import AppConfig


class LessonsConfig(AppConfig):
    name = "arena_site.lessons"

    def ready(self) -> None:
        from arena_site.lessons import progress  # noqa: F401 - it listens for a sign-in
