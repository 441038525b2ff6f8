"""What version 1 wrote must open in every later version. Add files beside stored_v1.json; never write it again."""

import base64

from combat.rules.engine import fight
from combat.rules.exhibition import Exhibition
from combat.rules.log_format import decode_log
from gladiators.rules.links import shared_build
from tests import examples

STORED = examples.rows("stored_v1")
BUILDS = examples.build("cannon"), examples.build("duelist")


def test_a_battle_log():
    assert decode_log(base64.b64decode(STORED["log"]), bout=False) == fight(*BUILDS, 0, (3, 1), bout=False).events


def test_a_share_link():
    assert shared_build(STORED["share"]) == BUILDS[0]


def test_an_exhibition_link():
    assert Exhibition.from_token(STORED["exhibition"]) == Exhibition(BUILDS, 0, (3, 1), (7, 0), bout=False)
