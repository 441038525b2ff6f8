"""Plays one step of an hour on a roster. The hour stores what comes out, and the audit compares it."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena_site.hourly.rules.battle_order import Dismissal, ScheduledBattle, derived_seed
from arena_site.hourly.rules.milestones import Milestone, MilestoneTracker
from arena_site.hourly.rules.roster import Roster
from combat.rules.engine import fight
from combat.rules.events import BattleReport
from combat.rules.odds import Odds
from combat.rules.plan_odds import billed_odds
from combat.rules.plans import Choice, Plan, Plans, as_fought, completed
from gladiators.rules.build import Build
from titles.rules.settlement import Fighters, Settlement


@dataclass(frozen=True, slots=True)
class Fought:
    scheduled: ScheduledBattle
    seed: int
    luck: tuple[int, int]
    plans: Plans | None
    odds: Odds
    report: BattleReport
    before: Fighters
    settlement: Settlement
    milestones: list[Milestone]


def play_battle(
    roster: Roster, scheduled: ScheduledBattle, builds: tuple[Build, Build], secret: str, choices: Mapping[int, Choice]
) -> Fought:
    """`choices` has what owners have sealed, by gladiator."""
    first, second = scheduled.pairing.first, scheduled.pairing.second
    before = roster.entrants[first], roster.entrants[second]
    luck = roster.luck_of(first), roster.luck_of(second)
    seed = derived_seed(secret, scheduled.slot)
    kind, rules = scheduled.pairing.kind, roster.rules
    plans = _plans(scheduled, builds, secret, choices) if rules.has_plans(kind) else None
    report = fight(*as_fought(builds, plans), seed, luck, bout=rules.has_championship_rounds(kind))
    tracker = MilestoneTracker(roster, (first, second))
    settlement = roster.record(scheduled.pairing, report.outcome)
    odds = billed_odds(*builds, luck, kind, rules)
    return Fought(scheduled, seed, luck, plans, odds, report, before, settlement, tracker.milestones(settlement.reigns))


def play_dismissal(roster: Roster, dismissal: Dismissal) -> list[Milestone]:
    tracker = MilestoneTracker(roster)
    roster.dismiss_challenger(dismissal.weight_class)
    return tracker.milestones()


def _plans(
    scheduled: ScheduledBattle, builds: tuple[Build, Build], secret: str, choices: Mapping[int, Choice]
) -> Plans:
    def plan_of(gladiator: int, side: int) -> Plan:
        seed = derived_seed(secret, f"lot {scheduled.slot} {side}")
        return completed(choices.get(gladiator, Choice()), builds[side], builds[1 - side], seed)

    return plan_of(scheduled.pairing.first, 0), plan_of(scheduled.pairing.second, 1)
