from collections import Counter
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from gladiators.rules import links
from gladiators.rules.build_file import write_build
from gladiators.rules.build_trends import style_of, trends_among
from gladiators.rules.figure import figure_svg
from gladiators.rules.invented_names import sequel_name
from gladiators.rules.looks import PARTS, Look
from gladiators.rules.portrait import portrait_svg
from gladiators.rules.random_builds import STYLES, generate_build
from gladiators.rules.starters import STARTERS

BUILD = STARTERS[0].build
LOOK = Look(10, 20, 30, 1, 1, 1, 1, 1, 1, 1, 1)
DRESSED = replace(BUILD, chosen_look=LOOK)


def test_with_no_chosen_look_a_face_is_the_one_that_version_1_drew():
    drawn = "".join(portrait_svg(starter.build) for starter in STARTERS)
    assert sha256(drawn.encode()).hexdigest()[:16] == "85c7148c87270ba2"


@pytest.mark.parametrize("part", PARTS)
def test_every_part_shows(part):
    assert portrait_svg(replace(BUILD, chosen_look=replace(LOOK, **{part: 2}))) != portrait_svg(DRESSED)


@pytest.mark.parametrize("change", [{"health": 20}, {"toughness": 30}, {"attacks": BUILD.attacks[:1]}])
def test_a_figure_follows_its_levels_but_not_its_name(change):
    assert figure_svg(replace(DRESSED, **change)) != figure_svg(DRESSED) == figure_svg(replace(DRESSED, name="Other"))


def test_a_look_goes_into_a_link_but_not_a_file():
    assert links.shared_build(links.share_token(DRESSED)).chosen_look == LOOK
    assert links.shared_build(links.share_token(BUILD)).chosen_look is None
    assert write_build(DRESSED) == write_build(BUILD)


@pytest.mark.parametrize("text", ["", "1-2-3", "360-0-0-0-0-0-0-0-0-0-0", "0-0-0-8-0-0-0-0-0-0-0", "1-" * 10 + "<"])
def test_what_is_not_a_look_is_not_read_as_one(text):
    assert Look.from_text(text) is None
    with pytest.raises(links.BadLink):
        links.build_from_row([*links.build_to_row(BUILD), text])


def test_any_shuffled_look_can_be_stored():
    looks = [Look.shuffled(Random(seed)) for seed in range(500)]
    assert all(Look.from_text(look.to_text()).picks == look.picks for look in looks)


@pytest.mark.parametrize(
    ("name", "taken", "sequel"),
    [("Anvil", [], "Anvil 2"), ("Anvil 2", ["anvil 2", "Anvil 3"], "Anvil 4"), ("W" * 40, [], "W" * 38 + " 2")],
)
def test_a_sequels_name(name, taken, sequel):
    assert sequel_name(name, taken) == sequel


@pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.key)
def test_builds_made_in_a_style_are_most_often_seen_as_it(starter):
    style, rng = next(each for each in STYLES if each.name == starter.label.lower()), Random(1)
    assert Counter(style_of(generate_build(rng, style)) for _ in range(60)).most_common(1)[0][0] == starter


def test_each_build_counts_the_same_in_the_trends():
    trends = trends_among([BUILD, replace(BUILD, attacks=BUILD.attacks[:1], toughness=3)])
    assert [(each.kind, each.share, each.median_level) for each in trends.types] == [
        ("matter", 0.75, 3),
        ("energy", 0.25, 9),
        ("psi", 0, 9),
    ]
