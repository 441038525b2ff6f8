import unicodedata

import regex

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}[\p{Diacritic}&&\p{Mn}]]", regex.V1)
_APOSTROPHES = regex.compile("[‘’‚‛ʼʻ´`′]")
_QUOTES = regex.compile(r"[^\P{Quotation_Mark}']")
_DASHES = regex.compile(r"\p{Dash}")
# Unicode does not take these apart, but whoever lacks the key types them so.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "ð": "d", "þ": "th"}
)


def one_line(message: object) -> str:
    """Databases and their programs spread an error over several lines, and a log or a refusal has room for one."""
    return " ".join(str(message).split())


def searchable(text: str) -> str:
    """The one folding for every search and sort: no capitals, accents, curls, or odd and doubled spaces.

    Its results are stored, so a change to it needs a migration.
    """
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", text)).casefold())
        text = _DASHES.sub("-", _QUOTES.sub('"', _UNSEEN.sub("", text))).translate(_PLAIN_LETTERS)
        text = unicodedata.normalize("NFC", text)
    return one_line(text.lower())
