"""What a build costs. The builder's `steppers.js` adds up the same, so that a + stops without asking the server."""

from collections.abc import Container
from dataclasses import dataclass, replace

from gladiators.rules.build import ATTACK_TRAITS, BODY_TRAITS, HEALTH, Attack, Build, Trait

BUDGET = 720
EXTRA_ATTACK_DIVISOR = 5
SMALLEST_ATTACK = sum(trait.price * trait.lowest for trait in ATTACK_TRAITS)
MOST_ATTACKS = 1 + (BUDGET - HEALTH.lowest - SMALLEST_ATTACK) * EXTRA_ATTACK_DIVISOR // SMALLEST_ATTACK


@dataclass(frozen=True, slots=True)
class Cost:
    sizes: tuple[int, ...]
    body: tuple[tuple[Trait, int], ...]
    budget: int

    @property
    def largest(self) -> int:
        return max(self.sizes, default=0)

    @property
    def extra_attacks(self) -> int:
        return max(len(self.sizes) - 1, 0)

    @property
    def extra_cost(self) -> int:
        """A fifth of the largest for each other attack, added up and then rounded up once."""
        return -(-self.extra_attacks * self.largest // EXTRA_ATTACK_DIVISOR)

    @property
    def attack_cost(self) -> int:
        return self.largest + self.extra_cost

    @property
    def total(self) -> int:
        return self.attack_cost + sum(points for _, points in self.body)

    @property
    def unspent(self) -> int:
        return max(self.budget - self.total, 0)

    @property
    def overspent(self) -> int:
        return max(self.total - self.budget, 0)

    @property
    def cost_of_another_attack(self) -> int:
        return replace(self, sizes=(*self.sizes, self.largest)).attack_cost - self.attack_cost

    def saving_without(self, attack: int) -> int:
        return self.attack_cost - replace(self, sizes=self.sizes[:attack] + self.sizes[attack + 1 :]).attack_cost

    def cost_of_growing(self, attacks: Container[int], by: int) -> int:
        """Growing is free while the attacks stay within the largest. Shrinking has a negative cost."""
        sizes = tuple(size + by * (index in attacks) for index, size in enumerate(self.sizes))
        return replace(self, sizes=sizes).attack_cost - self.attack_cost


def attack_size(attack: Attack) -> int:
    return sum(trait.price * attack.level(trait.key) for trait in ATTACK_TRAITS)


def cost_of(build: Build, budget: int) -> Cost:
    body = tuple((trait, trait.price * build.level(trait.key)) for trait in BODY_TRAITS)
    return Cost(tuple(map(attack_size, build.attacks)), body, budget)


def points(build: Build) -> int:
    return cost_of(build, budget=BUDGET).total


def largest_size_for(attack_count: int, spend: int) -> int:
    """The biggest that each of so many attacks can be without costing more than `spend` together."""
    return spend * EXTRA_ATTACK_DIVISOR // (attack_count + EXTRA_ATTACK_DIVISOR - 1)


def health_with_the_rest(build: Build, budget: int) -> int:
    """The Health that brings the build to the budget exactly, or as near as Health can."""
    return max(build.health + (budget - points(build)) // HEALTH.price, HEALTH.lowest)
