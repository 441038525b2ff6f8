"""The languages that the arena has."""

from django.conf import settings
from django.utils.translation import get_language, get_supported_language_variant


def known_language(code: str | None) -> str:
    """Returns the arena's language for a code such as "fr-ca", or "" if it has none."""
    try:
        return get_supported_language_variant(code or "")
    except LookupError:
        return ""


def arenas_language() -> str:
    return settings.ARENA_LANGUAGE


def language_to_share() -> str:
    """Returns the reader's language, or "" if it is the one that a chat gets without asking."""
    language = get_language() or ""
    return "" if language == settings.ARENA_LANGUAGE else language
