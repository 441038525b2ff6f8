"""Runs whichever hours the database says are due."""

import logging
import secrets
from collections import Counter
from datetime import datetime

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from arena_site.common import clock
from arena_site.common.database import is_storage_error, larger_sqlite_cache
from arena_site.hourly.models import Arena, SealedPlan
from arena_site.hourly.order_services import bring_back_future_orders
from arena_site.hourly.rules import hunters
from arena_site.hourly.rules.battle_order import Dismissal, battle_order
from arena_site.hourly.rules.play import Fought, play_battle, play_dismissal
from arena_site.hourly.running.fight_nights import begin_night, end_night
from arena_site.hourly.running.first_step import Opening, find_hunter
from arena_site.hourly.running.last_step import Closing
from arena_site.hourly.running.loading import Builds, likely_challengers, load_roster
from arena_site.hourly.running.saving import battle_row, save_battles, save_milestones
from arena_site.hourly.running.step_transactions import Overtaken, step, unchanged
from combat.hour_terms import Terms, terms_after
from combat.models import Hour
from combat.rules.meetings import Kind
from combat.rules.versions import rules_numbered
from titles.persistence import save_title

MOST_FAILURES = 3
BATTLES_A_COMMIT = 50
"""Battles are committed in batches, since a commit takes as long as a battle.

Any lost to a crash are fought again, with the same seeds.
"""

_LEAP = (
    "The clock says {now:%Y-%m-%d}, but the last hour was on {last:%Y-%m-%d}, so no hour will run. "
    "If the clock is wrong, set it. If it is right, run `resume`."
)

logger = logging.getLogger(__name__)


class HourFailed(Exception):
    pass


class ClockLeapt(HourFailed):
    pass


def run_due_hours(now: datetime | None = None, secret: str | None = None, effort: int = hunters.EFFORT) -> list[Hour]:
    """Finishes any interrupted hour, then runs the current one if it is still to do. Returns those it finished.

    Safe to call at any time, from any number of processes at once. `effort` is for a hunter's search. Raises
    UnknownVersion, having changed nothing, if a later release has played rules that this one does not have, and
    ClockLeapt if it is not told the time and the clock cannot be believed.
    """
    finished = []
    try:
        last = Hour.objects.last()
        if last and not last.finished:
            _attempt(last, effort)
            finished.append(last)
        start = clock.hour_start(now or timezone.now())
        if (last is None or start > last.starts_at) and not Arena.is_paused():
            terms = terms_after(last)
            if now is None and last and Arena.is_too_long_after(last):
                raise ClockLeapt(_LEAP.format(now=timezone.now(), last=last.starts_at))
            bring_back_future_orders(start)
            hour = _create(start, last, terms, secret or secrets.token_hex(32))
            _attempt(hour, effort)
            finished.append(hour)
    except Overtaken:
        pass
    return finished


def summary(hour: Hour) -> str:
    kinds = Counter(hour.battles.values_list("kind", flat=True))
    return (
        f"Hour {hour.number} ({hour.starts_at:%Y-%m-%d %H:%M:%S} UTC){' was cut short' if hour.cut_short else ''}: "
        f"{hour.battle_count} battles ({kinds[Kind.TITLE]} for a title, {kinds[Kind.DISPUTE]} in dispute), "
        f"{hour.orders.carried_out().count()} orders"
    )


def _create(start: datetime, last: Hour | None, terms: Terms, secret: str) -> Hour:
    hour = Hour(
        number=last.number + 1 if last else 1,
        starts_at=start,
        seconds=settings.ARENA_HOUR_SECONDS,
        elapsed=last.elapsed_at(start) if last else 0,
        rules_version=terms.rules.number,
        rules_changed_at=last.rules_changed_by(start, terms.rules.number) if last else None,
        battles_per_hour=terms.battles_per_hour,
        night_setting=terms.night_setting,
        house_plays=settings.ARENA_HOUSE,
        secret=secret,
    )
    hour.fight_night = hour.is_due_a_fight_night(last)
    try:
        with transaction.atomic():
            hour.save(force_insert=True)
            if hour.fight_night:
                begin_night(hour)
    except IntegrityError:
        raise Overtaken from None
    return hour


def _attempt(hour: Hour, effort: int) -> None:
    rules_numbered(hour.rules_version)  # if it is unknown, the hour is not at fault and must not be cut short
    if hour.failures < MOST_FAILURES:
        try:
            _play(hour, effort)
            return
        except Overtaken:
            raise
        except Exception as error:
            if is_storage_error(error):
                raise
            _count_failure(hour)
            if hour.failures < MOST_FAILURES:
                message = f"{hour} failed (attempt {hour.failures} of {MOST_FAILURES}) and will be resumed: {error!r}"
                raise HourFailed(message) from error
            logger.exception("%s failed %d times and is cut short", hour, MOST_FAILURES)
    _cut_short(hour)


def _play(hour: Hour, effort: int) -> None:
    roster, so_far = load_roster(hour)
    if not hour.opened:
        hunter = find_hunter(hour, roster, effort)
        with step(hour, opened=True):
            Opening(hour, roster, hunter).run()

    choices = SealedPlan.objects.unspent().choices() if hour.fight_night else {}
    builds = Builds()
    builds.fetch(likely_challengers(roster, hour.battles_per_hour))
    # After an error they go singly, so that an hour cut short keeps every battle before the bad one.
    batch_size = 1 if hour.failures else BATTLES_A_COMMIT
    batch: list[Fought] = []
    for item in battle_order(roster, hour.place, so_far, limit=hour.battles_per_hour):
        if isinstance(item, Dismissal):
            _commit(hour, batch)
            milestones = play_dismissal(roster, item)
            with step(hour, place=item.place):
                save_title(item.weight_class, named_challenger=None)
                save_milestones(milestones, hour)
        else:
            batch.append(play_battle(roster, item, builds.of(item.pairing), hour.secret, choices))
            if len(batch) == batch_size:
                _commit(hour, batch)
    _commit(hour, batch)
    _finish(hour, Closing(hour, roster))


def _commit(hour: Hour, batch: list[Fought]) -> None:
    """Saves the batch and empties it.

    The fighting is done before the transaction, which keeps SQLite's write lock short.
    """
    if batch:
        battles, last = [battle_row(fought, hour) for fought in batch], batch[-1].scheduled
        with step(hour, len(batch), place=last.place, battle_count=last.slot):
            save_battles(battles, batch)
        batch.clear()


def _finish(hour: Hour, closing: Closing | None, cut_short: bool = False) -> None:
    with larger_sqlite_cache(), step(hour, finished=True, cut_short=cut_short):
        if closing:
            closing.save()
        Arena.new_edition()
        if hour.fight_night:
            end_night(hour)


def _count_failure(hour: Hour) -> None:
    """Adds one to the failures of an hour.

    Workers that fail together count once, and one that was overtaken does not count.
    """
    if not Hour.objects.filter(**unchanged(hour), failures=hour.failures).update(failures=hour.failures + 1):
        raise Overtaken
    hour.failures += 1


def _cut_short(hour: Hour) -> None:
    try:
        _finish(hour, Closing(hour, load_roster(hour)[0]), cut_short=True)
    except Overtaken:
        raise
    except Exception as error:
        if is_storage_error(error):
            raise
        logger.exception("%s is closed without new scoreboards", hour)
        _finish(hour, None, cut_short=True)
