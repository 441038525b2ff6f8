"""The scouting report: who beats a gladiator, and why."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.throttle import costly, for_at_most
from arena_site.gladiator_pages.rivals import RIVALS_SHOWN, Rival, head_to_head, opponents_by_id
from combat.rules.events import Result
from combat.rules.meetings import MOST_MEETINGS
from combat.rules.scouting import Autopsy, fortune
from gladiators.models import Gladiator

_SCOUTED_BATTLES = 60
_SCOUTING_SECONDS = 0.5


@cached_for_visitors
@require_safe
@costly
def scouting_report(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator.objects.entered().select_related("owner"), pk=pk)
    rows = gladiator.appearances.select_related("battle__first", "battle__second").order_by("-battle_id")
    results, autopsy = [], Autopsy()
    for appearance in for_at_most(_SCOUTING_SECONDS, rows[:_SCOUTED_BATTLES]):
        battle, won = appearance.battle, appearance.result == Result.WIN
        side = int(battle.second_id == pk)
        results.append(((battle.first_chance, battle.second_chance)[side], won))
        if not won:
            transcript = battle.transcript()
            autopsy.add(transcript.report, side, transcript.builds[1 - side])
    beaten_by = [row for row in head_to_head(gladiator, "-loss")[:RIVALS_SHOWN] if row["loss"]]
    opponents = opponents_by_id(row["opponent"] for row in beaten_by)
    context = {
        "title": f"Scouting report: {gladiator.name}",
        "description": f"Who beats {gladiator.name} and why, and whether the dice are to blame.",
        "gladiator": gladiator,
        "fortune": fortune(results),
        "reasons": autopsy.reasons(),
        "damage": autopsy.by_type.most_common(),
        "damage_taken": autopsy.by_type.total(),
        "rivals": [Rival.of(row, opponents) for row in beaten_by],
        "most_meetings": MOST_MEETINGS,
    }
    return render(request, "gladiator_pages/scouting.html", context)
