import tempfile
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error


def data_folder_is_writable(**kwargs: Any) -> list[CheckMessage]:
    folder = settings.ARENA_DATA_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        hint = "Set ARENA_DATA_DIR to a folder that this user may write in."
        return [Error(f"The data folder {folder} cannot be used: {error.strerror}.", hint, id="arena.E001")]
    return []
