"""The battle engine: two builds, their Luck dice and a seed give one battle."""

from fractions import Fraction
from random import Random

from combat.rules import mechanics
from combat.rules.events import BattleReport, Event, Heal, Outcome, Shot
from gladiators.rules.build import Build
from gladiators.rules.translation import gettext as _


def check_luck(luck: tuple[int, int]) -> None:
    for dice in luck:
        if not 0 <= dice <= mechanics.MOST_LUCK:
            raise ValueError(_("Luck dice must be from 0 to %(most)s.") % {"most": mechanics.MOST_LUCK})


def check_seed(seed: int) -> None:
    if not 0 <= seed <= mechanics.LARGEST_SEED:
        raise ValueError(_("The seed must be from 0 to %(most)s.") % {"most": mechanics.LARGEST_SEED})


def fight(first: Build, second: Build, seed: int, luck: tuple[int, int] = (0, 0), *, bout: bool) -> BattleReport:
    """Fights one battle. A `bout` has championship rounds."""
    check_seed(seed)
    check_luck(luck)
    return _Battle((first, second), seed, luck).run(bout)


class _Battle:
    def __init__(self, builds: tuple[Build, Build], seed: int, luck: tuple[int, int]) -> None:
        self.builds = builds
        self.random = Random(seed).random
        self.luck = list(luck)
        self.health = [build.health for build in builds]
        self.healing_counted = [0, 0]
        self.ticks = mechanics.ticks_per_round(builds)
        self.events: list[Event] = []

    def run(self, bout: bool) -> BattleReport:
        timetables = [mechanics.round_timetable(build, self.ticks) for build in self.builds]
        moments = sorted({*timetables[0], *timetables[1]})
        for rounds_done in range(mechanics.ROUNDS):
            multiplier = mechanics.damage_multiplier(rounds_done + 1, bout)
            for moment in moments:
                tick = rounds_done * self.ticks + moment
                time = Fraction(tick, self.ticks)
                for fighter in (0, 1):
                    self._heal(fighter, tick, time)
                for fighter in (0, 1):
                    for attack in timetables[fighter].get(moment, ()):
                        self._shoot(fighter, attack, time, multiplier)
                if not all(self.health):
                    return self._report()
        return self._report()

    def _roll(self, sides: int) -> int:
        # random() is the one method whose sequence Python promises to keep.
        return 1 + int(self.random() * sides)

    def _heal(self, fighter: int, tick: int, time: Fraction) -> None:
        build = self.builds[fighter]
        due = mechanics.healing_due(build, tick, self.ticks)
        amount = min(due - self.healing_counted[fighter], build.health - self.health[fighter])
        self.healing_counted[fighter] = due
        if amount:
            self.health[fighter] += amount
            self.events.append(Heal(time, fighter, amount, self.health[fighter]))

    def _shoot(self, fighter: int, index: int, time: Fraction, multiplier: int) -> None:
        attack, target = self.builds[fighter].attacks[index], self.builds[1 - fighter]
        sides = mechanics.hit_sides(attack, target.dodge_against(attack))
        hit = self._roll(sides) <= attack.accuracy
        spends_luck = not hit and self.luck[fighter] > 0
        if spends_luck:
            self.luck[fighter] -= 1
            hit = self._roll(sides) <= attack.accuracy
        roll = self._roll(mechanics.damage_sides(attack)) if hit else 0
        damage = multiplier * mechanics.damage_through(roll, attack.power, target.armor_against(attack))
        left = self.health[1 - fighter] = max(self.health[1 - fighter] - damage, 0)
        self.events.append(Shot(time, fighter, index, spends_luck, roll, damage, left, multiplier))

    def _report(self) -> BattleReport:
        first, second = self.health
        if first:
            outcome = Outcome.TIMEOUT if second else Outcome.FIRST
        else:
            outcome = Outcome.SECOND if second else Outcome.DOUBLE_KNOCKOUT
        return BattleReport(outcome, (first, second), tuple(self.events))
