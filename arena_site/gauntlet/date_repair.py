"""Repairs gauntlets and runs after the clock has run ahead."""

from datetime import datetime

from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import Feat
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.services import give_points


def redate_gauntlets(now: datetime) -> None:
    """Deletes the gauntlets of days to come. Call it before the seasons are added up again."""
    early = Gauntlet.objects.filter(starts_at__gt=now)
    Award.objects.filter(feat=Feat.GAUNTLET, source__in=early.values("pk")).delete()
    Run.objects.filter(gauntlet__in=early).delete()
    early.delete()
    Gauntlet.objects.filter(ends_at__gt=now).update(is_told=False)
    for run in Run.objects.filter(played_at__gt=now).select_related("gauntlet"):
        run.played_at = now
        if run.gauntlet and run.gauntlet.is_open(now):  # Only the fast clock had ended its day.
            run.count_its_fights(now)
            give_points(run, now)
        run.save()
