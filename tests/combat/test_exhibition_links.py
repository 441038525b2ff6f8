from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.engine import fight
from combat.rules.exhibition import Exhibition
from gladiators.rules import links
from tests import examples, strategies

PLAIN = Exhibition((examples.build("duelist"), examples.build("cannon")), 5, (1, 2), (0, 7), bout=False)


@given(strategies.builds(), strategies.builds(), strategies.seeds, strategies.luck, st.booleans())
def test_any_exhibition_round_trips(first, second, seed, luck, bout):
    exhibition = Exhibition((first, second), seed, luck, (0, 12), bout=bout)
    assert Exhibition.from_token(exhibition.token()) == exhibition


def test_names_too_long_for_a_link_are_dropped_and_the_battle_is_the_same():
    rng, swarm = Random(1), examples.build("swarm")

    def name():
        return "".join(chr(rng.randrange(0x4E00, 0x9FA0)) for _ in range(40))

    builds = tuple(replace(swarm, attacks=tuple(replace(each, name=name()) for each in swarm.attacks)) for _ in "ab")
    with pytest.raises(links.TooLongForLink):
        links.share_token(builds[0])
    opened = Exhibition.from_token(Exhibition(builds, 3, bout=False).token())
    assert fight(*opened.builds, opened.seed, bout=False) == fight(*builds, 3, bout=False)


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (0, 99, "version 99 of the rules"),
        (1, 2**53, "seed must be"),
        (1, -1, "damaged"),
        (1, 1.5, "damaged"),
        (2, 16, "Luck dice must be"),
        (3, True, "damaged"),
        (4, "7", "damaged"),
        (5, 2**63, "damaged"),
        (6, None, "damaged"),
        (7, ["Nobody", [], 0, 0, 0, 0, 0, 1, 0], "at least one attack"),
    ],
)
def test_an_altered_link_is_refused(place, value, words):
    payload = links.unpack(PLAIN.token())
    payload[place] = value
    with pytest.raises(links.BadLink, match=words):
        Exhibition.from_token(links.pack(payload))


def test_a_builds_link_is_no_exhibition():
    with pytest.raises(links.BadLink):
        Exhibition.from_token(links.share_token(PLAIN.builds[0]))


@pytest.mark.parametrize(("version", "tail"), [(1, ["bout"]), (2, [True]), (2, ["bout", "bout"])])
def test_a_link_cannot_be_made_a_bout_by_halves(version, tail):
    with pytest.raises(links.BadLink):
        Exhibition.from_token(links.pack([version, *links.unpack(PLAIN.token())[1:], *tail]))
