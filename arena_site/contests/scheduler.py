"""The worker's part in contests: it opens days, makes draws, and fights a round for each finished hour.

The database says what is due, and each change is one transaction that first checks that it is still to do. So any
number of workers may run this, and may be killed. Searching and fighting happen between transactions.
"""

import logging
from collections.abc import Iterator
from datetime import datetime
from random import Random

from django.conf import settings
from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.utils import timezone

from arena_site.accounts.blocking import WordFilter
from arena_site.common.database import set_idle_timeout
from arena_site.contests import round_storage, season_scoring
from arena_site.contests.club_contests import open_weekly_leagues
from arena_site.contests.date_repair import bring_back_far_dates
from arena_site.contests.lifecycle import end_all_unfought, end_unfought, new_secret, open_contest
from arena_site.contests.models import Contest, Entry, Puzzle, State
from arena_site.contests.rules import calendars, days, formats, matches, puzzles
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.limits import FEWEST_ENTRIES
from arena_site.contests.services.unfought_limits import drop_unfought_entries
from arena_site.contests.signals import Reason
from arena_site.hourly.models import LONGEST_LEAP, Arena
from arena_site.hourly.running.step_transactions import LONGEST_SILENCE
from combat.models import Hour
from gladiators.blocked_words import renamed_if_blocked
from gladiators.rules.build import Build

Work = Iterator[None]
"""Work pauses after every small piece, outside any transaction, so that a worker can put an hour first."""

logger = logging.getLogger(__name__)


class WorkLeft(Exception):
    """Some jobs failed. It is raised once all the others are done, and each cause has been logged."""


def follow_hours(now: datetime | None = None, effort: int = days.EFFORT, rng: Random | None = None) -> None:
    """Does all that is due. Only a simulation passes `rng`, which secrets then come from."""
    for _ in due_work(now, effort, rng):
        pass


def due_work(now: datetime | None = None, effort: int = days.EFFORT, rng: Random | None = None) -> Work:
    if Arena.is_paused():
        return
    now = now or timezone.now()
    bring_back_far_dates(max(now, timezone.now()), LONGEST_LEAP / 2)
    _end_expired_duels(now)
    last = Hour.objects.filter(finished=True).order_by("number").last()
    jobs = {
        "Opening the day": _open_day(now, effort, rng),
        "Opening clubs' leagues": open_weekly_leagues(now, rng),
        "Counting title fights": season_scoring.count_title_fights(),
    }
    if last:
        due = Contest.objects.unfinished().exclude(kind=Format.DUEL).filter(closes_at__lte=last.starts_at)
        jobs |= {f"Contest {contest.pk}": _play_on(contest, effort) for contest in due.order_by("pk")}
    failed = []
    for name, job in jobs.items():
        try:
            yield from job
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("%s failed, and will be tried again", name)
            failed.append(name)
    if failed:
        raise WorkLeft(f"Of the contests' work, this is left for the next tick: {', '.join(failed)}.")
    if last:
        _crown_winners(last)


def _end_expired_duels(now: datetime) -> None:
    lapsed = Contest.objects.duels().filter(state=State.OPEN, closes_at__lte=now)
    if resumed_at := Arena.objects.values_list("resumed_at", flat=True).first():
        end_all_unfought(lapsed.filter(closes_at__lte=resumed_at), State.LAPSED, Reason.PAUSED)
    end_all_unfought(lapsed, State.LAPSED)


def _crown_winners(last: Hour) -> None:
    """A season waits for all that can still earn points in it. A pause may have stopped a cup's rounds."""
    if not season_scoring.uncrowned_lines(last.starts_at).exists():
        return
    today, cups = Puzzle.objects.order_by("pk").last(), Contest.objects.unfinished().filter(daily=True)
    if (
        today
        and not any(map(next_hour_of, cups))
        and season_scoring.crown_winners(min(last.starts_at, today.starts_at))
    ):
        Arena.new_edition()


def _open_day(now: datetime, effort: int, rng: Random | None) -> Work:
    last = Puzzle.objects.order_by("pk").last()
    if last and last.is_open(now):
        return
    if last:
        round_storage.remove_blocked_words(last.answers.all())
        drop_unfought_entries(last.ends_at)  # With `now`, a clock that is far ahead would drop them all.
    day = days.Day.at(now, settings.ARENA_HOUR_SECONDS)
    calendar = calendars.LATEST
    twist = puzzles.with_budget(calendar.puzzle_twist_key(day.number))
    best = yield from puzzles.setting(twist, calendar.boss_count(day.number), new_secret(rng), effort)
    if Arena.is_paused():
        return
    try:
        with transaction.atomic():
            Puzzle.objects.create(
                number=last.number + 1 if last else 1,
                day=day.number,
                starts_at=max(day.starts_at, last.ends_at) if last else day.starts_at,
                ends_at=day.ends_at,
                twist_key=twist.key,
                calendar_number=calendar.number,
                bosses_data=[_allowed(boss).to_data() for boss in best.bosses],
                par=best.par,
                carries_from=(last.number if last.ends_streaks() else last.carries_from) if last else 0,
                par_data=_allowed(best.par_build).to_data(),
                cup=open_contest(Format.CUP, calendar.cup_twist(day.number), day.ends_at, rng, daily=True),
            )
    except IntegrityError:
        pass  # Another worker has opened the day.


def _play_on(contest: Contest, effort: int) -> Work:
    if contest.state == State.OPEN:
        yield from _draw(contest, effort)
        contest.refresh_from_db()
    while contest.state == State.RUNNING and (hour := next_hour_of(contest)) and not Arena.is_paused():
        yield from _fight_round(contest, hour)
        contest.refresh_from_db()


def next_hour_of(contest: Contest) -> Hour | None:
    """Returns the finished hour that a contest's next round belongs to."""
    hours = Hour.objects.filter(finished=True)
    if last := contest.stored_ties.filter(round=contest.rounds_done).values_list("hour", flat=True).first():
        return hours.filter(number=last + 1).first()
    return hours.filter(starts_at__gte=contest.closes_at).order_by("starts_at").first()


def _draw(contest: Contest, effort: int) -> Work:
    hour = next_hour_of(contest)
    fills_to = days.HOUSE_FILLS_TO if contest.daily and hour and hour.house_plays else 0
    house: list[Build] = []
    while not _drawn(contest, fills_to, house):
        house.append(_allowed(days.house_entry(contest.twist, contest.secret, len(house), effort)))
        yield


@transaction.atomic
def _drawn(contest: Contest, fills_to: int, house: list[Build]) -> bool:
    """Makes the draw, or returns False if that takes more of the house's builds than these."""
    if not _lock(contest):
        return True
    entered = contest.entries.count()
    wanted = max(fills_to - entered, 0) if entered else 0
    if wanted > len(house):
        return False
    if entered + wanted < FEWEST_ENTRIES:
        end_unfought(contest, State.CALLED_OFF, Reason.TOO_FEW)
        return True
    Entry.objects.bulk_create(Entry(contest=contest, **Entry.fields_for(build)) for build in house[:wanted])
    entries = contest.entries.in_bulk()
    round_storage.reveal(contest, [entries[pk] for pk in formats.in_order_of_lot(entries, contest.secret)])
    return True


def _fight_round(contest: Contest, hour: Hour) -> Work:
    entries = list(contest.entries.order_by("place"))
    fought = []
    so_far = [
        match for match in contest.matches() if match.round <= contest.rounds_done
    ]  # Another worker may be ahead.
    for match in formats.next_round(contest.format, len(entries), so_far):
        fought.append(matches.fought(match, entries[match.first].build, entries[match.second].build, contest.secret))
        yield
    with transaction.atomic():
        if not _lock(contest):
            return
        round_storage.save_round(contest, entries, fought, hour.number)
        if contest.daily:
            season_scoring.give(season_scoring.for_round(contest, [entry.owner_id for entry in entries], fought, hour))
    if contest.state == State.FINISHED:
        Arena.new_edition()


def _lock(contest: Contest) -> bool:
    """Locks the row if it is as this worker last saw it. After a restore, another contest may have the same id."""
    set_idle_timeout(LONGEST_SILENCE)
    seen = {"pk": contest.pk, "secret": contest.secret, "state": contest.state, "rounds_done": contest.rounds_done}
    return bool(Contest.objects.filter(**seen).update(state=contest.state))


def _allowed(build: Build) -> Build:
    return renamed_if_blocked(build, WordFilter(), Random(build.name))
