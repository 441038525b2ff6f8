"""Strong builds and how their battles end, to show what the rules reward."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from random import Random
from statistics import fmean

from combat.rules.mechanics import ROUNDS
from combat.rules.odds import Odds, exact_odds
from combat.rules.search import best_reply
from gladiators.rules.build import ATTACK_TRAITS, Build
from gladiators.rules.costs import BUDGET, attack_size, cost_of
from gladiators.rules.twists import OPEN


@dataclass(frozen=True, slots=True)
class Reply:
    """The best build found against one opponent, or against the whole field if there is none."""

    opponent: Build | None
    build: Build
    odds: Odds
    field_odds: Odds


@dataclass(frozen=True, slots=True)
class BalanceStudy:
    replies: tuple[Reply, ...]
    endings: dict[str, Odds]
    """Average odds, by kind of pairing."""
    bout_endings: dict[str, Odds] = field(default_factory=dict)
    """Average odds of the same kinds of pairing, with championship rounds."""
    bout_reply: Reply | None = None
    """The best build found against the whole field in bouts, with its odds in them."""


def study(field: Sequence[Build], seed: int, effort: int) -> BalanceStudy:
    """Tries `effort` builds against each of a field of two or more, against them all, and against them all in bouts."""
    rng = Random(seed)
    replies = []
    for opponent in (*field, None):
        opponents = [opponent] if opponent else field
        build = best_reply(opponents, rng, effort, bout=False, twist=OPEN)
        replies.append(
            Reply(opponent, build, _against(build, opponents, bout=False), _against(build, field, bout=False))
        )
    found = [reply.build for reply in replies]
    pairings = {
        "starters": list(combinations(field, 2)),
        "replies_against_starters": list(product(found, field)),
        "replies": list(combinations(found, 2)),
    }
    endings, bout_endings = (
        {kind: average([exact_odds(*pair, bout=bout) for pair in pairs]) for kind, pairs in pairings.items()}
        for bout in (False, True)
    )
    champion = best_reply(field, rng, effort, bout=True, twist=OPEN)
    its_odds = _against(champion, field, bout=True)
    return BalanceStudy(tuple(replies), endings, bout_endings, Reply(None, champion, its_odds, its_odds))


def average(odds: Sequence[Odds]) -> Odds:
    """The odds of a battle picked at random from several."""
    outcomes = zip(*((one.first, one.second, one.double_knockout, one.timeout) for one in odds), strict=True)
    first, second, double_knockout, timeout = map(fmean, outcomes)
    by_round = zip(*(one.knockout_by_round for one in odds), strict=True)
    return Odds(first, second, double_knockout, timeout, tuple(map(fmean, by_round)))


def over_by(odds: Odds, share: float) -> int:
    """The first round by whose end this share of battles is over."""
    over = 0.0
    for number, chance in enumerate(odds.knockout_by_round, 1):
        over += chance
        if over >= share:
            return number
    return ROUNDS


def spending(build: Build) -> dict[str, int]:
    """Points by trait. The attack traits are those of the largest attack, which sets the price of the others."""
    cost, largest = cost_of(build, budget=BUDGET), max(build.attacks, key=attack_size)
    on_attack = {trait.key: trait.price * largest.level(trait.key) for trait in ATTACK_TRAITS}
    return on_attack | {"extra_attacks": cost.extra_cost} | {trait.key: spent for trait, spent in cost.body}


def _against(build: Build, opponents: Sequence[Build], *, bout: bool) -> Odds:
    return average([exact_odds(build, opponent, bout=bout) for opponent in opponents])
