"""How a player's name may be spelt, and which spellings count as one. Names from before a rule still sign in."""

import unicodedata
from hashlib import sha256

import precis_i18n
import regex
from confusable_homoglyphs.utils import load
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from arena_site.common.text import clipped

LONGEST_NAME = 30

_PROFILE = precis_i18n.get_profile("UsernameCasePreserved")
_SHAPE = gettext_lazy("Use up to 30 letters, digits, dots, hyphens or underscores, and start with a letter or digit.")
_WELL_FORMED = regex.compile(r"[\p{L}\p{Nd}_][\w.\-\P{ASCII}]*")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SIMILAR_SCRIPTS = {
    name: regex.compile(rf"\p{{{name}}}")
    for name in (gettext_noop("Latin"), gettext_noop("Cyrillic"), gettext_noop("Greek"), gettext_noop("Cherokee"))
}
_ASCII_TWINS = {
    ord(char): twin
    # The file is loaded here, since the library's own copy would stay in memory for good.
    for char, twins in load("confusables.json").items()
    if len(char) == 1 and not char.isascii()
    if (twin := next((each["c"] for each in twins if each["c"].isascii()), None))
}
_TWINS_WITHIN_ASCII = str.maketrans("I10", "llO")


def name_key(name: str) -> str:
    """Returns one spelling for all letter cases. SQLite's own comparison ignores case in ASCII alone."""
    return unicodedata.normalize("NFKC", _composed(name).casefold())


def without_invisibles(text: str) -> str:
    return _INVISIBLE.sub("", text)


def in_ascii_letters(text: str) -> str:
    """Replaces each character that mimics an ASCII one, by Unicode's table of confusables."""
    return without_invisibles(_composed(text)).translate(_ASCII_TWINS)


def skeleton(name: str) -> str:
    """Returns one spelling for all names that look alike."""
    return name_key(in_ascii_letters(name).translate(_TWINS_WITHIN_ASCII))


def look_digest(name: str) -> str:
    """Returns a hash that is the same for names that look alike. It is stored, so a change to it needs a migration."""
    return sha256(skeleton(name).replace("i", "l").encode()).hexdigest()


def check_spelling(name: str) -> None:
    """Allows the usernames of RFC 8265, less the punctuation that a URL could not hold."""
    name = _composed(name)  # which also spells Thai's "am" in the way that the RFC allows
    if not 0 < len(name) <= LONGEST_NAME or not _WELL_FORMED.fullmatch(name):
        raise ValidationError(_SHAPE, "invalid")
    try:
        _PROFILE.enforce(name)
    except UnicodeEncodeError as error:
        raise ValidationError(_advice(error), "invalid") from None
    for word in _WORD.findall(name):
        scripts = [script for script, letters in _SIMILAR_SCRIPTS.items() if letters.search(word)]
        if len(scripts) > 1:
            message = _("That mixes alphabets whose letters look alike (%(alphabets)s). Keep each word to one.")
            raise ValidationError(message % {"alphabets": ", ".join(map(_, scripts))}, "invalid")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFKC", clipped(text))


def _advice(error: UnicodeEncodeError) -> str:
    if error.reason.endswith("bidi_rule"):
        return _("A name written right to left must start and end with its own letters, and have no others in it.")
    char = error.object[error.start]
    if _INVISIBLE.match(char):
        message = _("A name cannot have the invisible character %(code)s there. Remove it, or type the name afresh.")
    else:
        message = _('A name cannot have "%(character)s", %(code)s there. Remove it, or type the name afresh.')
    return message % {"character": char, "code": f"U+{ord(char):04X}"}
