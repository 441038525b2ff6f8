"""Removes the gauntlets that were opened while the clock was ahead."""

from datetime import datetime

from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import Feat
from arena_site.gauntlet.models import Gauntlet, Run


def drop_gauntlets_to_come(now: datetime) -> None:
    """Call it before the seasons are added up again."""
    early = Gauntlet.objects.filter(starts_at__gt=now)
    Award.objects.filter(feat=Feat.GAUNTLET, source__in=early.values("pk")).delete()
    Run.objects.filter(gauntlet__in=early).delete()
    early.delete()
    Gauntlet.objects.filter(ends_at__gt=now).update(is_told=False)
    Run.objects.filter(played_at__gt=now).update(played_at=now)
