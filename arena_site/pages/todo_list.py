"""What waits for a player, for the top of the home page: the gauntlet, and then the rest, soonest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.contests.models import Contest
from arena_site.fight_night.coming_night import ComingNight, PickState
from arena_site.fight_night.planners import Planner, planners_for
from arena_site.gauntlet.today import Today, today_for
from arena_site.hourly.owner_overview import OwnGladiator
from arena_site.hourly.rules.forecast import BOUTS, Next
from arena_site.hourly.status import ArenaStatus
from arena_site.pages.contest_summary import ContestSummary
from titles.rules.classes import WeightClass

_MOST_IN_VIEW = 6
_FOR_EVERYONE = ("gauntlet", "puzzle", "daily_cup", "picks")


@dataclass(frozen=True, slots=True)
class Todo:
    kind: str
    due: datetime
    subject: Today | Contest | OwnGladiator | Planner | list[PickState] | None = None
    is_done: bool = False

    @property
    def template(self) -> str:
        return f"pages/todos/{self.kind}.html"


@dataclass(frozen=True, slots=True)
class TodoList:
    in_view: list[Todo]
    folded: list[Todo]
    """Those that there is no room for, and then those that are done."""
    is_personal: bool
    """Whether the list has more than what waits for everyone."""


def todo_list(
    player: Player, contests: ContestSummary | None, own_gladiators: Sequence[OwnGladiator], arena: ArenaStatus
) -> TodoList:
    todos = list(_in_contests(contests)) if contests else []
    # Whether a gladiator has another title fight to come would tell how its last one went.
    if not arena.hidden and not arena.is_night_under_way:
        todos += () if arena.rules.plans else _in_the_arena(own_gladiators, arena)
        todos += _on_fight_night(player, arena) if arena.rules.fight_nights else ()
    if today := today_for(player.pk):
        todos.append(Todo("gauntlet", today.ends_at, today, is_done=today.is_done))
    todos.sort(key=lambda each: (each.is_done, each.kind != "gauntlet", each.due))
    has_played = bool(contests and (contests.streak or contests.last_cup_id))
    is_personal = has_played or any(each.is_done or each.kind not in _FOR_EVERYONE for each in todos)
    if today and not (is_personal or own_gladiators):  # A newcomer is shown one thing to play, and not everything.
        todos = [each for each in todos if each.kind == "gauntlet"]
    in_view = min(sum(not each.is_done for each in todos), _MOST_IN_VIEW)
    return TodoList(todos[:in_view], todos[in_view:], is_personal)


def _in_contests(summary: ContestSummary) -> Iterator[Todo]:
    now, puzzle = timezone.now(), summary.puzzle
    if summary.duels_to_watch:
        yield Todo("duels_to_watch", now)
    if summary.cups_to_watch:
        yield Todo("cups_to_watch", now)
    if summary.first_duel_expires_at:
        yield Todo("duels_to_answer", summary.first_duel_expires_at)
    if puzzle.is_open(now):
        yield Todo("puzzle", puzzle.ends_at, is_done=summary.score is not None)
        if summary.others_play_the_cup or summary.has_entered:
            yield Todo("daily_cup", puzzle.cup.closes_at, puzzle.cup, is_done=summary.has_entered)
    for contest in summary.hosted:
        yield Todo("contest", contest.closes_at, contest, is_done=contest not in summary.to_enter)


def _in_the_arena(own_gladiators: Sequence[OwnGladiator], arena: ArenaStatus) -> Iterator[Todo]:
    for own in own_gladiators:
        if own.forecast.next not in BOUTS or arena.leavers.change_to(own.forecast):
            continue
        if own.forecast.next == Next.DISPUTE:
            yield Todo("dispute", arena.next_hour, own)
        else:
            yield Todo("title_fight", arena.schedule.title_fight_at(WeightClass(own.line.weight_class)), own)


def _on_fight_night(player: Player, arena: ArenaStatus) -> Iterator[Todo]:
    coming, night_at = ComingNight.cached(arena), arena.schedule.night_at
    if arena.rules.plans and coming.has_a_gladiator_of(player.pk):
        for planner in planners_for(player.pk, coming, arena):
            yield Todo("plan", night_at, planner, is_done=planner.is_done or planner.title is None)
    if picks := coming.picks_of(player.pk):
        yield Todo(
            "picks", night_at, [each for each in picks if not each.picked], is_done=all(each.picked for each in picks)
        )
