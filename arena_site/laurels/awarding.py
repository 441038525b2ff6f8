"""Awards laurels, from old history and new alike. Any step may be killed, or run again, or run by two workers."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.db.models.functions import Least
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.contests.models import Contest, Puzzle, State
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.gauntlet.models import Gauntlet
from arena_site.laurels import deed_queries
from arena_site.laurels.deed_queries import Done
from arena_site.laurels.models import Counted, CountedContest, Laurel
from arena_site.laurels.rules.deeds import Learned
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition
from arena_site.lessons.progress import starred
from arena_site.lessons.rules.course import Stars, chapters

_HOURS_AT_ONCE = 24
_CONTESTS_AT_ONCE = 100
_DAYS_AT_ONCE = 10
_ROWS_AT_ONCE = 100
_WHEN_EARNED = ("marks", "earned_at", "address", "battle", "contest", "is_private", "is_from_history")
_DAILY = (("puzzle", Puzzle, deed_queries.of_puzzles), ("gauntlet", Gauntlet, deed_queries.of_gauntlets))
"""What opens once a day: its field in `Counted`, its model, and what reads its deeds."""


def laurels_awarded() -> Iterator[None]:
    """Awards what is due. It pauses between transactions, so that a worker can put an hour first."""
    counted = Counted.objects.get_or_create(pk=1)[0]
    last_hour = score_picks()
    while counted.hour < last_hour:
        upto = min(counted.hour + _HOURS_AT_ONCE, last_hour)
        counted = _count(deed_queries.of_hours((counted.hour + 1, upto)), counted, hour=upto)
        yield

    for field, model, deeds_of in _DAILY:
        last = _last_number(model)
        for first in range(getattr(counted, field), last + 1, _DAYS_AT_ONCE):
            upto = min(first + _DAYS_AT_ONCE, last)
            counted = _count(list(deeds_of(first, upto)), counted, **{field: upto})
            yield

    is_counted = Exists(CountedContest.objects.filter(contest=OuterRef("pk")))
    waiting = iter(
        Contest.objects.filter(~is_counted, state=State.FINISHED)
        .order_by("closes_at", "pk")
        .values_list("pk", flat=True)
    )
    while some := list(islice(waiting, _CONTESTS_AT_ONCE)):
        contests = list(Contest.objects.filter(pk__in=some).select_related("winner").defer("winner__build_data"))
        done = list(deed_queries.of_contests(contests))
        with transaction.atomic():
            counted = _count(done, counted)
            CountedContest.objects.bulk_create(
                [CountedContest(contest=each) for each in contests], ignore_conflicts=True
            )
        yield

    _count(list(deed_queries.of_seasons()), counted, has_caught_up=True)


@receiver(starred)
def count_the_lessons(player_id: int, stars: Stars, **_: object) -> None:
    """Awards the lessons' laurels at once, under the player's own lock. No worker writes these."""
    masters = frozenset(chapter.number for chapter in chapters() if stars.get(chapter.master.slug))
    _award(
        [Done(player_id, Learned(masters, sum(stars.values())), timezone.now(), reverse("lessons"))],
        is_from_history=False,
    )


def redate_laurels(now: datetime) -> None:
    """Call it once the days that a fast clock opened are deleted. A laurel stays even if what earned it is gone."""
    early = Laurel.objects.filter(earned_at__gt=now)
    early.filter(key__in=[key for key, each in DEFINITIONS.items() if not each.comes_of_a_battle]).update(
        address="", contest=None
    )
    early.update(earned_at=now)
    for field, model, _deeds_of in _DAILY:
        Counted.objects.update(**{field: Least(field, _last_number(model))})


def _last_number(model: type[Puzzle | Gauntlet]) -> int:
    return model.objects.aggregate(last=Max("number"))["last"] or 0


def _count(done: list[Done], counted: Counted, **reached: int) -> Counted:
    """Awards what these deeds earn, and notes how far history has been read. An idle tick writes nothing."""
    if not _changes(done, is_from_history=False) and all(
        getattr(counted, name) >= value for name, value in reached.items()
    ):
        return counted
    with transaction.atomic():
        counted = Counted.objects.select_for_update().get()
        _award(done, is_from_history=not counted.has_caught_up)
        for name, value in reached.items():
            setattr(counted, name, max(getattr(counted, name), value))
        counted.save()
    return counted


def _award(done: list[Done], is_from_history: bool) -> None:
    changed = _changes(done, is_from_history)
    Laurel.objects.bulk_update([each for each in changed if each.pk], _WHEN_EARNED, batch_size=_ROWS_AT_ONCE)
    Laurel.objects.bulk_create(each for each in changed if not each.pk)


def _changes(done: Iterable[Done], is_from_history: bool) -> list[Laurel]:
    done = sorted(done, key=attrgetter("at"))
    players = set(
        Player.objects.filter(pk__in={each.player for each in done}, has_left=False).values_list("pk", flat=True)
    )
    kinds = {type(each.deed) for each in done}
    definitions = {kind: [each for each in DEFINITIONS.values() if each.kind is kind] for kind in kinds}
    keys = [each.key for of_a_kind in definitions.values() for each in of_a_kind]
    laurels = {(each.player_id, each.key): each for each in Laurel.objects.filter(player__in=players, key__in=keys)}
    changed = {}
    for each in (each for each in done if each.player in players):
        for definition in definitions[type(each.deed)]:
            which = each.player, definition.key
            laurel = laurels.get(which)
            if (laurel is None or laurel.earned_at is None) and (marks := definition.marks_for(each.deed)):
                laurel = laurels.setdefault(which, laurel or Laurel(player_id=each.player, key=definition.key))
                if _advance(laurel, definition, marks, each):
                    laurel.is_from_history = is_from_history
                    changed[which] = laurel
    return list(changed.values())


def _advance(laurel: Laurel, definition: Definition, marks: list[str], done: Done) -> bool:
    """Adds marks to a laurel, and returns whether any was new."""
    contest = done.contest.pk if done.contest else None
    new = [mark for mark in marks if mark not in laurel.marks][: definition.goal - len(laurel.marks)]
    laurel.marks |= dict.fromkeys(new, contest)
    if len(laurel.marks) >= definition.goal:
        laurel.earned_at, laurel.battle, laurel.contest = done.at, done.battle, contest
        laurel.address = done.url or reverse("battle", args=[done.battle])
        laurel.is_private = bool(done.contest and not done.contest.daily)
    return bool(new)
