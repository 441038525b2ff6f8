from django.apps import AppConfig


class LaurelsConfig(AppConfig):
    name = "arena_site.laurels"

    def ready(self) -> None:
        from arena_site.laurels import awarding  # noqa: F401 - it listens for a lesson's star
