"""Reads the file of settings into the environment, and refuses names that are not settings."""

import difflib
import json
import os
import re
from io import StringIO
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

USUAL_FILE = Path("/etc/arena.env")
NAMES = (
    "ARENA_ALLOWED_HOSTS",
    "ARENA_BACKUPS",
    "ARENA_BACKUP_DIR",
    "ARENA_BATTLES_PER_HOUR",
    "ARENA_DATA_DIR",
    "ARENA_DEBUG",
    "ARENA_DISCORD_CLIENT_ID",
    "ARENA_DISCORD_CLIENT_SECRET",
    "ARENA_EMAIL_FROM",
    "ARENA_ENV_FILE",
    "ARENA_FIGHT_NIGHT",
    "ARENA_HOUR_SECONDS",
    "ARENA_HOUSE",
    "ARENA_LANGUAGE",
    "ARENA_HSTS_PRELOAD",
    "ARENA_HSTS_SUBDOMAINS",
    "ARENA_OIDC_AUTH_METHOD",
    "ARENA_OIDC_CLIENT_ID",
    "ARENA_OIDC_CLIENT_SECRET",
    "ARENA_OIDC_NAME",
    "ARENA_OIDC_URL",
    "ARENA_PROXIES",
    "ARENA_PUSH_HOSTS",
    "ARENA_RULES",
    "ARENA_SECRET_KEY",
    "ARENA_SIGNUPS",
    "ARENA_SIGNUPS_A_DAY",
    "ARENA_URL",
    "ARENA_WEBHOOK_HOSTS",
    "DATABASE_URL",
    "EMAIL_URL",
    "REDIS_URL",
)

_PREFIX = "ARENA_"
_BY_STEM = {name.removeprefix(_PREFIX): name for name in NAMES}
_NEAR_ENOUGH = 0.8
# django-environ would cut a value at any #, which a secret may hold, and would print a line that has spaces.
_SETTING = re.compile(r"""(?:export\s+)?([A-Za-z0-9_]+)\s*=\s*("(?:\\.|[^"\\])*"|'[^']*'|.*?)\s*(?:(?<=\s)#.*)?""")


def location() -> Path | None:
    """Returns the settings file. The usual one is skipped if the environment already says where the arena is."""
    if named := os.environ.get("ARENA_ENV_FILE", "").strip():
        return Path(named)
    is_elsewhere = any(os.environ.get(name, "").strip() for name in ("ARENA_DATA_DIR", "DATABASE_URL"))
    return USUAL_FILE if USUAL_FILE.exists() and not is_elsewhere else None


def is_readable(path: Path) -> bool:
    return os.access(path, os.R_OK) and not path.is_dir()


def load() -> None:
    """The environment wins over the file. A start-up check reports one that cannot be read."""
    for name in os.environ:
        # Only likely typos are refused, since Kubernetes, for one, sets variables such as ARENA_PORT.
        if name.upper().startswith(_PREFIX) and name not in NAMES and (meant := _meant_by(name)):
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant}?")
    if (path := location()) and is_readable(path):
        lines = enumerate(map(str.strip, _text_of(path).splitlines()), 1)
        settings = [_setting(line, f"Line {place} of {path}") for place, line in lines if line and line[0] not in "#;"]
        environ.Env.read_env(StringIO("\n".join(settings)))


def _text_of(path: Path) -> str:
    raw = path.read_bytes()
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def _setting(line: str, where: str) -> str:
    """Parses one line. No message repeats the value, which may hold a password."""
    found = _SETTING.fullmatch(line)
    if not found or "\0" in line:
        raise ImproperlyConfigured(f"{where} is not a setting. Write each as NAME=value.")
    name, value = found.groups()
    if name not in NAMES and ((meant := _meant_by(name)) or name.upper().startswith(_PREFIX)):
        advice = f"Did you mean {meant}?" if meant else "Remove it, or put # before it."
        raise ImproperlyConfigured(f"{where} has {name}, which is not a setting. {advice}")
    return f"{name}={value}"


def _meant_by(name: str) -> str | None:
    near = difflib.get_close_matches(name.upper().removeprefix(_PREFIX), _BY_STEM, 1, _NEAR_ENOUGH)
    return _BY_STEM[near[0]] if near else None
