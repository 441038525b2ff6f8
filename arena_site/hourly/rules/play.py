"""Plays one step of an hour on a roster. The hour stores what comes out, and the audit compares it."""

from dataclasses import dataclass

from arena_site.hourly.rules.battle_order import Dismissal, ScheduledBattle, derived_seed
from arena_site.hourly.rules.milestones import Milestone, MilestoneTracker
from arena_site.hourly.rules.roster import Roster
from combat.rules.engine import fight
from combat.rules.events import BattleReport
from combat.rules.odds import Odds, exact_odds
from gladiators.rules.build import Build
from titles.rules.settlement import Fighters, Settlement


@dataclass(frozen=True, slots=True)
class Fought:
    scheduled: ScheduledBattle
    seed: int
    luck: tuple[int, int]
    odds: Odds
    report: BattleReport
    before: Fighters
    settlement: Settlement
    milestones: list[Milestone]


def play_battle(roster: Roster, scheduled: ScheduledBattle, builds: tuple[Build, Build], secret: str) -> Fought:
    first, second = scheduled.pairing.first, scheduled.pairing.second
    before = roster.entrants[first], roster.entrants[second]
    luck = roster.luck_of(first), roster.luck_of(second)
    seed = derived_seed(secret, scheduled.slot)
    bout = roster.rules.has_championship_rounds(scheduled.pairing.kind)
    report = fight(*builds, seed, luck, bout=bout)
    tracker = MilestoneTracker(roster, (first, second))
    settlement = roster.record(scheduled.pairing, report.outcome)
    odds = exact_odds(*builds, luck, bout=bout)
    return Fought(scheduled, seed, luck, odds, report, before, settlement, tracker.milestones(settlement.reigns))


def play_dismissal(roster: Roster, dismissal: Dismissal) -> list[Milestone]:
    tracker = MilestoneTracker(roster)
    roster.dismiss_challenger(dismissal.weight_class)
    return tracker.milestones()
