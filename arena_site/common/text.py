"""Cleans and folds the text that players type."""

import unicodedata

import regex

LONGEST_TEXT = 500
"""No name, motto or search comes near this length, however its accents are spelt."""

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}[\p{Diacritic}&&\p{Mn}]]", regex.V1)
_APOSTROPHES = regex.compile("[‘’‚‛ʼʻ´`′]")
_QUOTES = regex.compile(r"[^\P{Quotation_Mark}']")
_DASHES = regex.compile(r"\p{Dash}")
# Unicode does not take these apart, but whoever lacks the key types them so.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "ð": "d", "þ": "th"}
)
# Persian and Arabic keyboards give different characters for one kaf and one yeh. A tatweel only stretches a word.
_ONE_KEYBOARD = str.maketrans("\u06a9\u06cc\u0649", "\u0643\u064a\u064a", "\u0640")
_DIGIT = regex.compile(r"\p{Nd}")


def clipped(text: str) -> str:
    """Cuts text before it is normalized, which takes quadratic time over a run of accents.

    What it cuts is still too long.
    """
    return text[:LONGEST_TEXT]


def as_typed(pasted: str) -> str:
    """Strips what a chat adds to a name: the @ of a mention, and the backticks and unseen spaces of our webhooks."""
    return clipped(pasted).replace("\u200b", "").strip().strip("`").removeprefix("@").strip()


def one_line(message: object) -> str:
    """Joins a message's lines, since databases spread an error over several and a log has room for one."""
    return " ".join(str(message).split())


def searchable(text: str) -> str:
    """The one folding for every search and sort: no capitals, accents, curls, or odd and doubled spaces.

    Its results are stored, so a change to it needs a migration.
    """
    text = clipped(text)
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", text)).casefold())
        text = _DASHES.sub("-", _QUOTES.sub('"', _UNSEEN.sub("", text))).translate(_PLAIN_LETTERS)
        text = _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], digit[0])), text.translate(_ONE_KEYBOARD))
        text = unicodedata.normalize("NFC", text)
    return one_line(text.lower())
