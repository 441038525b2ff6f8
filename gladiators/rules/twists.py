"""Twists: a contest's limits on a build. They change nothing about how it fights."""

from collections.abc import Iterator
from dataclasses import dataclass

from gladiators.rules.build import ACCURACY, HEALTH, POWER, SPEED, TRAITS, AttackClass, AttackType, Build, Trait
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, health_with_the_rest, points
from gladiators.rules.problems import Problem
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

BREAKS_TWIST = "twist"


@dataclass(frozen=True, slots=True)
class Limit:
    trait: Trait
    lowest: int = 0
    highest: int = BUDGET

    def nearest(self, level: int) -> int:
        return min(max(level, self.lowest), self.highest)

    def refusal(self, twist_name: str, level: int) -> str:
        if self.lowest and self.lowest == self.highest:
            message = _("%(twist)s keeps %(trait)s at %(lowest)s, and this is %(level)s.")
        elif self.lowest:
            message = _("%(twist)s needs %(trait)s %(lowest)s or more, and this is %(level)s.")
        elif self.highest:
            message = _("%(twist)s allows no %(trait)s above %(highest)s, and this is %(level)s.")
        else:
            message = _("%(twist)s allows no %(trait)s, and this is %(level)s.")
        bounds = {"lowest": self.lowest, "highest": self.highest}
        return message % {"twist": twist_name, "trait": self.trait.label, "level": level, **bounds}


@dataclass(frozen=True, slots=True)
class Twist:
    """It holds only English, and translates as it is read, since it is used as a cache key."""

    key: str
    english_name: str
    english_rule: str
    limits: tuple[Limit, ...] = ()
    budget: int = BUDGET
    most_attacks: int = MOST_ATTACKS
    fewest_attacks: int = 0
    attack_count_refusal: str = gettext_noop("%(twist)s does not allow that number of attacks: %(count)s.")
    classes: tuple[AttackClass, ...] = tuple(AttackClass)
    types: tuple[AttackType, ...] = tuple(AttackType)

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def rule(self) -> str:
        """The limit, as a whole sentence."""
        return _(self.english_rule)

    def allows(self, build: Build) -> bool:
        """Whether the build obeys the twist. It writes no messages, since a search calls it for every build."""
        if points(build) > self.budget or not self._allows_attack_count(build):
            return False
        return not any(self._forbidden_kinds(build)) and not any(self._broken_limits(build))

    def limit_on(self, trait: Trait) -> Limit:
        """Returns the twist's limit on a trait, narrowed to what any build may have."""
        own = next((limit for limit in self.limits if limit.trait is trait), Limit(trait))
        return Limit(trait, max(own.lowest, trait.lowest), min(own.highest, BUDGET // trait.price))

    def health_for(self, build: Build) -> int:
        """Returns the Health that takes all the points that are left, as far as the twist allows."""
        return self.limit_on(HEALTH).nearest(health_with_the_rest(build, self.budget))

    def problems(self, build: Build) -> Iterator[Problem]:
        """Yields every way in which the build breaks the twist, except the budget, which the validator explains."""
        if not self._allows_attack_count(build):
            message = _(self.attack_count_refusal) % {"twist": self.name, "count": len(build.attacks)}
            yield Problem("attacks", BREAKS_TWIST, message)
        for attack, key, kind in self._forbidden_kinds(build):
            message = _("%(twist)s allows no attack of this kind: %(kind)s.") % {"twist": self.name, "kind": kind.label}
            yield Problem(key, BREAKS_TWIST, message, attack)
        for holder, limit, level in self._broken_limits(build):
            yield Problem(limit.trait.key, BREAKS_TWIST, limit.refusal(self.name, level), holder)

    def _allows_attack_count(self, build: Build) -> bool:
        return self.fewest_attacks <= len(build.attacks) <= self.most_attacks

    def _forbidden_kinds(self, build: Build) -> Iterator[tuple[int, str, AttackClass | AttackType]]:
        """Yields the attack's index, the field's key and its value."""
        for index, attack in enumerate(build.attacks):
            if attack.attack_class not in self.classes:
                yield index, "class", attack.attack_class
            if attack.attack_type not in self.types:
                yield index, "type", attack.attack_type

    def _broken_limits(self, build: Build) -> Iterator[tuple[int | None, Limit, int]]:
        """Yields the attack's index (None for the body), the limit and the level that breaks it."""
        for limit in self.limits:
            holders = dict(enumerate(build.attacks)) if limit.trait.is_of_an_attack else {None: build}
            for index, holder in holders.items():
                level = holder.level(limit.trait.key)
                if limit.nearest(level) != level:
                    yield index, limit, level


OPEN = Twist("open", gettext_noop("No Holds Barred"), gettext_noop("You may build anything within the budget."))

_NO_ARMOR = tuple(Limit(TRAITS[key], highest=0) for key in ("toughness", "resistance", "willpower"))
_NO_DODGES = tuple(Limit(TRAITS[key], highest=0) for key in ("defense", "defiance"))

# The calendars and the weekly leagues go through the twists in this order.
_IN_ORDER = (
    OPEN,
    Twist("featherweight", gettext_noop("Featherweight"), gettext_noop("You have only 360 points."), budget=360),
    Twist(
        "one-trick",
        gettext_noop("One Trick"),
        gettext_noop("You have exactly one attack."),
        most_attacks=1,
        attack_count_refusal=gettext_noop("%(twist)s allows exactly one attack, and this build has %(count)s."),
    ),
    Twist(
        "bare-knuckles",
        gettext_noop("Bare Knuckles"),
        gettext_noop("Toughness, Resistance and Willpower must be 0."),
        _NO_ARMOR,
    ),
    Twist(
        "slow-motion", gettext_noop("Slow Motion"), gettext_noop("Speed must be 2 or less."), (Limit(SPEED, highest=2),)
    ),
    Twist(
        "light-blows",
        gettext_noop("Light Blows"),
        gettext_noop("Power must be 20 or less."),
        (Limit(POWER, highest=20),),
    ),
    Twist("giants", gettext_noop("Giants"), gettext_noop("Health must be 300 or more."), (Limit(HEALTH, lowest=300),)),
    Twist(
        "healers",
        gettext_noop("Healers"),
        gettext_noop("Regeneration must be 40 or more."),
        (Limit(TRAITS["regeneration"], lowest=40),),
    ),
    Twist(
        "stand-and-deliver",
        gettext_noop("Stand and Deliver"),
        gettext_noop("Defense and Defiance must be 0."),
        _NO_DODGES,
    ),
    Twist(
        "glass-jaw", gettext_noop("Glass Jaw"), gettext_noop("Health must be 60 or less."), (Limit(HEALTH, highest=60),)
    ),
    Twist("blitz", gettext_noop("Blitz"), gettext_noop("Speed must be 8 or more."), (Limit(SPEED, lowest=8),)),
    Twist(
        "wild-swings",
        gettext_noop("Wild Swings"),
        gettext_noop("Accuracy must be 5 or less."),
        (Limit(ACCURACY, highest=5),),
    ),
    Twist(
        "heavy-hands",
        gettext_noop("Heavy Hands"),
        gettext_noop("Power must be 50 or more."),
        (Limit(POWER, lowest=50),),
    ),
    Twist(
        "arsenal",
        gettext_noop("Arsenal"),
        gettext_noop("You need four attacks or more."),
        fewest_attacks=4,
        attack_count_refusal=gettext_noop("%(twist)s needs four attacks or more, and this build has %(count)s."),
    ),
)
TWISTS = {twist.key: twist for twist in _IN_ORDER}
