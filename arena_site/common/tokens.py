"""Random tokens for links that must not be guessed."""

import secrets
import string

TOKEN_LETTERS = 12  # 56 bits, and never mistaken for an id


def new_token(letters: int = TOKEN_LETTERS) -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(letters))
