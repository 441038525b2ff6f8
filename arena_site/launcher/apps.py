from django.apps import AppConfig
from django.core import checks

from arena_site.launcher.checks import data_folder_is_writable


class LauncherConfig(AppConfig):
    name = "arena_site.launcher"

    def ready(self) -> None:
        checks.register(data_folder_is_writable)
