"""Plays one step of the card on a league. The hour stores what comes out, and the audit compares it."""

from dataclasses import dataclass

from arena_site.hourly.rules.card import Dismissal, Match, derived_seed
from arena_site.hourly.rules.league import League
from arena_site.hourly.rules.milestones import Milestone, Watch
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


def play_match(league: League, match: Match, builds: tuple[Build, Build], secret: str) -> Fought:
    first, second = match.pairing.first, match.pairing.second
    before = league.entrants[first], league.entrants[second]
    luck = league.luck_of(first), league.luck_of(second)
    seed = derived_seed(secret, match.slot)
    bout = league.rules.has_championship_rounds(match.pairing.kind)
    report = fight(*builds, seed, luck, bout)
    watch = Watch(league, (first, second))
    settlement = league.record(match.pairing, report.outcome)
    odds = exact_odds(*builds, luck, bout)
    return Fought(match, seed, luck, odds, report, before, settlement, watch.milestones(settlement.reigns))


def play_dismissal(league: League, dismissal: Dismissal) -> list[Milestone]:
    watch = Watch(league)
    league.dismiss_challenger(dismissal.weight_class)
    return watch.milestones()
