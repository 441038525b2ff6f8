"""Twists: a contest's limits on a build. They change nothing about how it fights."""

from collections.abc import Iterator
from dataclasses import dataclass

from gladiators.rules.build import ACCURACY, HEALTH, POWER, SPEED, TRAITS, AttackClass, AttackType, Build, Trait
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
        if self.lowest and self.lowest == self.highest:
            return f"keeps {self.trait.label} at {self.lowest}"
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
    fewest_attacks: int = 0
    classes: tuple[AttackClass, ...] = tuple(AttackClass)
    types: tuple[AttackType, ...] = tuple(AttackType)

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
        if (count := len(build.attacks)) > self.most_attacks or count < self.fewest_attacks:
            verb = "allows" if count > self.most_attacks else "needs"
            yield Problem("attacks", BREAKS_TWIST, f"{self.name} {verb} {self.rule}, and this build has {count}.")
        for index, each in enumerate(build.attacks):
            for key, kind in ("class", each.attack_class), ("type", each.attack_type):
                if kind not in (*self.classes, *self.types):
                    yield Problem(key, BREAKS_TWIST, f"{self.name} allows no {kind} attack.", index)
        for limit in self.limits:
            key = limit.trait.key
            holders = dict(enumerate(build.attacks)) if limit.trait.is_of_an_attack else {None: build}
            for attack, holder in holders.items():
                if limit.nearest(level := holder.level(key)) != level:
                    yield Problem(key, BREAKS_TWIST, f"{self.name} {limit.advice}, and this is {level}.", attack)


OPEN = Twist("open", "No Holds Barred", "no further limit")
_NO_ARMOR = tuple(Limit(TRAITS[key], highest=0) for key in ("toughness", "resistance", "willpower"))
_NO_DODGES = tuple(Limit(TRAITS[key], highest=0) for key in ("defense", "defiance"))

# The calendars and the weekly leagues go through them in this order.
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
        Twist("stand-and-deliver", "Stand and Deliver", "no Defense or Defiance", _NO_DODGES),
        Twist("glass-jaw", "Glass Jaw", "Health 60 or less", (Limit(HEALTH, highest=60),)),
        Twist("blitz", "Blitz", "no Speed below 8", (Limit(SPEED, lowest=8),)),
        Twist("wild-swings", "Wild Swings", "no Accuracy above 5", (Limit(ACCURACY, highest=5),)),
        Twist("heavy-hands", "Heavy Hands", "no Power below 50", (Limit(POWER, lowest=50),)),
        Twist("arsenal", "Arsenal", "four attacks or more", fewest_attacks=4),
    )
}
