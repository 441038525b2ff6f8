"""What waits for a player, soonest first, for the top of the home page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from arena_site.contests.models import Contest
from arena_site.hourly.rules.forecast import BOUTS, Next
from arena_site.hourly.stable import Racer
from arena_site.hourly.status import ArenaStatus
from arena_site.pages.agenda import Agenda
from titles.rules.classes import WeightClass

_MOST_IN_VIEW = 6


@dataclass(frozen=True, slots=True)
class Matter:
    kind: str
    """Names its words in `matter.html`."""
    due: datetime
    subject: Contest | Racer | None = None
    is_seen_to: bool = False


@dataclass(frozen=True, slots=True)
class Waiting:
    first: list[Matter]
    rest: list[Matter]
    """What there is no room for, and then what the player has seen to."""
    is_personal: bool
    """Whether there is more to it than the puzzle and the cup that wait for everyone."""


def waiting_for(agenda: Agenda | None, racers: Sequence[Racer], arena: ArenaStatus) -> Waiting:
    matters = [*(_of_contests(agenda) if agenda else ()), *_of_the_arena(racers, arena)]
    matters.sort(key=lambda each: (each.is_seen_to, each.due))
    in_view = min(sum(not each.is_seen_to for each in matters), _MOST_IN_VIEW)
    has_played = bool(agenda and (agenda.streak or agenda.last_cup_id))
    is_personal = has_played or any(each.is_seen_to or each.kind not in ("puzzle", "cup") for each in matters)
    return Waiting(matters[:in_view], matters[in_view:], is_personal)


def _of_contests(agenda: Agenda) -> Iterator[Matter]:
    now, puzzle = timezone.now(), agenda.puzzle
    if agenda.duels_to_watch:
        yield Matter("duels_to_watch", now)
    if agenda.cups_to_watch:
        yield Matter("cups_to_watch", now)
    if agenda.first_lapses_at:
        yield Matter("duels_to_answer", agenda.first_lapses_at)
    if puzzle.is_open(now):
        yield Matter("puzzle", puzzle.ends_at, is_seen_to=agenda.score is not None)
        yield Matter("cup", puzzle.cup.closes_at, puzzle.cup, is_seen_to=agenda.has_entered)
    for contest in agenda.contests:
        yield Matter("contest", contest.closes_at, contest, is_seen_to=contest not in agenda.contests_to_enter)


def _of_the_arena(racers: Sequence[Racer], arena: ArenaStatus) -> Iterator[Matter]:
    for racer in racers:
        if racer.is_offered_a_shot:
            yield Matter("offer", arena.next_hour, racer)
        elif racer.forecast.next in BOUTS and not arena.leavers.change_to(racer.forecast):
            if racer.forecast.next == Next.DISPUTE:
                yield Matter("dispute", arena.next_hour, racer)
            else:
                yield Matter("title", arena.schedule.title_fight_at(WeightClass(racer.line.weight_class)), racer)
