"""The real settings, on a data folder that is thrown away, and deaf to the developer's own arena."""

import atexit
import os
import shutil
import tempfile

import pytest

from tests.services.programs import MissingProgram, Postgres

for name in [name for name in os.environ if name.startswith("ARENA_")] + ["DATABASE_URL", "REDIS_URL", "EMAIL_URL"]:
    os.environ.pop(name, None)
os.environ["ARENA_DATA_DIR"] = tempfile.mkdtemp(prefix="arena-tests-")
atexit.register(shutil.rmtree, os.environ["ARENA_DATA_DIR"], ignore_errors=True)
# Playwright keeps an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ["ARENA_BACKUPS"] = "0"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

match os.environ.get("TEST_DATABASE") or "sqlite":
    case "postgres":
        try:
            _server = Postgres()
        except MissingProgram as error:
            raise pytest.UsageError(f"TEST_DATABASE is postgres, but {error}") from None
        atexit.register(_server.remove)
        _server.start()
        os.environ["DATABASE_URL"] = _server.url()
    case other if other != "sqlite":
        raise pytest.UsageError(f'TEST_DATABASE is "{other}"; use sqlite or postgres.')

from arena_site.settings import *  # noqa: E402, F403
from arena_site.settings import ARENA_DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

os.environ.pop("DATABASE_URL", None)  # processes that tests start have databases of their own
STATIC_ROOT.mkdir()
WHITENOISE_AUTOREFRESH = True  # or every test client would begin by listing the static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads meet the locking that a real arena has.
    DATABASES["default"]["TEST"] = {"NAME": str(ARENA_DATA_DIR / "test.sqlite3")}
