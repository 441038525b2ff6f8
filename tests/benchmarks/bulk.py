"""Bulk-loads an arena with a made-up history.

Logs, odds, ratings and reigns come from the real rules. Pairings are drawn at random and fights are reused between
gladiators with the same build, so the history has a real one's shape and size but would not pass the audit.
"""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from heapq import nlargest
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction

from arena_site.accounts.models import Player
from arena_site.common.database import insert_rows
from arena_site.contests.models import CountedHours
from arena_site.hourly.models import HourBoard, Milestone, Order
from arena_site.hourly.rules.battle_order import BATTLES_PER_HOUR
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.rules.scoreboards import KEPT_PLACES, month_order, month_record
from arena_site.hourly.running.last_step import month_winner_row
from combat.models import Appearance, Battle, Hour, Record
from combat.rules.engine import fight
from combat.rules.log_format import encode_log
from combat.rules.mechanics import LARGEST_SEED
from combat.rules.meetings import Kind, stablemates
from combat.rules.odds import exact_odds
from combat.rules.versions import VERSION_2
from gladiators.models import Gladiator, Stage
from gladiators.rules.invented_names import gladiator_name
from gladiators.rules.random_builds import generate_build
from titles.models import Honors
from titles.persistence import honors_fields, save_reign, save_title
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.division import Pairing
from titles.rules.eligibility import Entrant, Title, class_of, contends
from titles.rules.settlement import settle

# Late in a month, when the month's board is at its longest.
END = datetime(2025, 12, 28, tzinfo=UTC)
VETERAN = 1
"""Fights every third hour, as a long-serving champion would. Its owner has a full stable of the oldest gladiators."""

_MOST_FOUNDERS = 200
_HOUSE = range(11, 35)
BUILDS = [generate_build(Random(seed)) for seed in range(64)]
_COLUMNS = {
    Battle: "id hour_id slot kind weight_class first_id second_id first_luck second_luck seed rules_version "
    "outcome rounds first_health second_health first_chance second_chance winner_chance log",
    Appearance: "gladiator_id battle_id opponent_id result rating_before rating",
    Milestone: "gladiator_id hour_id battle_id turn weight_class",
}


@cache
def _odds(first, second):
    return exact_odds(BUILDS[first], BUILDS[second], bout=False)


@cache
def _fight(first, second, variant):
    """The outcome, and the battle's columns from `outcome` on."""
    report, odds = (
        fight(BUILDS[first], BUILDS[second], hash((first, second, variant)) % 2**32, bout=False),
        _odds(first, second),
    )
    chances = odds.first, odds.second, None if report.outcome.winner is None else odds.of(report.outcome)
    return report.outcome, (report.outcome.value, report.rounds, *report.health, *chances, encode_log(report.events))


@transaction.atomic
def load(gladiators, hours):
    """Leaves so many in the arena. A tenth as many again have entered and withdrawn."""
    if connection.vendor == "sqlite":  # pages that spill into so long a write-ahead log are slow to find again
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    history = _History(gladiators + gladiators // 10, hours)
    for number in range(1, hours + 1):
        history.play(number)
    history.save_records()
    CountedHours.objects.create(pk=1, after=hours, through=hours)
    for sql in connection.ops.sequence_reset_sql(no_style(), [Player, Gladiator, Battle]):
        connection.cursor().execute(sql)
    for weight_class in CLASSES:
        save_title(weight_class, outlook=None)


class _History:
    def __init__(self, count, hours):
        self.rng, self.count, self.hours = Random(1), count, hours
        self.owners = self._save_gladiators()
        self.entrants, self.entered, self.withdrawn = {}, {}, {}
        self.leaving = deque(range(44, count + 1, 11))
        self.titles = dict.fromkeys(CLASSES, Title())
        self.contenders = {each: deque(maxlen=8) for each in CLASSES}
        self.battles, self.top = 0, []

    def _save_gladiators(self):
        owners, players = [], 0
        while len(owners) < self.count:
            players += 1
            owners += [players] * (10 if players == 1 else self.rng.randint(1, 8))
        owners = {pk: None if pk in _HOUSE else owners[pk - 1] for pk in range(1, self.count + 1)}
        names = {pk: f"player-{pk}" for pk in range(1, players + 1)}
        Player.objects.bulk_create(
            Player(pk=pk, username=name, name_key=name, search_name=name) for pk, name in names.items()
        )
        stored = [Gladiator.fields_for(build)["build_data"] for build in BUILDS]
        Gladiator.objects.bulk_create(
            Gladiator(pk, gladiator_name(self.rng), stored[pk % len(stored)], owner_id=owner, stage=Stage.ENTERED)
            for pk, owner in owners.items()
        )
        return owners

    def play(self, number):
        self.hour = hour = Hour.objects.create(
            number=number,
            starts_at=END - timedelta(hours=self.hours - number),
            seconds=3600,
            elapsed=number - 1,
            rules_version=VERSION_2.number,
            house_plays=True,
            secret=self.rng.randbytes(32).hex(),
            steps=BATTLES_PER_HOUR + 2,
            battle_count=BATTLES_PER_HOUR,
            opened=True,
            finished=True,
        )
        self.when, self.rows = hour.when, {model: [] for model in _COLUMNS}
        self._orders()
        for weight_class in CLASSES:
            if self.rng.random() < 0.8:
                self._bout(weight_class)
        if number % 3 == 0:
            self._ordinary(VETERAN)
        while len(self.rows[Battle]) < BATTLES_PER_HOUR:
            self._ordinary(self.rng.randint(1, len(self.entrants)))
        for model, rows in self.rows.items():
            insert_rows(model, _COLUMNS[model].split(), rows)
        self._boards()

    def _orders(self):
        number, orders = self.hour.number, []
        founders = min(self.count // 25 + len(_HOUSE), _MOST_FOUNDERS)
        for pk in range(len(self.entrants) + 1, founders + (self.count - founders) * number // self.hours + 1):
            self.entrants[pk], self.entered[pk] = Entrant(pk, self.owners[pk]), number
            orders.append((pk, "enter"))
        champions = {title.champion for title in self.titles.values()}
        while self.leaving and self.leaving[0] <= len(self.entrants) * number / self.hours:
            if (pk := self.leaving.popleft()) not in champions:
                self.withdrawn[pk] = number
                orders.append((pk, "withdraw"))
        Order.objects.bulk_create(
            Order(gladiator_id=pk, instruction=instruction, placed_at=self.hour.starts_at, hour=self.hour)
            for pk, instruction in orders
        )

    def _ordinary(self, defender):
        """Newcomers have the fewest battles, so they do the challenging."""
        challenger = len(self.entrants) - int(self.rng.expovariate(1 / 100)) % len(self.entrants)
        if challenger not in self.withdrawn and defender not in self.withdrawn:
            self._battle(Pairing(Kind.ORDINARY, challenger, defender))

    def _bout(self, weight_class):
        champion = self.titles[weight_class].champion
        ready = [pk for pk in self.contenders[weight_class] if self._contends_in(pk) is weight_class]
        if len(ready) >= 2:
            first, second = self.rng.sample(ready, 2)
            kind = Kind.DISPUTE if self.rng.random() < 0.4 else Kind.TITLE
            self._battle(Pairing(kind, first, champion if champion and kind is Kind.TITLE else second, weight_class))

    def _contends_in(self, pk):
        weight_class = class_of(self.entrants[pk], self.titles)
        able = pk not in self.withdrawn and contends(
            self.entrants[pk], weight_class, self.titles[weight_class], VERSION_2
        )
        return weight_class if able else None

    def _battle(self, pairing):
        ids, weight_class = (pairing.first, pairing.second), pairing.weight_class
        before = self.entrants[ids[0]], self.entrants[ids[1]]
        if stablemates(*before):
            return
        outcome, columns = _fight(ids[0] % len(BUILDS), ids[1] % len(BUILDS), self.rng.randrange(3))
        settlement = settle(pairing, before, self.titles.get(weight_class, Title()), outcome, self.when)
        self.battles += 1
        billing = self.hour.number, len(self.rows[Battle]) + 1, str(pairing.kind), str(weight_class or "")
        seed = self.rng.randrange(LARGEST_SEED)
        self.rows[Battle].append((self.battles, *billing, *ids, 0, 0, seed, VERSION_2.number, *columns))
        for side, after in enumerate(settlement.fighters):
            self.entrants[after.id] = after
            result, ratings = str(outcome.result_for(side)), (before[side].career.rating, after.career.rating)
            self.rows[Appearance].append((after.id, self.battles, ids[1 - side], result, *ratings))
            if (now := class_of(after, self.titles)) is not class_of(before[side], self.titles):
                self._milestone(after.id, MilestoneKind.MOVED_UP, now)
            if contending := self._contends_in(after.id):
                self.contenders[contending].append(after.id)
        if weight_class:
            self.titles[weight_class] = replace(settlement.title, named_challenger=None)
            self._milestone(
                ids[0], MilestoneKind.HELD if pairing.kind is Kind.DISPUTE else MilestoneKind.TITLE_SHOT, weight_class
            )
        for change in settlement.reigns:
            save_reign(change, self.hour, self.battles)
            self._milestone(
                change.reign.champion,
                MilestoneKind.TITLE_LOST if change.ending else MilestoneKind.TITLE_WON,
                weight_class,
            )

    def _milestone(self, pk, turn: MilestoneKind, weight_class: WeightClass):
        if self.owners[pk]:
            self.rows[Milestone].append((pk, self.hour.number, self.battles, str(turn), str(weight_class)))

    def _boards(self):
        if not self.top or self.hour.starts_at.hour == 23:
            best = nlargest(KEPT_PLACES, self.entrants.values(), key=lambda each: each.career.rating)
            self.top = [self._line(each) for each in best]
            leader = month_order(list(self.entrants.values()), self.when.month)[0]
            month_winner_row(self.when.month, leader.id, *month_record(leader)).save()
        HourBoard.objects.create(hour=self.hour, lines=self.top)

    def _line(self, entrant):
        career = entrant.career
        record = career.wins, career.losses, career.draws, round(career.rating, 3)
        return [entrant.id, *record, class_of(entrant, self.titles), False]

    def save_records(self):
        Record.objects.bulk_create(
            Record(pk, pk, self.entered[pk], self.withdrawn.get(pk), **Record.fields_for(each.career))
            for pk, each in self.entrants.items()
        )
        Honors.objects.bulk_create(
            Honors(pk, **honors_fields(each)) for pk, each in self.entrants.items() if each.last_title_opponent
        )
