import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


@contextmanager
def data_folder_lock(name: str) -> Iterator[None]:
    """Against the other processes that share the data folder. It goes with one that is killed."""
    with (settings.ARENA_DATA_DIR / f"{name}.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
