"""What the puzzle and a lesson share: the builder with bosses to beat, and the fights that follow an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.common.request_type import Request
from arena_site.contests.builder_under_twist import UnderATwist
from arena_site.contests.rules import trials
from arena_site.contests.rules.trials import Boss, Trial
from arena_site.workshop.odds_panels import MatchUp, summed_up
from arena_site.workshop.opponent_queries import Opponent
from combat.ceremonies import Introduction
from combat.replay import Replay, replay_page
from combat.rules.advice import rounds_to_knock_out
from combat.rules.exhibition import Exhibition
from combat.rules.odds import Odds
from combat.transcript import Transcript
from gladiators.rules.build import Build
from gladiators.sheet import Sheet


@dataclass(frozen=True, slots=True)
class BossOdds:
    """How a build stands against one boss."""

    boss: Boss
    odds: Odds
    rounds_to_win: float | None
    rounds_to_lose: float | None


class ForATrial(UnderATwist):
    is_sealed = False
    not_kept: str | Promise = gettext_lazy("That score is not saved.")

    def __init__(self, trial: Trial, par: int, address: str) -> None:
        self.trial, self.par, self.twist, self.url = trial, par, trial.twist, address

    def opponents(self, request: Request) -> list[Opponent]:
        return [Opponent(boss.build, boss.luck, is_of_a_contest=True) for boss in self.trial.bosses]

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        return super().context(request, sheet) | {"trial": self.trial, "star_scores": trials.star_scores(self.par)}

    def odds(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        build, odds = sheet.review.build, self.trial.odds(sheet.review.build)
        prospects = _prospects(build, self.trial.bosses, odds)
        trouble = min(prospects, key=lambda each: (each.odds.first, each.rounds_to_lose or float("inf")))
        score = trials.score_for(trials.chance_of_all(odds))
        return summed_up(sheet, [MatchUp(Opponent(trouble.boss.build), trouble.odds, bout=True)]) | {
            "prospects": prospects,
            "trouble": trouble,
            "score": score,
            "stars": trials.stars_for(score, self.par),
            "next_star": next((needed for needed in trials.star_scores(self.par) if needed > score), None),
        }


def _prospects(build: Build, bosses: Sequence[Boss], odds: Sequence[Odds]) -> list[BossOdds]:
    return [
        BossOdds(boss, each, rounds_to_knock_out(build, boss.build), rounds_to_knock_out(boss.build, build))
        for boss, each in zip(bosses, odds, strict=True)
    ]


def fight_page(request: Request, trial: Trial, build: Build, number: int, template: str, **extra: Any) -> HttpResponse:
    """Replays a build against the boss with this number. Its log and charts are those of the same exhibition."""
    if number > len(trial.bosses):
        raise Http404
    boss, odds = trial.bosses[number - 1], trial.odds(build)[number - 1]
    builds, luck = (build, boss.build), (trial.luck, boss.luck)
    seed = crc32(repr(builds).encode())  # A reload then shows the same fight.
    url = reverse("exhibition", args=[Exhibition(builds, seed, luck, bout=True).token()])
    show = Replay(Transcript.fought(builds, luck, seed, bout=True), (None, None), url, "exhibition")
    heading = _("The boss")
    if len(trial.bosses) > 1:
        heading = _("Boss %(number)s of %(total)s") % {"number": number, "total": len(trial.bosses)}
    return replay_page(
        request,
        show,
        heading,
        (odds.first, odds.second),
        template,
        introductions=[Introduction(), Introduction(motto=_(boss.motto))],
        next_boss=number + 1 if number < len(trial.bosses) else None,
        **extra,
    )
