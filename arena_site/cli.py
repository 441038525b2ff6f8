"""The `arena` command, which is also manage.py."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from arena_site.common.text import one_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings here, where a bad one can be told without a traceback
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names may be in a script that the terminal lacks
    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except DatabaseError as error:  # Only Django's own commands raise this, since ours report it themselves.
        sys.exit(f"The database cannot be used: {one_line(error)}. A new one needs `migrate` first.")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
