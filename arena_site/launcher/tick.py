"""All that the arena does by itself, in order. The worker's task and `run_hour` both come here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.utils import timezone

from arena_site.accounts.recent_changes import forget_old_changes
from arena_site.accounts.signup_limits import delete_old_signup_records
from arena_site.backups.daily import daily_backup
from arena_site.backups.lost_database import ArenaLost, refuse_an_empty_arena
from arena_site.common import clock
from arena_site.common.text import one_line
from arena_site.contests.scheduler import WorkLeft, due_work
from arena_site.gauntlet.scheduler import open_the_day
from arena_site.gauntlet.visitors import delete_old_runs
from arena_site.hourly.models import Arena
from arena_site.hourly.running.runner import ClockLeapt, HourFailed, run_due_hours
from arena_site.launcher.demo import have_made_up_players_act
from arena_site.news.from_gauntlets import ghosts_told
from arena_site.news.from_hours import hours_told
from arena_site.news.from_laurels import laurels_told
from arena_site.notifications.push.devices import forget_ended_subscriptions
from arena_site.notifications.push.reminders import remind
from arena_site.player_pages.account_closing import carry_out_deletions, forget_those_who_left
from combat.models import Hour
from combat.rules.versions import UnknownVersion

StepWork = Iterable[object]
"""A step's work. It pauses outside any transaction, so that an hour can go first."""


@dataclass(frozen=True, slots=True)
class Failure:
    step: str
    error: Exception

    @property
    def is_a_bug(self) -> bool:
        """Whether the error is unexpected, so that its traceback is worth logging."""
        foreseen = Error, OSError, ClockLeapt, UnknownVersion, WorkLeft, ArenaLost
        return not isinstance(self.error, foreseen)

    def __str__(self) -> str:
        if isinstance(self.error, Error | OSError):
            return f"The database cannot be used, so {self.step} must wait: {one_line(self.error)}"
        if isinstance(self.error, UnknownVersion):
            return f"No hour was run, since it waits for a newer worker. {self.error}"
        if isinstance(self.error, HourFailed | WorkLeft | ArenaLost):
            return str(self.error)
        return f"An error stopped {self.step}, which the next tick tries again: {self.error!r}"


def tick(on_hour: Callable[[Hour], object]) -> list[Failure]:
    """The database says what is due, so a tick that is doubled, late or lost does no harm.

    An error in one step spares the next. Only a lost database, or rules that this release lacks, stop them all.
    """
    failures: list[Failure] = []
    hour: datetime | None = None

    def attempt(step: str, work: Callable[[], StepWork], after_each: Callable[..., object]) -> None:
        try:
            for piece in work():
                after_each(piece)
        except Exception as error:
            failures.append(Failure(step, error))

    def let_a_new_hour_go_first(_piece: object = None) -> None:
        nonlocal hour
        if hour != (current := clock.hour_start(timezone.now())):
            hour = current
            attempt("the hour", _hours, on_hour)

    let_a_new_hour_go_first()
    # The news of an hour and the day's gauntlet are quick, so they go before the contests.
    steps = {
        "the news": hours_told,
        "the gauntlet": _gauntlet,
        "the contests": _contests,
        "the laurels": laurels_told,
        "the reminders": _in_one_piece(remind),
        "the housekeeping": _housekeeping,
        "the backup": _in_one_piece(daily_backup.start_if_due),
    }
    for step, work in steps.items():
        if not any(isinstance(each.error, UnknownVersion | ArenaLost) for each in failures):
            attempt(step, work, let_a_new_hour_go_first)
    return failures


def _hours() -> list[Hour]:
    refuse_an_empty_arena()  # a worker on a machine of its own is the only part that knows of the backups
    hours = run_due_hours()
    have_made_up_players_act(hours)
    return hours


def _gauntlet() -> StepWork:
    return () if _clock_has_leapt() else chain(open_the_day(), ghosts_told())


def _contests() -> StepWork:
    return () if _clock_has_leapt() else due_work()


def _in_one_piece(work: Callable[[], object]) -> Callable[[], StepWork]:
    return lambda: [work()]


def _housekeeping() -> StepWork:
    """Deletes what has expired. Nothing else does, and an arena is meant to be left alone, paused or not."""
    if not _clock_has_leapt() and not Hour.objects.filter(starts_at__gt=timezone.now()).exists():
        SessionStore.clear_expired()
        delete_old_signup_records()
        forget_ended_subscriptions()
        carry_out_deletions()
        forget_old_changes()
        delete_old_runs()
    forget_those_who_left()
    return ()


def _clock_has_leapt() -> bool:
    """Whether the clock is too far ahead to believe. Acting on it would close every contest and end every session."""
    last = Hour.objects.last()
    return last is not None and Arena.is_too_long_after(last)
