"""Replays each gauntlet's par and every run, and names each stored value that differs.

Tracks are taken as inputs. Nothing is said of a gift or a ghost, since the day may not have ended.
"""

from collections import Counter
from collections.abc import Iterator

from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import Feat
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules import scores
from arena_site.gauntlet.rules.drawing import DrawnDay
from arena_site.gauntlet.rules.tracks import FIGHTS
from arena_site.gauntlet.services import award_for
from arena_site.hourly.audit.comparing import compare, same

_AT_ONCE = 100
_DAMAGED = (LookupError, TypeError, ValueError)


def gauntlet_differences() -> Iterator[str]:
    """Call it inside `snapshot()` if the arena may be running."""
    for gauntlet in Gauntlet.objects.order_by("pk").iterator(_AT_ONCE):
        try:
            drawn = DrawnDay.of(gauntlet.track)
        except _DAMAGED as error:
            yield f"Gauntlet {gauntlet.pk} cannot be replayed: {type(error).__name__}."
            continue
        yield from compare(f"Gauntlet {gauntlet.pk}", gauntlet, {"par": drawn.par})
        if gauntlet.par_choices != list(drawn.par_choices):
            yield f"Gauntlet {gauntlet.pk}: its par's choices are not the best ones."

    earned = Counter[tuple[int, int, int, int]]()
    for run in Run.objects.select_related("gauntlet").order_by("pk").iterator(_AT_ONCE):
        label = f"Gauntlet {run.gauntlet_id}, run {run.pk}" if run.gauntlet else f"Practice run {run.pk}"
        try:
            yield from _replay(label, run)
        except _DAMAGED as error:
            yield f"{label} cannot be replayed: {type(error).__name__}."
        if award := award_for(run, run.played_at):
            earned[award.player_id, award.month, award.source, award.points] += 1
    earned.subtract(Award.objects.filter(feat=Feat.GAUNTLET).values_list("player", "month", "source", "points"))
    for (player, month, source, _points), missing in earned.items():
        if missing:
            fault = "is missing" if missing > 0 else "was not earned"
            yield f"Season {month}: an award to player {player} for gauntlet {source} {fault}."


def _replay(label: str, run: Run) -> Iterator[str]:
    choices = run.choices
    for step, stored in enumerate(run.fights):
        fought = run.track.fight_after(choices[:step], stored.choice, stored.seed)
        if fought.outcome != stored.outcome:
            yield f"{label}: fight {step + 1} does not end as it is stored."
        if not same(list(stored.chances), list(fought.chances)):
            yield f"{label}: the chances of fight {step + 1} are not as they are stored."
    counted = run.counted_fights if run.gauntlet else []
    totals = {"wins": scores.wins_in(counted), "expected_wins": scores.expected_wins_in(counted)}
    yield from compare(label, run, {"fight_count": len(choices), "counted": len(counted), **totals})
    if (len(counted) == FIGHTS) != bool(run.gauntlet and run.finished_at and run.gauntlet.is_open(run.finished_at)):
        yield f"{label}: its time of finishing does not fit the fights that counted."
