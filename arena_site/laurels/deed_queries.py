"""Reads players' deeds out of what the arena has stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.urls import reverse
from django.utils import timezone

from arena_site.common.database import count_of
from arena_site.contests.models import Answer, Contest, SeasonWinner, StoredTie
from arena_site.contests.rules.seasons import span_of
from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_streaks import in_show_order, streak_of
from arena_site.gauntlet.ghosts import ghost_records
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.scores import beats_par
from arena_site.gauntlet.rules.tracks import FIGHTS
from arena_site.hourly.models import Milestone
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.laurels.rules import deeds
from arena_site.laurels.rules.deeds import Deed
from combat.models import Appearance, Battle
from combat.rules.events import Outcome, Result
from combat.rules.meetings import Kind
from combat.rules.plans import Plan
from gladiators.models import Gladiator
from titles.models import Reign
from titles.rules.classes import WeightClass
from titles.rules.settlement import Ending

Hours = tuple[int, int]
"""These are the numbers of the first hour and the last."""


@dataclass(frozen=True, slots=True)
class Done:
    """A deed, with who did it, when and where."""

    player: int
    deed: Deed
    at: datetime
    url: str = ""
    """It is empty if the deed's page is its battle's."""
    battle: int | None = None
    contest: Contest | None = None


class _Fighter(NamedTuple):
    gladiator: int
    player: int | None
    health: int
    chance: float
    prey: list[int] | None


def of_hours(hours: Hours) -> list[Done]:
    return [*_of_battles(hours), *_of_titles(hours), *_of_classes(hours), *_of_picks(hours)]


def _of_battles(hours: Hours) -> Iterator[Done]:
    battles = Battle.objects.filter(hour__number__range=hours).exclude(first__owner=None, second__owner=None)
    sides = [
        f"{side}{column}"
        for side in ("first", "second")
        for column in ("", "__owner", "_health", "_chance", "__record__prey")
    ]
    columns = "pk", "hour", "hour__starts_at", "hour__fight_night", "kind", "outcome", "plans"
    rows = list(battles.order_by("pk").values_list(*columns, *sides))
    streaks = _streaks_before(rows[0][0], battles) if rows else Counter()
    title_fights = Counter[tuple[int, int]]()
    for pk, hour, at, is_a_night, kind, outcome, plans, *both in rows:
        first, second = _Fighter._make(both[:5]), _Fighter._make(both[5:])
        for side, (own, other) in enumerate(((first, second), (second, first))):
            has_won = Outcome(outcome).winner == side
            streaks[own.gladiator] = streaks[own.gladiator] + 1 if has_won else 0
            if own.player and has_won:
                if is_a_night and kind == Kind.TITLE:
                    title_fights[own.player, hour] += 1
                deed = deeds.WonABattle(
                    chance=own.chance,
                    health_left=own.health,
                    streak=streaks[own.gladiator],
                    beat_its_hunter=own.gladiator in (other.prey or ()),
                    title_fights_that_night=title_fights[own.player, hour],
                    outguessed_the_favorite=own.chance < other.chance and _had_the_right_guard(plans, side),
                )
                yield Done(own.player, deed, at, battle=pk)
            elif own.player and outcome == Outcome.DOUBLE_KNOCKOUT:
                yield Done(own.player, deeds.FellTogether(), at, battle=pk)


def _had_the_right_guard(plans: list[dict[str, Any]] | None, side: int) -> bool:
    return plans is not None and Plan.from_data(plans[side]).stops(Plan.from_data(plans[1 - side]))


def _streaks_before(battle: int, battles: Any) -> Counter[int]:
    """Counts the wins in a row that players' gladiators brought to these battles.

    A `Record` holds only the current streak.
    """

    def earlier(result: Result, gladiator: Any) -> Any:
        return Appearance.objects.filter(gladiator=gladiator, result=result, battle__lt=battle)

    def last(result: Result) -> Any:
        return Coalesce(Subquery(earlier(result, OuterRef(OuterRef("pk"))).order_by("-battle").values("battle")[:1]), 0)

    wins = earlier(Result.WIN, OuterRef("pk")).filter(battle__gt=Greatest(last(Result.LOSS), last(Result.DRAW)))
    fighters = Gladiator.objects.filter(Q(pk__in=battles.values("first")) | Q(pk__in=battles.values("second")))
    return Counter(dict(fighters.exclude(owner=None).values_list("pk", count_of(wins))))


def _of_titles(hours: Hours) -> Iterator[Done]:
    reigns = Reign.objects.exclude(gladiator__owner=None).select_related("gladiator").defer("gladiator__build_data")
    dethroned = Reign.objects.filter(weight_class=OuterRef("weight_class"), ending=Ending.DEFEATED)
    dethroned = dethroned.filter(last_battle=OuterRef("won_in"), gladiator__owner__isnull=False)
    taken: Any = reigns.filter(began_in__number__range=hours).annotate(from_a_player=Exists(dethroned))
    for reign in taken.select_related("began_in").order_by("won_in"):
        deed = deeds.TookATitle(reign.title_class, reign.from_a_player, reign.gladiator.heir_of_id is not None)
        yield Done(reign.gladiator.owner_id, deed, reign.began_in.starts_at, battle=reign.won_in_id)
    belts = reigns.filter(belt_won_in__hour__number__range=hours).order_by("belt_won_in")
    for player, battle, at in belts.values_list("gladiator__owner", "belt_won_in", "belt_won_in__hour__starts_at"):
        yield Done(player, deeds.EarnedABelt(), at, battle=battle)


def _of_classes(hours: Hours) -> Iterator[Done]:
    rows = Milestone.objects.filter(hour__number__range=hours, turn=MilestoneKind.MOVED_UP).order_by("pk")
    for gladiator, player, weight_class, at in rows.values_list(
        "gladiator", "gladiator__owner", "weight_class", "hour__starts_at"
    ):
        yield Done(player, deeds.MovedUp(WeightClass(weight_class)), at, reverse("career", args=[gladiator]))


def _of_picks(hours: Hours) -> Iterator[Done]:
    rows = Pick.objects.scored().filter(night__number__range=hours).annotate(at=F("night__starts_at"))
    for player, theirs in groupby(rows.order_by("player_id"), attrgetter("player_id")):
        streak = streak_of(player, before_hour=hours[0])
        for _night, of_a_night in groupby(in_show_order(theirs), attrgetter("night_id")):
            picks: list[Any] = list(of_a_night)
            for pick in picks:
                streak = streak + 1 if pick.points else 0
                yield Done(player, deeds.MadeAPick(streak), pick.at, battle=pick.battle_id)
            right = sum(pick.points > 0 for pick in picks)
            yield Done(player, deeds.PickedANight(right, len(picks) - right), picks[-1].at, battle=picks[-1].battle_id)


def of_contests(contests: Sequence[Contest]) -> Iterator[Done]:
    """Takes finished contests, loaded with their winners. Their URLs use ids, which open only to entrants."""
    by_id = {contest.pk: contest for contest in contests}
    urls = {each.pk: reverse("duel" if each.is_duel else "cup", args=[each.pk]) for each in contests}
    ended_at = {contest.pk: contest.closes_at for contest in contests}
    matches = StoredTie.objects.filter(contest__in=by_id).order_by("contest", "round", "slot")
    for pk, winner, loser, starts_at in matches.values_list("contest", "won_by", "lost_by", "hour__starts_at"):
        ended_at[pk] = starts_at or ended_at[pk]
        if winner:
            yield Done(winner, deeds.WonAMatch(by_id[pk].twist_key, loser), ended_at[pk], urls[pk], contest=by_id[pk])
    for pk, contest in by_id.items():
        if contest.winner and (player := contest.winner.owner_id):
            yield Done(player, deeds.WonAContest(contest.kind, contest.daily), ended_at[pk], urls[pk], contest=contest)


def of_puzzles(first: int, last: int) -> Iterator[Done]:
    answers = Answer.objects.filter(puzzle__number__range=(first, last), stars__gt=0)
    columns = "owner", "puzzle", "answered_at", "score", "puzzle__par", "stars", "streak"
    urls = {number: reverse("puzzle_results", args=[number]) for number in range(max(first, 1), last + 1)}
    for player, number, at, score, par, stars, streak in answers.values_list(*columns):
        yield Done(player, deeds.AnsweredAPuzzle(score, par, stars, streak), at, urls[number])


def of_gauntlets(first: int, last: int) -> Iterator[Done]:
    for gauntlet in Gauntlet.objects.filter(number__range=(first, last)):
        url = gauntlet.get_absolute_url()
        finished = Run.objects.filter(gauntlet=gauntlet, counted=FIGHTS).counting()
        for player, wins, expected_wins, at in finished.values_list("owner", "wins", "expected_wins", "played_at"):
            yield Done(player, deeds.FinishedARun(wins, beats_par(expected_wins, gauntlet.par)), at, url)
        for ghost in ghost_records(gauntlet):
            yield Done(ghost.owner, deeds.LentAGhost(ghost.wins), min(timezone.now(), gauntlet.ends_at), url)


def of_seasons() -> Iterator[Done]:
    for winner in SeasonWinner.objects.all():
        ended_at = span_of(winner.month)[1]
        yield Done(winner.player_id, deeds.WonASeason(), ended_at, reverse("season", query={"month": winner.month}))
