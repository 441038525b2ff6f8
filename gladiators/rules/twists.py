"""Twists: a contest's limits on a build. They change nothing about how it fights."""

from collections.abc import Iterator
from dataclasses import dataclass

from gladiators.rules.build import HEALTH, POWER, SPEED, TRAITS, Build, Trait
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, health_with_the_rest, points
from gladiators.rules.problems import Problem

BREAKS_TWIST = "twist"


@dataclass(frozen=True, slots=True)
class Limit:
    trait: Trait
    lowest: int = 0
    highest: int = BUDGET

    def nearest(self, level: int) -> int:
        return min(max(level, self.lowest), self.highest)

    @property
    def advice(self) -> str:
        if self.lowest:
            return f"needs {self.trait.label} {self.lowest} or more"
        return f"allows no {self.trait.label}" + (f" above {self.highest}" if self.highest else "")


@dataclass(frozen=True, slots=True)
class Twist:
    key: str
    name: str
    rule: str
    """Ends the sentence "The build has …"."""
    limits: tuple[Limit, ...] = ()
    budget: int = BUDGET
    most_attacks: int = MOST_ATTACKS

    def allows(self, build: Build) -> bool:
        return points(build) <= self.budget and not any(self.problems(build))

    def limit_on(self, trait: Trait) -> Limit:
        """Its own, within what any build may have."""
        own = next((limit for limit in self.limits if limit.trait is trait), Limit(trait))
        return Limit(trait, max(own.lowest, trait.lowest), min(own.highest, BUDGET // trait.price))

    def health_for(self, build: Build) -> int:
        """All the points that are left, as far as it allows."""
        return self.limit_on(HEALTH).nearest(health_with_the_rest(build, self.budget))

    def problems(self, build: Build) -> Iterator[Problem]:
        """Apart from the budget, which the validator explains."""
        if len(build.attacks) > self.most_attacks:
            message = f"{self.name} allows {self.rule}, and this build has {len(build.attacks)}."
            yield Problem("attacks", BREAKS_TWIST, message)
        for limit in self.limits:
            key = limit.trait.key
            holders = dict(enumerate(build.attacks)) if limit.trait.is_of_an_attack else {None: build}
            for attack, holder in holders.items():
                if limit.nearest(level := holder.level(key)) != level:
                    yield Problem(key, BREAKS_TWIST, f"{self.name} {limit.advice}, and this is {level}.", attack)


OPEN = Twist("open", "No Holds Barred", "no further limit")
_NO_ARMOR = tuple(Limit(TRAITS[key], highest=0) for key in ("toughness", "resistance", "willpower"))

# The daily cup goes through them in this order.
TWISTS = {
    twist.key: twist
    for twist in (
        OPEN,
        Twist("featherweight", "Featherweight", "at most 360 points", budget=360),
        Twist("one-trick", "One Trick", "exactly one attack", most_attacks=1),
        Twist("bare-knuckles", "Bare Knuckles", "no Toughness, Resistance or Willpower", _NO_ARMOR),
        Twist("slow-motion", "Slow Motion", "no Speed above 2", (Limit(SPEED, highest=2),)),
        Twist("light-blows", "Light Blows", "no Power above 20", (Limit(POWER, highest=20),)),
        Twist("giants", "Giants", "Health 300 or more", (Limit(HEALTH, lowest=300),)),
        Twist("healers", "Healers", "Regeneration 40 or more", (Limit(TRAITS["regeneration"], lowest=40),)),
    )
}
