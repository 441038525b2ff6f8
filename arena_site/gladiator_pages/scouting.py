"""The scouting report: who beats a gladiator, and why."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.throttle import costly, for_at_most
from arena_site.gladiator_pages.head_to_head import OPPONENTS_SHOWN, HeadToHead, opponents_by_id, records_by_opponent
from combat.rules.events import Result
from combat.rules.meetings import MOST_MEETINGS
from combat.rules.scouting import LossAnalysis, judge_the_dice
from gladiators.models import Gladiator

_SCOUTED_BATTLES = 60
_SCOUTING_SECONDS = 0.5


@cached_for_visitors
@require_safe
@costly
def scouting_report(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator.objects.entered().select_related("owner"), pk=pk)
    rows = gladiator.appearances.select_related("battle__first", "battle__second").order_by("-battle_id")
    results, losses = [], LossAnalysis()
    for appearance in for_at_most(_SCOUTING_SECONDS, rows[:_SCOUTED_BATTLES]):
        battle, won = appearance.battle, appearance.result == Result.WIN
        side = 0 if battle.first_id == pk else 1
        results.append((battle.second_chance if side else battle.first_chance, won))
        if not won:
            transcript = battle.transcript()
            losses.add(transcript.report, side, transcript.builds[1 - side])
    beaten_by = [row for row in records_by_opponent(gladiator, "-loss")[:OPPONENTS_SHOWN] if row["loss"]]
    opponents = opponents_by_id(row["opponent"] for row in beaten_by)
    context = {
        "title": _("Scouting report: %(name)s") % {"name": gladiator.name},
        "description": _("Who beats %(name)s, and why.") % {"name": gladiator.name},
        "gladiator": gladiator,
        "dice": judge_the_dice(results),
        "reasons": losses.reasons(),
        "damage": losses.by_type.most_common(),
        "damage_taken": losses.by_type.total(),
        "rivals": [HeadToHead.of(row, opponents) for row in beaten_by],
        "most_meetings": MOST_MEETINGS,
    }
    return render(request, "gladiator_pages/scouting.html", context)
