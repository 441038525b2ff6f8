"""Makes runs, and stores their choices."""

from datetime import datetime
from itertools import count
from random import Random
from string import ascii_lowercase

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena_site.accounts.models import Player
from arena_site.common.tokens import TOKEN_LETTERS
from arena_site.contests import season_scoring
from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import Feat, gauntlet_points
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.drawing import draw_track
from arena_site.gauntlet.rules.tracks import FIGHTS, Fight
from combat.rules.career import month_of
from combat.transcript import random_seed
from gladiators.rules.invented_names import gladiator_name

_CHANGED_BY_A_FIGHT = ("fights_data", "fight_count", "played_at", "counted", "wins", "expected_wins", "finished_at")


class Overtaken(Exception):
    """Another request has changed the run, or begun one in its place, so this choice was not stored."""


class TooLate(Exception):
    """The day ended before the run's first choice."""


def new_daily_run(reader: Reader, gauntlet: Gauntlet) -> Run:
    """Returns a run that is stored only with its first choice. Its name is the same each time that it is asked for."""
    name = gladiator_name(Random(f"{reader.identity} {gauntlet.day}"))
    return Run(gauntlet=gauntlet, name=name, owner_id=reader.player_id, visitor=reader.visitor)


def new_practice_run(reader: Reader, after: Run | None) -> Run:
    """Returns a run that is stored only with its first choice, in place of the one that it comes `after`.

    It is the same each time that it is asked for, and nobody can work out its track from its key.
    """
    rng = Random(salted_hmac("arena.practice", f"{reader.identity} {after and after.key}", algorithm="sha256").digest())
    keys = ("".join(rng.choices(ascii_lowercase, k=TOKEN_LETTERS)) for _ in count())
    key = next(each for each in keys if not Run.objects.filter(key=each).exclude(pk__in=reader.runs).exists())
    track, name = draw_track(rng, {}), gladiator_name(rng)
    return Run(key=key, practice_data=track.to_data(), name=name, owner_id=reader.player_id, visitor=reader.visitor)


def choose(run: Run, choice: int, now: datetime | None = None, seed: int | None = None) -> None:
    """Takes a gift and fights, in one write. Only a simulation passes a `seed`.

    It raises CannotTake, Overtaken or TooLate if it stores nothing.
    """
    fight = run.track.fight_after(run.choices, choice, random_seed() if seed is None else seed)
    with transaction.atomic():
        if run.owner_id:
            Player.objects.lock_for_update(run.owner_id)
        now, points_before = now or timezone.now(), gauntlet_points(run.wins)
        _add(run, fight, now)
        if run.pk:
            _update(run)
        else:
            _insert(run)
        if gauntlet_points(run.wins) > points_before:
            give_points(run, now)


def award_for(run: Run, now: datetime) -> Award | None:
    points = gauntlet_points(run.wins)
    if not (points and run.owner_id and run.gauntlet):
        return None
    where = {"month": month_of(run.gauntlet.starts_at), "source": run.gauntlet.pk}
    return Award(player_id=run.owner_id, feat=Feat.GAUNTLET, points=points, earned_at=now, **where)


def give_points(run: Run, now: datetime) -> None:
    """A run has one award, which grows with its wins."""
    if award := award_for(run, now):
        Award.objects.filter(player=award.player_id, month=award.month, feat=award.feat, source=award.source).delete()
        season_scoring.give([award])


def _add(run: Run, fight: Fight, now: datetime) -> None:
    counts = run.next_fight_counts(now)
    run.fights_data = [*run.fights_data, fight.to_stored()]
    run.fight_count, run.played_at = len(run.fights_data), now
    if counts:
        run.count_its_fights(now)


def _update(run: Run) -> None:
    as_it_was = Run.objects.filter(pk=run.pk, fight_count=run.fight_count - 1, visitor=run.visitor)
    if not as_it_was.update(**{field: getattr(run, field) for field in _CHANGED_BY_A_FIGHT}):
        raise Overtaken


def _insert(run: Run) -> None:
    """A practice run takes the place of a finished one, and never of one that is under way."""
    if not run.gauntlet:
        Reader(run.owner_id, run.visitor).runs.for_practice().filter(fight_count=FIGHTS).delete()
    elif not run.counted:
        raise TooLate
    try:
        run.save()
    except IntegrityError:
        raise Overtaken from None
