"""Undoes what chat apps and editors do to JSON, and says in plain words what is still wrong with it.

Text that is JSON already is never changed, and no line moves, so a message's line is the player's.
"""

import json
import unicodedata
from contextlib import suppress

import regex

from gladiators.rules.problems import quoted
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

LARGEST_FILE = 64 * 1024

_ODD = r"[\p{Default_Ignorable_Code_Point}[\p{White_Space}--[ \t\r\n]]]"
_CURLY = "“”„«»"
# An unclosed string runs to the end of its line. If it failed to match, it would be read again from every quote in it.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_CURLY_STRING = rf'[{_CURLY}]((?:[^{_CURLY}"\\\n]|\\[^{_CURLY}\n])*+)[{_CURLY}"]'
_PIECES = regex.compile(rf"({_STRING})|{_CURLY_STRING}|({_ODD})", regex.V1)
_NO_BREAK_SPACES = regex.compile(r"[\u00a0\u2007\u202f]")
_REPLY_MARKS = regex.compile(rf"^(?:[ \t]|{_ODD})*+>(?:[> \t]|{_ODD})*+", regex.V1 | regex.MULTILINE)
_WRAPPING = regex.compile(rf"""(?:(?:```|~~~)[`~]*+ ?\w*+|\\n|[\s`~|*_.()'"‘’{_CURLY}]|{_ODD})*+""", regex.V1)
_OPEN_FENCE = regex.compile(r"\A(\s*+)(?:```|~~~)[`~]*+ ?\w*")
_INSIDE_A_LINK = regex.compile(rf"[\r\n]|{_ODD}", regex.V1)
_SHARE_LINK = regex.compile(r"[?&]share=([\w-]+)")

# The key is how the parser's own message begins.
_CAUSES = {
    "Expecting property name": gettext_noop("It has %(character)s, but a key in double quotes should come here."),
    "Expecting ':'": gettext_noop("It has %(character)s, but a colon should come here."),
    "Expecting ','": gettext_noop("It has %(character)s, but a comma or a closing bracket should come first."),
    "Expecting value": gettext_noop("It has %(character)s, but a number, or text in double quotes, should come here."),
    "Extra data": gettext_noop(
        "It has %(character)s, but the build has already ended. Give one build, and nothing after it."
    ),
    "Invalid control": gettext_noop(
        "It has %(character)s, but text in quotes cannot hold it. Look for a missing quote."
    ),
    "Invalid \\": gettext_noop("It has %(character)s, but a backslash in quotes must be doubled."),
    "Unterminated string": gettext_noop(
        "It has %(character)s, but nothing closes it. Check that all of the build was copied."
    ),
}
# Translators: Each of these fills %(character)s in "It has %(character)s, but…".
_CHARACTER_NAMES = {
    "\n": gettext_noop("a line break"),
    "\r": gettext_noop("a line break"),
    "\t": gettext_noop("a tab"),
    '"': gettext_noop("a quote"),
    "'": gettext_noop("a single quote"),
}


def share_token_in(text: str) -> str | None:
    link = None if "{" in text else _SHARE_LINK.search(_INSIDE_A_LINK.sub("", text))
    return link[1] if link else None


def as_json(text: str) -> str:
    text = regex.sub("\r\n?", "\n", text)
    text = _unwrapped(_REPLY_MARKS.sub(lambda marks: " " * len(marks[0]), text))
    # Whatever changed the spaces between values changed those inside names too.
    was_respaced = any(_NO_BREAK_SPACES.match(piece[3] or "") for piece in _PIECES.finditer(text))
    text = _PIECES.sub(_repaired, text)
    return with_plain_spaces(text) if was_respaced else text


def with_plain_spaces(text: str) -> str:
    return _NO_BREAK_SPACES.sub(" ", text)


def not_json(error: json.JSONDecodeError) -> str:
    message = _("This is not valid JSON at line %(line)s, column %(column)s: %(cause)s")
    return message % {"line": error.lineno, "column": error.colno, "cause": _cause(error)}


def _repaired(piece: "regex.Match[str]") -> str:
    string, curly_string, odd = piece.groups()
    if odd:
        return "\n" if odd in "\x85\u2028\u2029" else " "
    return string or f'"{curly_string}"'


def _unwrapped(text: str) -> str:
    start, end = text.find("{"), text.rfind("}") + 1
    before, body, after = text[:start], text[start:end], text[end:]
    if not (0 <= start < end and _WRAPPING.fullmatch(before) and _WRAPPING.fullmatch(after)):
        return _OPEN_FENCE.sub(r"\1", text)
    if regex.match(r'\{\s*""[^":]', body):  # It was copied from a spreadsheet's cell.
        body = body.replace('""', '"')
    elif regex.match(r'\{(?:\s|\\[nrt])*+\\"', body):  # It was written out as a JSON string.
        with suppress(ValueError):
            body = json.loads(f'"{body}"', strict=False)
    return regex.sub(r"[^\n]", " ", before) + body


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after.strip():
        return _("It ends before the build does. Check that all of it was copied.")
    if (before.endswith(",") and after.startswith(("}", "]"))) or "trailing comma" in error.msg:
        return _("Remove the trailing comma before the closing bracket.")
    if after.startswith(("//", "/*", "#")):
        return _("Remove the comment, which JSON does not allow.")
    line = error.doc.split("\n")[error.lineno - 1]
    if curl := next((char for char in line if char in _CURLY), None):
        return _('It has the curly quote %(quote)s where a straight one, ", may belong.') % {"quote": curl}
    found = {"character": _character_name(after[0])}
    if not before:
        return _("It has %(character)s, but a build starts with {.") % found
    for start, cause in _CAUSES.items():
        if error.msg.startswith(start):
            return _(cause) % found
    return _("It has %(character)s, but it does not belong.") % found


def _character_name(char: str) -> str:
    if char in _CHARACTER_NAMES:
        return _(_CHARACTER_NAMES[char])
    if char.isascii() and char.isprintable():
        return quoted(char)
    name = unicodedata.name(char, "").lower() or _("a control character")
    return f"U+{ord(char):04X} ({name})"
