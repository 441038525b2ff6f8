"""Plays a month of the arena's rules with made-up players who tune their builds, and says what careers are like.

python -m tests.benchmarks.careers [--seeds N]
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import median

from arena_site.hourly.rules import hunters, orders
from arena_site.hourly.rules.battle_order import BATTLES_PER_HOUR, Dismissal, battle_order
from arena_site.hourly.rules.house import house_builds, house_orders
from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.rules.scoreboards import evenly_spaced
from combat.rules.career import When
from combat.rules.engine import fight
from combat.rules.meetings import Kind
from combat.rules.nights import HOURS_A_DAY, USUAL_HOUR
from combat.rules.search import best_reply
from combat.rules.versions import VERSION_2, VERSION_3
from gladiators.rules.twists import OPEN
from titles.rules.classes import WeightClass

DAYS, SETTLING_DAYS = 30, 10
CROWDS = 1, 6, 40
TUNING_EFFORT, SPARRING_PARTNERS = 60, 3
LEAST_DAYS_TO_MARS, LEAST_SHARE_WITH_A_PLAYER, MOST_OF_THE_HOUSE = 5, 0.85, 150


class Month:
    """Each player looks once a day, and enters a build tuned against the field if the rules allow one more."""

    def __init__(self, rules, players, seed):
        self.rng, self.roster = Random(seed), Roster(rules=rules)
        self.looks_at = {player: self.rng.randrange(HOURS_A_DAY) for player in range(1, players + 1)}
        self.builds, self.entered_in, self.hours_to_mars, self.hunted = {}, {}, {}, set()
        self.counts, self.last_battles = Counter(), None
        self.roster.take_ranks()

    def play(self):
        rules = self.roster.rules
        for hour in range(DAYS * HOURS_A_DAY):
            is_night = rules.fight_nights and hour % HOURS_A_DAY == USUAL_HOUR
            self.roster.move_to(When(hour, is_fight_night=is_night), rules)
            self.give_orders(hour)
            self.last_battles = 0
            for step in battle_order(self.roster, limit=BATTLES_PER_HOUR):
                if isinstance(step, Dismissal):
                    self.roster.dismiss_challenger(step.weight_class)
                else:
                    self.fight(step.pairing, hour)
            self.roster.take_ranks()
        return self.counts, list(self.hours_to_mars.values())

    def give_orders(self, hour):
        roster = self.roster
        prey = hunters.prey(roster, True, self.hunted)
        partners = [self.builds[each] for each in hunters.sparring_partners(roster, prey)] if prey else []
        field = [self.builds[roster.ranking[place - 1]] for place in evenly_spaced(len(roster.ranking), 12)]
        for player, looks_at in self.looks_at.items():
            if hour % HOURS_A_DAY == looks_at and field:
                self.visit(player, field)
        roster.take_ranks()
        plan = house_orders(roster, True, self.last_battles, BATTLES_PER_HOUR)
        for build in house_builds(self.rng.getrandbits(32), plan.entries):
            self.enter(None, build)
        if prey:
            self.hunted.update(prey if roster.rules.champion_hunters else ())
            self.enter(None, hunters.hunter_build(partners, self.rng.getrandbits(32)))
        for gladiator in plan.withdrawals:
            roster.withdraw(gladiator)
        roster.take_ranks()

    def visit(self, player, field):
        """A full stable gives up its lowest-rated gladiator in Mars that holds no title."""
        roster = self.roster
        stable = {each.id: each.career.fights for each in roster.entrants.values() if each.owner == player}
        refusal = orders.entry_refusal(stable, 0, roster.rules)
        if refusal is orders.Refusal.STABLE_FULL:
            spare = set(stable) - set(orders.rising(stable)) - {title.champion for title in roster.titles.values()}
            if not spare:
                return
            roster.withdraw(min(spare, key=lambda each: roster.entrants[each].career.rating))
        elif refusal:
            return
        partners = self.rng.sample(field, SPARRING_PARTNERS)
        self.enter(player, best_reply(partners, self.rng, TUNING_EFFORT, bout=False, twist=OPEN))

    def enter(self, owner, build):
        gladiator = len(self.builds) + 1
        self.builds[gladiator], self.entered_in[gladiator] = build, self.roster.when.hour
        self.roster.enter(gladiator, owner)
        self.counts["players' gladiators" if owner else "house gladiators"] += 1

    def builds_for(self, pairing, luck):
        return self.builds[pairing.first], self.builds[pairing.second]

    def fight(self, pairing, hour):
        roster, pair = self.roster, (pairing.first, pairing.second)
        luck = tuple(map(roster.luck_of, pair))
        builds = self.builds_for(pairing, luck)
        bout = roster.rules.has_championship_rounds(pairing.kind)
        settlement = roster.record(pairing, fight(*builds, self.rng.getrandbits(32), luck, bout=bout).outcome)
        self.last_battles += 1
        of_players = [each for each in pair if roster.entrants[each].owner]
        for each in of_players:
            if roster.class_of(each) is WeightClass.MARS:
                self.hours_to_mars.setdefault(each, hour - self.entered_in[each])
        if pairing.kind is Kind.TITLE and hour >= SETTLING_DAYS * HOURS_A_DAY:
            self.counts.update(["title fights", *["with a player"] * bool(of_players)])
        for change in settlement.reigns:
            self.counts["players' belts" if change.reign.champion in of_players else "house belts"] += (
                change.earned_belt
            )


def played(case):
    return Month(*case).play()


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=3, help="months for each row; default: 3")
    seeds, missed = range(parser.parse_args().seeds), False
    rows = list(product((VERSION_2, VERSION_3), CROWDS))
    with ProcessPoolExecutor() as pool:
        months = pool.map(played, [(*row, seed) for row in rows for seed in seeds])
        for rules, players in rows:
            counts, hours = zip(*(next(months) for _ in seeds), strict=True)
            total = sum(counts, Counter())
            days = median(each for month in hours for each in month) / HOURS_A_DAY
            share, house = total["with a player"] / total["title fights"], total["house gladiators"] / len(seeds)
            means = ", ".join(f"{name} {count / len(seeds):.0f}" for name, count in sorted(total.items()))
            print(f"Version {rules.number}, {players} playing: {days:.1f} days to Mars, {share:.0%} with a player")
            print(f"  in a month: {means}")
            is_met = days >= LEAST_DAYS_TO_MARS and share >= LEAST_SHARE_WITH_A_PLAYER and house < MOST_OF_THE_HOUSE
            missed |= rules is VERSION_3 and not is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
