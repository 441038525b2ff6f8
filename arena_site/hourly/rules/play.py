"""Plays one step of the card on a roster. The hour stores what comes out, and the audit compares it."""

from dataclasses import dataclass

from arena_site.hourly.rules.card import Dismissal, Match, derived_seed
from arena_site.hourly.rules.milestones import Milestone, Watch
from arena_site.hourly.rules.roster import Roster
from combat.rules.engine import fight
from combat.rules.events import BattleReport
from combat.rules.odds import Odds, exact_odds
from gladiators.rules.build import Build
from titles.rules.settlement import Fighters, Settlement


@dataclass(frozen=True, slots=True)
class Fought:
    match: Match
    seed: int
    luck: tuple[int, int]
    odds: Odds
    report: BattleReport
    before: Fighters
    settlement: Settlement
    milestones: list[Milestone]


def play_match(roster: Roster, match: Match, builds: tuple[Build, Build], secret: str) -> Fought:
    first, second = match.pairing.first, match.pairing.second
    before = roster.entrants[first], roster.entrants[second]
    luck = roster.luck_of(first), roster.luck_of(second)
    seed = derived_seed(secret, match.slot)
    bout = roster.rules.has_championship_rounds(match.pairing.kind)
    report = fight(*builds, seed, luck, bout=bout)
    watch = Watch(roster, (first, second))
    settlement = roster.record(match.pairing, report.outcome)
    odds = exact_odds(*builds, luck, bout=bout)
    return Fought(match, seed, luck, odds, report, before, settlement, watch.milestones(settlement.reigns))


def play_dismissal(roster: Roster, dismissal: Dismissal) -> list[Milestone]:
    watch = Watch(roster)
    roster.dismiss_challenger(dismissal.weight_class)
    return watch.milestones()
