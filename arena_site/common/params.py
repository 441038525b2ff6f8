"""Reads ids and query strings, so that junk gets a 400 or a 404."""

from collections.abc import Collection

from django.core.exceptions import BadRequest
from django.http import QueryDict

LARGEST_ID = 10**15


class IdConverter:
    regex = "[1-9][0-9]{0,14}"

    def to_python(self, value: str) -> int:
        return int(value)

    def to_url(self, value: int) -> str:
        return str(value)


class BadParameter(BadRequest):
    """Its message is written for the player, and is shown on the error page."""


def number(values: QueryDict, name: str, lowest: int = 1, highest: int = LARGEST_ID) -> int | None:
    text = values.get(name, "").strip()
    if not text:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
        raise BadParameter(f'"{name}" must be a whole number from {lowest} to {highest}.')
    return int(text)


def choice(values: QueryDict, name: str, options: Collection[str], default: str = "") -> str:
    text = values.get(name, "")
    if text and text not in options:
        raise BadParameter(f'"{name}" must be one of: {", ".join(options)}.')
    return text or default


def search_text(values: QueryDict, name: str = "q") -> str:
    text = values.get(name, "").strip()
    if len(text) > 100 or "\0" in text:
        raise BadParameter("Search for plain text of 100 characters at most.")
    return text
