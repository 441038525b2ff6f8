"""Packs builds into the text of a link, and back."""

import base64
import json
import re
import zlib
from dataclasses import replace

from gladiators.rules.build import ATTACK_KEYS, BUILD_KEYS, Build
from gladiators.rules.looks import Look
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.translation import gettext as _
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate

LONGEST_TOKEN = 6000  # This leaves room in the 8 KB that web servers commonly allow a request line.

_FORMAT = "1"


class BadLink(ValueError):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("This link is damaged. Check that all of it was copied."))


class TooLongForLink(ValueError):
    pass


def pack(payload: list[object]) -> str:
    text = json.dumps(payload, separators=(",", ":"), ensure_ascii=False)
    token = _FORMAT + base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(token) > LONGEST_TOKEN:
        raise TooLongForLink
    return token


def unpack(token: str) -> list[object]:
    if len(token) > LONGEST_TOKEN:
        message = _("This link is over %(longest)s characters, longer than any the arena makes.")
        raise BadLink(message % {"longest": LONGEST_TOKEN})
    if not token.startswith(_FORMAT):
        raise BadLink
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.urlsafe_b64decode(token[1:] + "=="), LARGEST_FILE)
        payload = json.loads(text) if inflater.eof else None
    except (ValueError, zlib.error, RecursionError):
        raise BadLink from None
    if not isinstance(payload, list):
        raise BadLink
    return payload


def build_to_row(build: Build) -> list[object]:
    data = build.to_data()
    data["attacks"] = [[attack[key] for key in ATTACK_KEYS] for attack in data["attacks"]]
    row = [data[key] for key in BUILD_KEYS]
    if build.chosen_look:
        row.append(build.chosen_look.to_text())
    return row


def build_from_row(row: object) -> Build:
    look = None
    if isinstance(row, list) and len(row) > len(BUILD_KEYS) and isinstance(row[-1], str):
        look = Look.from_text(row[-1])
        row = row[:-1] if look else row
    data = _labelled(row, BUILD_KEYS)
    attacks = data["attacks"]
    if not isinstance(attacks, list):
        raise BadLink
    try:
        build = validate(data | {"attacks": [_labelled(attack, ATTACK_KEYS) for attack in attacks]}, twist=OPEN)
    except InvalidBuild as error:
        raise BadLink(_("The build in this link is not legal. %(problems)s") % {"problems": error}) from None
    except RecursionError:  # A value is nested almost as deeply as the JSON reader allows.
        raise BadLink from None
    return replace(build, chosen_look=look)


def share_token(build: Build) -> str:
    return pack(build_to_row(build))


def shared_build(token: str) -> Build:
    """Opens a share link's token, ignoring any text after it that a chat app took for part of the link."""
    token = re.split(r"[^\w-]", token, maxsplit=1, flags=re.ASCII)[0]
    if len(token.removeprefix(_FORMAT)) % 4 == 1:  # No base64 has such a length, so the last character is a stray.
        token = token[:-1]
    return build_from_row(unpack(token))


def _labelled(row: object, keys: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(row, list) or len(row) != len(keys):
        raise BadLink
    return dict(zip(keys, row, strict=True))
