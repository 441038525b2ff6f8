"""A made-up language, in which every marked string is wrapped, accented and 40% longer."""

import re
from pathlib import Path

import allauth
import django
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import read_mo, write_mo
from django.utils import translation

from tools.catalogs.extraction import Message, marked_messages

LANGUAGE = "en-xa"
HEADERS = {"Accept-Language": LANGUAGE}
OPENING, CLOSING = "‹", "›"

_NOT_WORDS = re.compile(r"(%\(\w+\)[\d.]*\w|%[%sd]|\{\w*\}|<[^>]*>|&#?\w+;)")
_ACCENTED = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")
_LIBRARIES_LOCALES = [
    Path(django.__file__).parent / "conf/locale",
    *(Path(django.__file__).parent / f"contrib/{app}/locale" for app in ("auth", "humanize")),
    Path(allauth.__file__).parent / "locale",
]


def translated(text):
    parts = _NOT_WORDS.split(text)
    parts[::2] = [re.sub(r"[A-Za-z]+ ?", _lengthened, part).translate(_ACCENTED) for part in parts[::2]]
    return f"{OPENING}{''.join(parts)}{CLOSING}"


def _lengthened(found):
    word, space = found[0].rstrip(), found[0][len(found[0].rstrip()) :]
    return word + "e" * round(0.4 * len(found[0])) + space


def libraries_messages():
    """Django and allauth bring their own translations. Whatever their Spanish has counts as marked."""
    for folder in _LIBRARIES_LOCALES:
        with (folder / "es/LC_MESSAGES/django.mo").open("rb") as file:
            for each in filter(lambda each: each.id, read_mo(file)):
                context = each.context.decode() if isinstance(each.context, bytes) else each.context
                yield Message(*(each.id if each.pluralizable else [each.id]), context=context)


@pytest.fixture(scope="session")
def made_up_locale(tmp_path_factory):
    catalog = Catalog(locale="en", fuzzy=False)
    # Plurals go first, since a catalog keeps the first of two messages with one singular.
    for singular, plural, context in sorted({*marked_messages(), *libraries_messages()}, key=lambda it: not it.plural):
        if plural:
            catalog.add((singular, plural), (translated(singular), translated(plural)), context=context)
        else:
            catalog.add(singular, translated(singular), context=context)
    folder = tmp_path_factory.mktemp("locale")
    (folder / "en_XA/LC_MESSAGES").mkdir(parents=True)
    with (folder / "en_XA/LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalog)
    return folder


@pytest.fixture
def made_up_language(settings, made_up_locale):
    """Lets a request ask for the language with `HEADERS`, and other code with `translation.override(LANGUAGE)`."""
    settings.LOCALE_PATHS = [made_up_locale]
    settings.LANGUAGES = [*settings.LANGUAGES, (LANGUAGE, "Made-up")]
    settings.FORMAT_MODULE_PATH = [*settings.FORMAT_MODULE_PATH, "tests.languages.formats"]
    yield
    translation.deactivate()
