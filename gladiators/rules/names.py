"""Which names a gladiator, an attack or a motto may have."""

import re
import unicodedata
from collections.abc import Callable

import regex

SHORTEST_NAME = 2
LONGEST_NAME = 40
LONGEST_MOTTO = 80
PLACEHOLDERS = ("attack", "test", "name", "asdf")

_LONGEST_COMPOSED = 500
_PLACEHOLDER = re.compile(rf"(?:{'|'.join(PLACEHOLDERS)})[\d\s]*")
# Joiners and variation selectors stay legal: emoji and several scripts need them.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_NOT_TEXT = re.compile("[\ufffe\uffff]")  # XML, and so SVG, cannot hold these
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BLANK_CATEGORIES = {"Cf", "Mn", "Zs"}
# Braille's blank, the object mark and the null notehead draw nothing, though Unicode counts them as symbols.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")

Fault = tuple[str, str]
"""A code and a message."""


def tidy(text: str) -> str:
    return _composed(text.strip())


def folded(text: str) -> str:
    """One spelling for all that differ only in letter case."""
    return _composed(text.casefold())


def visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def fault_as_seen(name: str, fault_in: Callable[[str], Fault | None]) -> Fault | None:
    """Judges what a reader would see of a name, so that invisible characters get it past no rule."""
    fault = fault_in(visible(name))
    if fault and (unseen := _INVISIBLE.search(name)):
        return "invisible", f"Invisible characters such as U+{ord(unseen[0]):04X} do not count. {fault[1]}"
    return fault


def _composed(text: str) -> str:
    # Sorting a run of accents takes quadratic time, and text this long is refused anyway.
    return text if len(text) > _LONGEST_COMPOSED else unicodedata.normalize("NFC", text)


def character_fault(text: str) -> Fault | None:
    for char in text:
        if _DIRECTION_MARKS.match(char):
            return "direction_mark", f"Remove the invisible direction mark (U+{ord(char):04X}), or type it afresh."
        if unicodedata.category(char) in _CONTROL_CATEGORIES or _NOT_TEXT.match(char):
            return "control_character", f"Remove the control character (U+{ord(char):04X}), or type it afresh."
    return None


def name_fault(name: str) -> Fault | None:
    if len(name) > LONGEST_NAME:
        return "too_long", f"This name has {len(name)} characters. Shorten it to {LONGEST_NAME} or fewer."
    if fault := character_fault(name):
        return fault
    if len(name) < SHORTEST_NAME or all(unicodedata.category(char) in _BLANK_CATEGORIES for char in name):
        return "too_short", f"Give it a name of {SHORTEST_NAME} to {LONGEST_NAME} characters."
    return None


def motto_fault(motto: str) -> Fault | None:
    if len(motto) > LONGEST_MOTTO:
        return "too_long", f"Shorten it to {LONGEST_MOTTO} characters."
    return character_fault(motto)


def attack_name_fault(name: str, taken: set[str]) -> Fault | None:
    """`taken` holds the folded names of the build's earlier attacks."""
    if fault := name_fault(name):
        return fault
    if not any(char.isalpha() for char in name):
        return "no_letter", "Put at least one letter in the name."
    if _PLACEHOLDER.fullmatch(folded(name)):
        return "placeholder", f'"{name}" is a placeholder. Give the attack a cleverer name.'
    if folded(name) in taken:
        return "repeated_name", f'Another attack is already called "{name}". Give each its own name.'
    return None
