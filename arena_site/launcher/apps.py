from django.apps import AppConfig
from django.core import checks

from arena_site.launcher.checks import data_folder_is_writable, sqlite_is_new_enough


class LauncherConfig(AppConfig):
    name = "arena_site.launcher"

    def ready(self) -> None:
        checks.register(data_folder_is_writable)
        checks.register(sqlite_is_new_enough)
