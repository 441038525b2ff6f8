"""Registers the start-up checks."""

from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created

from arena_site.common.commands import FOR_READING
from arena_site.launcher.checks import data_folder_is_writable, settings_file_is_readable, sqlite_is_new_enough
from arena_site.launcher.file_permissions import close_to_others


class LauncherConfig(AppConfig):
    name = "arena_site.launcher"

    def ready(self) -> None:
        checks.register(data_folder_is_writable)
        checks.register(sqlite_is_new_enough, *FOR_READING)
        checks.register(settings_file_is_readable, *FOR_READING)
        connection_created.connect(close_to_others)
