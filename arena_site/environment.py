"""Reads the settings that come from the environment, and refuses bad ones with a hint."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from platformdirs import user_data_path

SHORTEST_SECRET = 50
MOST_CONNECTIONS = 4
"""One web process keeps this many connections to PostgreSQL."""

# A password's own / ? or # ends the host early. Only an option, after its =, may hold an @.
_AT_SIGN_PAST_THE_HOST = re.compile(r"[^/]*//[^/?#]*(?:/[^?]*|[/?][^=]*|(?:[/?].*)?#.*)@")
_ESCAPING = ". In a user or password, write / as %2F, ? as %3F, # as %23, @ as %40, [ as %5B, ] as %5D and % as %25."


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, hint: str) -> None:
        super().__init__(f"The setting {name} is not usable. {hint}")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str, default: bool) -> bool:
    """Reads true or false. It is stricter than django-environ, which would read a misspelt "true" as false."""
    value = text(name).lower()
    if value not in ("", "1", "true", "yes", "on", "0", "false", "no", "off"):
        raise BadSetting(name, f'It is "{value}"; use true or false.')
    return value in ("1", "true", "yes", "on") if value else default


def number(name: str, default: int, lowest: int, highest: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 12 and lowest <= int(value) <= highest):
        raise BadSetting(name, f'It is "{value}"; use a whole number from {lowest} to {highest}.')
    return int(value)


def choice(name: str, options: tuple[str, ...]) -> str:
    """Reads one of these options, of which the first is the default."""
    value = text(name).lower() or options[0]
    if value not in options:
        raise BadSetting(name, f'It is "{value}"; use one of {", ".join(options)}.')
    return value


def hosts(name: str, default: list[str], wildcards: bool = False) -> list[str]:
    if text(name).lower() == "none":
        return []
    found = text(name).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]+)?", host.removeprefix("*." * wildcards)) for host in found):
        raise BadSetting(name, f"Give host names alone, such as {','.join(default)}, or none.")
    return found or default


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    """Reads a URL. The value is never repeated in the hint, since it may hold a password."""
    if not text(name):
        return None
    is_cut_short = _AT_SIGN_PAST_THE_HOST.match(text(name))
    with suppress(ValueError):
        parts = urlsplit(text(name))
        has_a_host = parts.hostname or name == "DATABASE_URL"
        if parts.scheme in schemes and parts.port != 0 and has_a_host and not is_cut_short:
            return parts
    raise BadSetting(name, f"It should look like {example}{_ESCAPING if '@' in text(name) else ''}")


def public_url() -> SplitResult | None:
    parts = url("ARENA_URL", ("http", "https"), "https://arena.example.org")
    if parts and (parts.path.strip("/") or parts.query or parts.username):
        raise BadSetting("ARENA_URL", "Give the scheme and host alone, such as https://arena.example.org")
    return parts


def data_folder() -> Path:
    """Returns the data folder, which is made on first use. A start-up check reports one that cannot be."""
    folder = Path(text("ARENA_DATA_DIR") or user_data_path("the-arena", appauthor=False)).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The key from the environment, or else the one kept in the data folder, which is made on first use."""
    if key := text("ARENA_SECRET_KEY"):
        if len(key) < SHORTEST_SECRET:
            raise BadSetting("ARENA_SECRET_KEY", f"Use {SHORTEST_SECRET} random characters or more.")
        return key
    return kept_key(folder / "secret_key", secrets.token_urlsafe(SHORTEST_SECRET))


def kept_key(path: Path, fresh: str) -> str:
    try:
        if not path.exists():
            _create_once(path, fresh)
        return path.read_text().strip()
    except OSError:  # the folder cannot be used
        return fresh


def database(folder: Path) -> dict[str, Any]:
    if not url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/arena"):
        return {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None} | _sqlite(folder / "arena.sqlite3")
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if not config["NAME"]:
        raise BadSetting("DATABASE_URL", "End it with the database's name: postgres://user:password@host:5432/arena")
    # With the system's own settings, a server that vanished without a word would be waited on for hours.
    options = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 60_000, **config.get("OPTIONS", {})}
    # Battles are read in batches, so a cursor on the server would only add round trips.
    habits = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
    if text("ARENA_IS_WEB"):
        # By itself the pool would try again ever more slowly, and be minutes late after an outage.
        options["pool"] = {"min_size": 1, "max_size": MOST_CONNECTIONS, "timeout": 5, "reconnect_timeout": 2}
        habits["CONN_MAX_AGE"] = 0
    return config | habits | {"OPTIONS": options}


def _sqlite(path: Path) -> dict[str, Any]:
    if os.path.exists(path) and not os.access(path.parent, os.W_OK):  # noqa: PTH110 - Path's raises if it may not look
        # If there is no write-ahead log, nothing is writing, and SQLite must be told not to make one.
        mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
        return {"NAME": f"{path.as_uri()}?{mode}"}
    # Without IMMEDIATE, a transaction that reads and then writes fails at once under a second writer.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 20}
    return {
        "NAME": str(path),
        "OPTIONS": options | {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"},
    }


def redis_url() -> str:
    example = "redis://:password@host:6379/0"
    parts = url("REDIS_URL", ("redis", "rediss"), example)
    if not parts:
        return ""
    if not re.fullmatch(r"(/[0-9]*)?", parts.path):
        raise BadSetting("REDIS_URL", f"End it with the number of a database: {example}")
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in parts.query:  # Celery would not check the certificate
        parts = parts._replace(query=f"ssl_cert_reqs=required&{parts.query}".rstrip("&"))
    return parts.geturl()


def cache(name: str, most_entries: int) -> dict[str, Any]:
    """Configures a cache, in Redis or in memory.

    It is never in the database, where it would take SQLite's write lock.
    """
    if location := redis_url():
        backend = "arena_site.serving.redis_cache.ForgivingRedisCache"
    else:
        backend, location = "django.core.cache.backends.locmem.LocMemCache", name
    return {
        "BACKEND": backend,
        "LOCATION": location,
        "KEY_PREFIX": f"arena:{name}",
        "OPTIONS": {"MAX_ENTRIES": most_entries},
    }


def broker(folder: Path) -> tuple[str, str | None, dict[str, Any]]:
    """Celery's broker URL, transport and transport options."""
    if location := redis_url():
        return location, None, {"socket_timeout": 5, "socket_connect_timeout": 5, "socket_keepalive": True}
    queue = str(folder / "queue")
    options = {"data_folder_in": queue, "data_folder_out": queue, "polling_interval": 0.2}
    return "filesystem://localhost", "arena_site.launcher.file_broker:Transport", options


def _create_once(path: Path, content: str) -> None:
    """Processes that start together must agree on one whole file, so it appears by a link or not at all."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
        except OSError:  # a file system without links
            path.touch(mode=0o600)
            path.write_text(content)


def languages(folder: Path) -> list[tuple[str, str]]:
    """Lists English, and then each language that has a compiled catalog, with its name in that language."""
    codes = sorted(to_language(path.parts[-3]) for path in folder.glob("*/LC_MESSAGES/django.mo"))
    names = {code: str(LANG_INFO[code]["name_local"]) for code in codes}
    return [("en", "English"), *((code, name[0].upper() + name[1:]) for code, name in names.items())]
