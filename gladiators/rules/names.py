"""Which names a gladiator, an attack or a motto may have."""

import re
import unicodedata
from collections.abc import Callable

import regex

from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import ngettext

SHORTEST_NAME = 2
LONGEST_NAME = 40
LONGEST_MOTTO = 80
PLACEHOLDERS = ("attack", "test", "name", "asdf")

_LONGEST_COMPOSED = 500
_PLACEHOLDER = re.compile(rf"(?:{'|'.join(PLACEHOLDERS)})[\d\s]*")
# Joiners and variation selectors stay legal: emoji and several scripts need them.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_NOT_TEXT = re.compile("[\ufffe\uffff]")  # XML, and so SVG, cannot hold these.
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BLANK_CATEGORIES = {"Cf", "Mn", "Zs"}
# Braille's blank, the object mark and the null notehead draw nothing, though Unicode counts them as symbols.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")

Fault = tuple[str, str]
"""A code and a message."""


def tidy(text: str) -> str:
    return _composed(text.strip())


def folded(text: str) -> str:
    """Returns one spelling for all texts that differ only in letter case."""
    return _composed(text.casefold())


def visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def fault_as_seen(name: str, fault_in: Callable[[str], Fault | None]) -> Fault | None:
    """Judges what a reader would see of a name, so that invisible characters get it past no rule."""
    fault = fault_in(visible(name))
    if fault and (unseen := _INVISIBLE.search(name)):
        message = _("Invisible characters such as %(code)s do not count. %(problem)s")
        return "invisible", message % {"code": _code_point(unseen[0]), "problem": fault[1]}
    return fault


def _code_point(char: str) -> str:
    return f"U+{ord(char):04X}"


def _composed(text: str) -> str:
    # Sorting a run of accents takes quadratic time, and text this long is refused anyway.
    return text if len(text) > _LONGEST_COMPOSED else unicodedata.normalize("NFC", text)


def character_fault(text: str) -> Fault | None:
    for char in text:
        if _DIRECTION_MARKS.match(char):
            message = _("Remove the invisible direction mark (%(code)s), or type it afresh.")
            return "direction_mark", message % {"code": _code_point(char)}
        if unicodedata.category(char) in _CONTROL_CATEGORIES or _NOT_TEXT.match(char):
            message = _("Remove the control character (%(code)s), or type it afresh.")
            return "control_character", message % {"code": _code_point(char)}
    return None


def name_fault(name: str) -> Fault | None:
    if len(name) > LONGEST_NAME:
        message = ngettext(
            "This name has %(length)s character. Shorten it to %(longest)s or fewer.",
            "This name has %(length)s characters. Shorten it to %(longest)s or fewer.",
            len(name),
        )
        return "too_long", message % {"length": len(name), "longest": LONGEST_NAME}
    if fault := character_fault(name):
        return fault
    if len(name) < SHORTEST_NAME or all(unicodedata.category(char) in _BLANK_CATEGORIES for char in name):
        message = _("Give it a name of %(shortest)s to %(longest)s characters.")
        return "too_short", message % {"shortest": SHORTEST_NAME, "longest": LONGEST_NAME}
    return None


def motto_fault(motto: str) -> Fault | None:
    if len(motto) > LONGEST_MOTTO:
        return "too_long", _("Shorten it to %(longest)s characters.") % {"longest": LONGEST_MOTTO}
    return character_fault(motto)


def attack_name_fault(name: str, taken: set[str]) -> Fault | None:
    """`taken` holds the folded names of the build's earlier attacks."""
    if fault := name_fault(name):
        return fault
    if not any(char.isalpha() for char in name):
        return "no_letter", _("Put at least one letter in the name.")
    if _PLACEHOLDER.fullmatch(folded(name)):
        return "placeholder", _('"%(name)s" is a placeholder. Give the attack a cleverer name.') % {"name": name}
    if folded(name) in taken:
        return "repeated_name", _('Another attack is already called "%(name)s". Give each its own name.') % {
            "name": name
        }
    return None
