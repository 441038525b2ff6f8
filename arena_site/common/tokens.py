"""Random tokens for links that must not be guessed."""

import secrets
import string

from django.urls.converters import StringConverter

TOKEN_LETTERS = 12  # 56 bits, and never mistaken for an id


class TokenConverter(StringConverter):
    regex = f"[a-z]{{{TOKEN_LETTERS}}}"


def new_token(letters: int = TOKEN_LETTERS) -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(letters))
