"""Words that the operator does not allow in names."""

import re

from django.utils.translation import gettext_lazy

from arena_site.accounts.models import BlockedWord
from arena_site.accounts.spelling import in_ascii_letters, name_key, without_invisibles

REFUSAL = gettext_lazy("That has a word in it that this arena does not allow. Choose another.")

_LETTER = r"[^\W\d_]"
_ANY_GAP = r"[\W_]*"


class WordFilter:
    def __init__(self) -> None:
        self._patterns = [
            _pattern(spelling, anywhere)
            for word, anywhere in BlockedWord.objects.values_list("word", "anywhere")
            for spelling in _spellings(word)
            if spelling.strip()
        ]

    def blocks(self, text: str) -> bool:
        return any(pattern.search(spelling) for spelling in _spellings(text) for pattern in self._patterns)


def _spellings(text: str) -> set[str]:
    """Spells the text without the capitals, look-alikes and invisible characters that could hide a word."""
    return {name_key(without_invisibles(text)), name_key(in_ascii_letters(text))}


def _pattern(phrase: str, anywhere: bool) -> re.Pattern[str]:
    words = _ANY_GAP.join(map(re.escape, phrase.split()))
    return re.compile(words if anywhere else rf"(?<!{_LETTER}){words}(?!{_LETTER})")
