"""One fight of a run: its short replay, and then what each gift would have given."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena_site.accounts.blocking import WordFilter
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.gauntlet.cards import Card, as_shown, cards_for
from arena_site.gauntlet.models import Run
from arena_site.gauntlet.opponents import opponents_in
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.verdicts import best_choices, has_a_best_gift, verdict
from arena_site.gauntlet.views.ending import gone
from combat.ceremonies import Introduction
from combat.replay import Replay, ring_for
from combat.rules.exhibition import Exhibition
from combat.rules.odds import exact_odds
from combat.transcript import Transcript


@dataclass(frozen=True, slots=True)
class TurnedCard:
    card: Card
    chance: float | None
    is_taken: bool
    is_best: bool


@require_safe
@never_cache
@costly
def fight(request: Request, key: str, number: int) -> HttpResponse:
    run = Run.objects.select_related("gauntlet").filter(key=key).first()
    if run is None:
        return gone(request)
    if number > run.fight_count or not Reader.of(request).owns(run):
        return redirect(run)
    fought, offer, words = run.fights[number - 1], run.track.offers[number - 1], WordFilter()
    before, runner = run.runner_in(number - 1), run.runner_in(number)
    (opponent,) = opponents_in(run.track, number, 1, words)
    builds, luck = (as_shown(runner.build, words), opponent.build), (runner.luck, opponent.runner.luck)
    url = reverse("exhibition", args=[Exhibition(builds, fought.seed, luck, bout=True).token()])
    replay = Replay(Transcript.fought(builds, luck, fought.seed, bout=True), (None, None), url, "exhibition")
    chances = fought.chance, exact_odds(*builds, luck, bout=True).second
    good = best_choices(fought) if has_a_best_gift(fought) else []
    context = ring_for(replay, chances, [Introduction(role=_("You")), Introduction(opponent)]) | {
        "title": run.heading,
        "run": run,
        "number": number,
        "replay": replay,
        "result": fought.outcome.result_for(0),
        "fights_before": run.fights[: number - 1],
        "fights_after": run.fights[:number],
        "turned": [
            TurnedCard(card, fought.chances[card.choice], card.choice == fought.choice, card.choice in good)
            for card in cards_for(before, offer)
        ],
        "verdict": verdict(before, offer, opponent.runner, fought),
    }
    return render(request, "gauntlet/fight.html", context)
