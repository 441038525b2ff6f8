import pytest
from hypothesis import given
from hypothesis import strategies as st

from gladiators.rules.build import ATTACK_KEYS, BUILD_KEYS
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import review, validate
from tests import examples, strategies

junk = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


def problems(attack=None, **changes):
    data = examples.build_data() | changes
    if attack:
        data["attacks"][1] |= attack
    return [(each.field, each.code, each.attack) for each in review(data, twist=OPEN).problems]


@given(strategies.builds())
def test_any_legal_build_is_accepted_as_it_is(build):
    assert validate(build.to_data(), twist=OPEN) == build


@pytest.mark.parametrize(
    ("level", "code"),
    [
        (-1, "too_low"),
        ("", "blank"),
        ("  ", "blank"),
        (None, "blank"),
        (1.5, "fractional"),
        ("1.0000000000000000000001", "fractional"),
        (10**30, "too_high"),
        ("1e999999", "too_high"),
        ("1e" + "9" * 30, "not_a_number"),
        ("ten", "not_a_number"),
        ("1_0", "not_a_number"),
        ("1,5", "not_a_number"),
        (True, "not_a_number"),
        ([3], "not_a_number"),
        (float("nan"), "not_a_number"),
        (float("inf"), "not_a_number"),
        pytest.param("9" * 500_000 + "x", "not_a_number", id="endless"),
    ],
)
def test_a_bad_level_is_named_at_its_field(level, code):
    assert problems(defense=level) == [("defense", code, None)]
    assert problems(attack={"power": level}) == [("power", code, 1)]


@pytest.mark.parametrize("level", [14, "14", " 14 ", "+14", 14.0, "14.", "1.4e1", "１４"])
def test_a_whole_level_may_be_written_several_ways(level):
    assert validate(examples.build_data() | {"defense": level}, twist=OPEN).defense == 14


def test_health_and_an_attacks_traits_start_at_one_and_the_rest_at_nought():
    assert problems(health=0, defense=0, regeneration=0) == [("health", "too_low", None)]
    for key in "speed", "accuracy", "power":
        assert problems(attack={key: 0}) == [(key, "too_low", 1)]


def test_one_point_over_the_budget_is_refused_with_the_sum():
    with pytest.raises(InvalidBuild, match="costs 721 points, 1 over the budget of 720"):
        validate(examples.build_data() | {"health": 127}, twist=OPEN)


@pytest.mark.parametrize(
    ("attacks", "code"),
    [([], "no_attack"), (None, "no_attack"), ("Jab", "not_a_list"), ([1], "not_a_list"), ([{}] * 109, "too_many")],
)
def test_bad_lists_of_attacks(attacks, code):
    assert problems(attacks=attacks) == [("attacks", code, None)]


def test_an_unknown_class_or_type_lists_the_choices():
    data = examples.build_data()
    data["attacks"][0] |= {"class": "psi", "type": ""}
    assert [str(each) for each in review(data, twist=OPEN).problems] == [
        'Attack 1: "psi" is not a class. Choose physical or mental.',
        "Attack 1: The type is missing. Choose matter, energy or psi.",
    ]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "too_short"),
        (" a ", "too_short"),
        ("\u200b\u200b\u200b", "too_short"),
        ("x" * 41, "too_long"),
        pytest.param("a" + "\u0301\u0316" * 200_000, "too_long", id="endless accents"),
        ("a\x00bc", "control_character"),
        ("two\nlines", "control_character"),
        ("half \ud83d", "control_character"),
        ("abc\u202edef", "direction_mark"),
        ("abc\u200f", "direction_mark"),
        (1234, "not_text"),
    ],
    ids=ascii,
)
def test_names_that_nothing_may_have(name, code):
    assert problems(name=name) == [("name", code, None)]
    assert problems(attack={"name": name}) == [("name", code, 1)]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("1234", "no_letter"),
        ("💥💥💥", "no_letter"),
        ("Attack", "placeholder"),
        ("TEST 12", "placeholder"),
        ("name1 2", "placeholder"),
        ("asdf7", "placeholder"),
        (" gilded RIPOSTE", "repeated_name"),
    ],
)
def test_names_that_a_gladiator_may_have_but_not_an_attack(name, code):
    assert problems(name=name) == []
    assert problems(attack={"name": name}) == [("name", code, 1)]


@pytest.mark.parametrize(
    "name",
    ["Jab", "x" * 40, "Attack of the Bees", "Testy", "1 test", "龍の拳", "ضربة", "Go 👩‍🚀", "<b>'&\"", "=SUM(A1)"],
)
def test_good_names_are_kept_as_typed(name):
    data = examples.build_data() | {"name": name}
    data["attacks"][0]["name"] = name
    build = validate(data, twist=OPEN)
    assert build.name == build.attacks[0].name == name


@pytest.mark.parametrize("pair", [("Straße", "STRASSE"), ("Café", "CAFE\u0301"), ("Удар", "удар")])
def test_attack_names_are_compared_without_case_in_any_script(pair):
    data = examples.build_data()
    data["attacks"][0]["name"], data["attacks"][1]["name"] = pair
    assert [each.code for each in review(data, twist=OPEN).problems] == ["repeated_name"]


def test_every_problem_is_told_at_once_and_only_names_leave_a_build_able_to_fight():
    assert [field for field, *_ in problems({"speed": 0}, name="", health="x")] == ["name", "speed", "health"]
    assert review(examples.build_data() | {"name": ""}, twist=OPEN).can_fight
    assert not review(examples.build_data() | {"health": ""}, twist=OPEN).can_fight


@given(st.dictionaries(st.sampled_from(BUILD_KEYS), junk), st.dictionaries(st.sampled_from(ATTACK_KEYS), junk))
def test_junk_gives_printable_problems_or_a_legal_build(body, attack):
    data = examples.build_data()
    data["attacks"][0] |= attack
    checked = review(data | body, twist=OPEN)
    assert all(str(problem).isprintable() for problem in checked.problems)
    assert checked.problems or validate(checked.build.to_data(), twist=OPEN) == checked.build
