"""Words that the operator does not allow in names."""

import re

from arena_site.accounts.models import BlockedWord, name_key

REFUSAL = "That has a word in it that this arena does not allow. Choose another."


class WordFilter:
    def __init__(self) -> None:
        letter = r"[^\W\d_]"
        self._patterns = [
            re.compile(re.escape(key) if anywhere else rf"(?<!{letter}){re.escape(key)}(?!{letter})")
            for word, anywhere in BlockedWord.objects.values_list("word", "anywhere")
            if (key := _plain(word))
        ]

    def blocks(self, text: str) -> bool:
        plain = _plain(text)
        return any(pattern.search(plain) for pattern in self._patterns)


def _plain(text: str) -> str:
    """Without the capitals, wide letters and invisible characters that could hide a word."""
    return "".join(char for char in name_key(text) if char.isprintable())
