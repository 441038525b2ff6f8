"""A slow, literal reading of the rules that checks exported history. It shares no code with the game."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from itertools import combinations
from random import Random

from openskill.models import PlackettLuce

CLASSES = ["villanova", "bronson", "barbarian", "olympus", "mars"]
LIMIT = dict(zip(CLASSES, [10, 20, 30, 40, math.inf], strict=True))
WINS_TO_CONTEND = dict(zip(CLASSES, [5, 10, 15, 20, 25], strict=True))
LUCK = dict(zip(CLASSES, [1, 2, 3, 4, 5], strict=True))
DODGE = {"physical": "defense", "mental": "defiance"}
ARMOR = {"matter": "toughness", "energy": "resistance", "psi": "willpower"}
RATER = PlackettLuce()


def outcome_of(builds, luck, seed, bout=False):
    rng, luck, health = Random(seed), list(luck), [build["health"] for build in builds]

    def roll(sides):
        return 1 + int(rng.random() * sides)

    heals, shots = defaultdict(list), defaultdict(list)
    for side, build in enumerate(builds):
        for count in range(1, build["regeneration"] + 1):
            heals[Fraction(count, build["regeneration"])].append(side)
        for attack in build["attacks"]:
            for count in range(1, attack["speed"] + 1):
                shots[Fraction(count, attack["speed"])].append((side, attack))
    one_round = [(heals[moment], shots[moment]) for moment in sorted({*heals, *shots})]
    for index, (healing, firing) in enumerate(one_round * 20):
        round_number = index // len(one_round) + 1
        times = 2 ** (round_number - 10) if bout and round_number >= 11 else 1
        for side in healing:
            health[side] = min(health[side] + 1, builds[side]["health"])
        for side, attack in firing:
            target, accuracy, power = builds[1 - side], attack["accuracy"], attack["power"]
            hit = roll(accuracy + target[DODGE[attack["class"]]]) <= accuracy
            if not hit and luck[side]:
                luck[side] -= 1
                hit = roll(accuracy + target[DODGE[attack["class"]]]) <= accuracy
            if hit:
                damage = math.ceil(roll(2 * power) * power / (power + 5 * target[ARMOR[attack["type"]]]))
                health[1 - side] -= times * damage
        if min(health) <= 0:
            return "first" if health[0] > 0 else "second" if health[1] > 0 else "double_knockout"
    return "timeout"


def with_a_plan(build, plan):
    attacks = [attack | {"type": plan["strike"]} for attack in build["attacks"]]
    return build | {"attacks": attacks, ARMOR[plan["guard"]]: build[ARMOR[plan["guard"]]] + 10}


@dataclass(eq=False)
class Fighter:
    id: int
    owner: str
    house: bool
    build: dict = field(repr=False)
    entered: int
    skill: object = field(default_factory=RATER.rating)
    wins: int = 0
    losses: int = 0
    draws: int = 0
    division: str = "villanova"
    rank: int = 0
    takes_shots: bool = True
    stalls: int = 0
    last_battle: float = -math.inf
    last_title_opponent: int | None = None
    belts: set = field(default_factory=set)
    fights_won: list = field(default_factory=list, repr=False)

    @property
    def battles(self):
        return self.wins + self.losses + self.draws

    @property
    def past_limit(self):
        return self.wins + self.losses > LIMIT[self.division]


class Referee:
    """Raises AssertionError at the first broken rule. `seen` counts what happened, so tests can show their reach."""

    def __init__(self, records, hour_seconds=3600, refight=True, night=19):
        self.listed = {each["id"]: each for each in records if each["record"] == "gladiator"}
        self.refight = refight
        self.everyone, self.arena = {}, []
        self.champion, self.named = dict.fromkeys(CLASSES), dict.fromkeys(CLASSES)
        self.boxes, self.crowned = {}, {}
        self.met, self.seen = Counter(), Counter()
        self.now, self.last_hour = -math.inf, None
        self.began, self.version, self.is_night, self.hunted = None, None, False, set()
        for number, hour in enumerate((each for each in records if each["record"] == "hour"), 1):
            now = datetime.fromisoformat(hour["starts_at"]).timestamp() / hour_seconds
            assert hour["number"] == number
            assert now % 1 == 0
            assert now > self.now
            since = range(int(self.now) + 1 if self.began else int(now), int(now) + 1)
            self.is_night = hour["rules_version"] >= 3 and any(each % 24 == night for each in since)
            assert hour["fight_night"] == self.is_night, f"hour {number} is wrongly a fight night, or none"
            self.seen["fight night"] += self.is_night
            self.seen["late fight night"] += self.is_night and now % 24 != night
            self.now, self.began = now, self.began or now
            self.seen["change of version"] += self.version not in (None, hour["rules_version"])
            self.version = hour["rules_version"]
            assert self.version in (1, 2, 3, 4)
            if hour["orders"] or hour["battles"] or not hour["cut_short"]:
                self.follow_orders(hour)
                self.follow_battles(hour)
                self.last_hour = hour
        self.check_listing()

    def follow_orders(self, hour):
        of_house = [order for order in hour["orders"] if self.listed[order["gladiator"]]["house"]]
        of_players = [order for order in hour["orders"] if order not in of_house]
        assert hour["orders"] == of_players + of_house
        self.take_ranks()
        prey = [each.id for each in sorted(self.arena, key=lambda each: each.rank) if not each.house][:4]
        hunts = self.version == 2 and hour["house_plays"] and (self.now - self.began) % 12 == 0 and prey
        if self.version >= 3 and hour["house_plays"]:
            champions = [self.champion[each] for each in reversed(CLASSES)]
            hunts = prey = [each.id for each in champions if each and not each.house and each.id not in self.hunted][:1]
            self.hunted.update(prey)
        for order in of_players:
            self.obey(order)
        self.take_ranks()
        own, held = [each for each in self.arena if each.house], self.held()
        if not hour["house_plays"]:
            entries, leaving = 0, own
        elif self.last_hour is None:
            entries, leaving = 24, []
        else:
            was_full = len(self.last_hour["battles"]) == self.last_hour["battles_per_hour"]
            crowded = was_full or sum(each.division == "villanova" for each in own) >= 12
            if self.version >= 3:
                crowded = was_full or (self.now - self.began) % 12 != 0
            entries, leaving = int(not crowded), [each for each in own if each.battles >= 60 and each not in held]
        quarries = [[]] * entries + ([prey] if hunts else [])
        entries = len(quarries)
        self.seen["hunter"] += bool(hunts)
        assert [self.listed[order["gladiator"]]["prey"] for order in of_house[:entries]] == quarries
        assert [order["order"] for order in of_house] == ["enter"] * entries + ["withdraw"] * len(leaving)
        assert {order["gladiator"] for order in of_house[entries:]} == {each.id for each in leaving}
        for order in of_house:
            self.obey(order)
        self.take_ranks()

    def obey(self, order):
        listed = self.listed[order["gladiator"]]
        self.seen[order["order"]] += 1
        if order["order"] == "enter":
            assert listed["id"] not in self.everyone
            stable = [each for each in self.everyone.values() if each.owner == listed["owner"]]
            assert sum(each in self.arena for each in stable) < 10
            assert sum(self.now - each.entered < 24 for each in stable) < 10
            assert self.version < 3 or sum(each in self.arena and each.wins + each.losses <= 40 for each in stable) < 3
            self.arena.append(Fighter(listed["id"], listed["owner"], listed["house"], listed["build"], self.now))
            self.everyone[listed["id"]] = self.arena[-1]
            return
        fighter = self.everyone[listed["id"]]
        assert fighter in self.arena
        if order["order"] != "withdraw":
            fighter.takes_shots = order["order"] == "take_shots"
            return
        self.arena.remove(fighter)
        for name, seats in ("champion", self.champion), ("named challenger", self.named):
            if seats[fighter.division] is fighter:
                seats[fighter.division] = None
                self.seen[f"{name} withdrew"] += 1
        self.move_up(fighter)

    def take_ranks(self):
        for rank, fighter in enumerate(sorted(self.arena, key=lambda each: -(each.skill.mu - 3 * each.skill.sigma))):
            fighter.rank = rank

    def meetings(self, one, other):
        return self.met[frozenset((one.id, other.id))]

    def may_meet(self, one, other):
        return one.owner != other.owner and self.meetings(one, other) < 10

    def may_fight_for_title(self, one, other):
        return self.may_meet(one, other) and (one.last_title_opponent, other.last_title_opponent) != (other.id, one.id)

    def wins(self, fighter):
        """Those that count for the title of its class."""
        return sum(fighter.fights_won[-50:]) if self.version >= 2 and fighter.division == "mars" else fighter.wins

    def contenders(self, division):
        found = [each for each in self.arena if each.division == division and each is not self.champion[division]]
        found = [each for each in found if self.wins(each) >= WINS_TO_CONTEND[division] and each.stalls < 3]
        if self.version >= 3 and self.champion[division] and self.champion[division].house:
            self.seen["house stood aside"] += any(each.house for each in found)
            found = [each for each in found if not each.house]
        return sorted(found, key=lambda each: (-self.wins(each), each.rank))

    def seat_and_rivals(self, division):
        champion, contenders = self.champion[division], self.contenders(division)
        able = (one for one in contenders if any(self.may_fight_for_title(one, other) for other in contenders))
        seat = champion or next(able, None)
        if seat is None:
            return None, []
        declining = [
            each
            for each in contenders
            if champion and self.wins(champion) - self.wins(each) >= 2 and not each.takes_shots
        ]
        self.seen["shot declined"] += len(declining)
        if champion and self.now - self.crowned[division] >= 24:
            contenders = [each for each in contenders if each not in declining]
        contenders = [each for each in contenders if self.may_fight_for_title(each, seat)]
        most = max(map(self.wins, contenders), default=0)
        return seat, [each for each in contenders if self.wins(each) == most and each not in declining]

    def held(self):
        held = []
        for division in CLASSES:
            held += [self.champion[division], self.named[division]]
            if not self.champion[division]:
                contenders = self.contenders(division)
                most = max(map(self.wins, contenders), default=0)
                held += [one for one in contenders if most < self.wins(one) + 2]
            elif not self.named[division]:
                held += self.seat_and_rivals(division)[1]
        return held

    def bout(self, division):
        if named := self.named[division]:
            for opponent in [self.champion[division]] if self.champion[division] else self.contenders(division):
                if self.may_fight_for_title(named, opponent):
                    return "title", division, named, opponent
            self.named[division] = None
            self.move_up(named)
            self.seen["named challenger stood down"] += 1
        seat, rivals = self.seat_and_rivals(division)
        for one, other in combinations(rivals, 2):
            if self.may_meet(one, other):
                return "dispute", division, one, other
        return ("title", division, rivals[0], seat) if rivals else None

    def are_ready(self, challenger, opponent):
        to_challenge = 1 if challenger.battles < 5 else 4
        to_be_challenged = 1 if challenger.battles < 5 or opponent.battles < 5 else 3
        rests = self.now - challenger.last_battle, self.now - opponent.last_battle
        return self.version < 3 or (rests[0] >= to_challenge and rests[1] >= to_be_challenged)

    def battle_order(self, fought):
        for division in reversed(CLASSES):
            if bout := self.bout(division):
                is_its_hour = CLASSES[int(self.now - self.began) % 5] == division
                if bout[0] == "dispute" or {1: True, 2: is_its_hour, 3: self.is_night, 4: self.is_night}[self.version]:
                    yield bout
                    if self.is_night and bout[0] == "dispute" and (bout := self.bout(division)) and bout[0] == "title":
                        self.seen["title fight after a dispute"] += 1
                        yield bout
                else:
                    self.seen["title fight waited"] += 1
        for challenger in sorted(self.arena, key=lambda each: each.battles):
            held = self.held()
            above = [each for each in self.arena if each.rank < challenger.rank and each not in held]
            preferences = {
                each: (self.meetings(challenger, each), self.now - each.last_battle < 24, fought[each], -each.rank)
                for each in above
                if self.may_meet(challenger, each) and self.are_ready(challenger, each)
            }
            if preferences and challenger not in held:
                yield "ordinary", None, challenger, min(preferences, key=preferences.get)

    def follow_battles(self, hour):
        fought = Counter()
        card = self.battle_order(fought)
        for battle in hour["battles"]:
            due = next(card, None)
            assert due, f"{battle} was not due"
            kind, division, first, second = due
            luck = [self.luck(first), self.luck(second)]
            expected = {"kind": kind, "class": division, "first": first.id, "second": second.id, "luck": luck}
            assert 0 <= battle["seed"] < 2**53
            builds = first.build, second.build
            assert (battle.get("plans") is not None) == (self.version >= 4 and kind == "title")
            if battle.get("plans"):
                builds = [with_a_plan(build, plan) for build, plan in zip(builds, battle["plans"], strict=True)]
                self.seen["title fight with plans"] += 1
                self.seen["sealed half"] += sum(len(plan["sealed"]) for plan in battle["plans"])
                assert not any(
                    each.house and plan["sealed"] for each, plan in zip(due[2:], battle["plans"], strict=True)
                )
            if self.refight:
                bout = self.version >= 2 and kind != "ordinary"
                expected["outcome"] = outcome_of(builds, luck, battle["seed"], bout)
            assert battle | expected == battle, f"hour {hour['number']} has {battle}, but the rules give {expected}"
            fought.update((first, second))
            self.settle(kind, division, first, second, battle["outcome"])
        assert len(hour["battles"]) <= hour["battles_per_hour"]
        if len(hour["battles"]) == hour["battles_per_hour"]:
            self.seen["full hour"] += 1
        elif not hour["cut_short"]:
            assert next(card, None) is None, f"hour {hour['number']} stopped early"

    def luck(self, fighter):
        return sum(LUCK[each] for each in CLASSES if each in fighter.belts or self.champion[each] is fighter)

    def settle(self, kind, division, first, second, outcome):
        winner, loser = {"first": (first, second), "second": (second, first)}.get(outcome, (None, None))
        places = [1 + (first is loser), 1 + (second is loser)]
        (first.skill,), (second.skill,) = RATER.rate([[first.skill], [second.skill]], ranks=places)
        self.met[frozenset((first.id, second.id))] += 1
        self.seen.update([kind, outcome])
        self.seen["tenth meeting"] += self.meetings(first, second) == 10
        for fighter in first, second:
            fighter.last_battle = self.now
            fighter.wins += fighter is winner
            fighter.losses += fighter is loser
            fighter.draws += winner is None
            if winner:
                fighter.fights_won.append(fighter is winner)
        if winner:
            winner.stalls = 0
        if kind == "dispute":
            self.named[division] = winner or min(first, second, key=lambda each: each.rank)
        elif kind == "title":
            self.seen[f"title fight: {outcome}"] += 1
            self.seen["title fight by form"] += self.wins(first) != first.wins
            self.settle_title(division, first, second, winner)
        self.move_up(first)
        self.move_up(second)

    def settle_title(self, division, first, second, winner):
        self.named[division] = None
        first.last_title_opponent, second.last_title_opponent = second.id, first.id
        if winner is None:
            for fighter in first, second:
                fighter.stalls += 1
                if fighter.stalls >= 3 and self.champion[division] is fighter:
                    self.champion[division] = None
                    self.seen["champion stalled"] += 1
            return
        if winner is not self.champion[division]:
            self.seen[f"{division} champion beaten"] += self.champion[division] is not None
            self.champion[division], self.boxes[division], self.crowned[division] = winner, 0, self.now
        self.boxes[division] += 1
        if self.boxes[division] == 3:
            winner.belts.add(division)
            self.seen["belt"] += 1
        if division in winner.belts and winner.past_limit:
            self.champion[division] = None
            self.seen["champion retired"] += 1

    def move_up(self, fighter):
        while fighter.past_limit and fighter not in (self.champion[fighter.division], self.named[fighter.division]):
            fighter.division = CLASSES[CLASSES.index(fighter.division) + 1]

    def check_listing(self):
        assert self.listed.keys() == self.everyone.keys()
        for listed, fighter in ((self.listed[each], self.everyone[each]) for each in self.listed):
            expected = {"wins": fighter.wins, "losses": fighter.losses, "draws": fighter.draws}
            expected |= {"class": fighter.division, "luck": self.luck(fighter)}
            expected["belts"] = [each for each in CLASSES if each in fighter.belts]
            assert listed | expected == listed, f"{fighter} is listed as {listed}"
            assert math.isclose(listed["rating"], fighter.skill.mu - 3 * fighter.skill.sigma, abs_tol=1e-9)
