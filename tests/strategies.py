"""Generates any legal build, from the sensible to the absurd."""

from hypothesis import strategies as st

from gladiators.rules import names
from gladiators.rules.build import BODY_TRAITS, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, SMALLEST_ATTACK, largest_size_for, points

seeds = st.integers(0, 2**53 - 1)
luck = st.tuples(st.integers(0, 15), st.integers(0, 15))
any_names = (
    st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=3, max_size=30)
    .map(names.tidy)
    .filter(lambda name: not names.name_fault(name) and len(name) <= 34)
)


@st.composite
def builds(draw, most_attacks=MOST_ATTACKS):
    count = draw(st.integers(1, min(4, most_attacks)) | st.integers(1, most_attacks))
    size = draw(st.integers(SMALLEST_ATTACK, largest_size_for(count, BUDGET - 1)))
    stem = draw(any_names)
    attacks = []
    for number in range(count):
        speed = draw(st.integers(1, (size - 8) // 24))
        accuracy = draw(st.integers(1, (size - 24 * speed) // 4 - 1))
        power = draw(st.integers(1, (size - 24 * speed) // 4 - accuracy))
        kind = draw(st.sampled_from(AttackClass)), draw(st.sampled_from(AttackType))
        attacks.append(Attack(f"{stem} x{number}", *kind, speed, accuracy, power))
    left = BUDGET - points(Build("", tuple(attacks)))
    levels = {}
    for trait in draw(st.permutations(BODY_TRAITS)):
        bought = draw(st.integers(0, left // trait.price))
        levels[trait.key] = trait.lowest + bought
        left -= bought * trait.price
    return Build(draw(any_names), tuple(attacks), **levels)
