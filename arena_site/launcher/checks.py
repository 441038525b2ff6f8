"""System checks that run before any command."""

import sqlite3
import tempfile
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error

from arena_site import settings_file


def data_folder_is_writable(**kwargs: Any) -> list[CheckMessage]:
    folder = settings.ARENA_DATA_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        hint = "Set ARENA_DATA_DIR to a folder that this user may write in."
        return [Error(f"The data folder {folder} cannot be used: {error.strerror}.", hint, id="arena.E001")]
    return []


def settings_file_is_readable(**kwargs: Any) -> list[CheckMessage]:
    """Reports a settings file that cannot be read, since a command would then open some other arena."""
    path = settings_file.location()
    if path is None or settings_file.is_readable(path):
        return []
    return [Error(f"The settings in {path} cannot be read.", "Run this as a user who may read it.", id="arena.E003")]


def sqlite_is_new_enough(**kwargs: Any) -> list[CheckMessage]:
    """Django accepts older ones, but storing battles needs RETURNING and UPDATE FROM."""
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"] or sqlite3.sqlite_version_info >= (3, 35):
        return []
    hint = "Use a newer Python, or set DATABASE_URL to use PostgreSQL."
    return [Error(f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 is needed.", hint, id="arena.E002")]
