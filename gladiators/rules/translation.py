"""How the rules' wording reaches Django's gettext. No other module of the rules may import Django."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, npgettext, override, pgettext

__all__ = ["gettext", "gettext_noop", "in_english", "ngettext", "npgettext", "number_format", "pgettext"]


def gettext_noop(message: str) -> str:
    """Marks the English in a table, to be translated where it is shown.

    Django's own reads the settings, which cannot be done here since the settings import the rules.
    """
    return message


@contextmanager
def in_english() -> Iterator[None]:
    """For text that programs read or that is stored, which must not depend on who asked for it."""
    with override("en"):
        yield
