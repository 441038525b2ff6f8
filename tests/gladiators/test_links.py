import base64
import re
import sys
import zlib

import pytest
from hypothesis import given

from gladiators.rules import links
from gladiators.rules.links import BadLink, build_to_row, pack, share_token, shared_build
from tests import examples, strategies

DUELIST = examples.build("duelist")
TOKEN = share_token(DUELIST)
ROW = build_to_row(DUELIST)


def token_of(text):
    return "1" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


@given(strategies.builds())
def test_any_legal_build_round_trips_in_characters_that_need_no_escaping(build):
    token = share_token(build)
    assert re.fullmatch(r"[A-Za-z0-9_-]+", token)
    assert shared_build(token) == build


def test_a_link_that_is_cut_off_anywhere_is_refused():
    for length in range(len(TOKEN)):
        with pytest.raises(BadLink):
            shared_build(TOKEN[:length])


def test_a_mistyped_link_never_opens_another_build():
    opened = set()
    for place in range(len(TOKEN)):
        try:
            opened.add(shared_build(f"{TOKEN[:place]}A{TOKEN[place + 1 :]}"))
        except BadLink:
            opened.add(None)
    assert opened - {DUELIST} == {None}


@pytest.mark.parametrize(
    "token",
    [
        "1é",
        "1\x00",
        "2" + TOKEN[1:],
        "1" + "A" * links.LONGEST_TOKEN,
        token_of("{}"),
        token_of("[" + " " * 1_000_000 + "]"),
        token_of("[" + "9" * 5000 + "]"),
        pack(ROW[:-1]),
        pack([ROW[0], "attacks", *ROW[2:]]),
        pack([ROW[0], [["Jab"]], *ROW[2:]]),
    ],
    ids=lambda token: ascii(token[:12]),
)
def test_junk_is_refused(token):
    with pytest.raises(BadLink):
        shared_build(token)


def test_nesting_of_any_depth_is_refused():
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit()):
        nest = "[" * depth + "]" * depth
        with pytest.raises(BadLink):
            shared_build(token_of(f'["Deep",[["Jab",{nest},"psi",1,1,1]],0,0,0,0,0,1,0]'))


def test_a_link_goes_through_the_validator():
    with pytest.raises(BadLink, match="over the budget"):
        shared_build(pack([*ROW[:-1], 200]))
