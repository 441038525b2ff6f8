"""Scores and saves a player's answer to the puzzle."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.contests import season_scoring
from arena_site.contests.models import Answer, Puzzle
from arena_site.contests.rules import puzzles, trials
from arena_site.contests.rules.seasons import STARS_FOR_A_POINT
from arena_site.contests.services.sealed_entries import Refused
from gladiators.draft_saving import check_for_saving
from gladiators.rules.build import Build
from gladiators.rules.costs import points


def answer_puzzle(player: Player, puzzle: Puzzle, build: Build, now: datetime | None = None) -> Answer:
    """Returns the player's best answer, which is this one only if it beats their last."""
    check_for_saving(build, twist=puzzle.twist)
    chance = puzzle.trial.chance(build)
    score = trials.score_for(chance)
    stars = trials.stars_for(score, puzzle.par)
    with transaction.atomic():
        Player.objects.lock_for_update(player.pk)
        now = now or timezone.now()
        if not puzzle.is_open(now):
            raise Refused(_("%(puzzle)s has ended, so that answer did not count.") % {"puzzle": puzzle})
        best = player.answers.filter(puzzle=puzzle).first()
        if best and (best.score, -best.points) >= (score, -points(build)):
            return best
        if stars >= STARS_FOR_A_POINT > (best.stars if best else 0):
            season_scoring.give([season_scoring.for_puzzle(player.pk, puzzle, now)])
        streak = puzzles.streak_with(stars, puzzle.streak_brought_by(player))
        marks = {"chance": chance, "score": score, "stars": stars, "streak": streak, "points": points(build)}
        fields = Answer.fields_for(build) | marks | {"answered_at": now}
        return Answer.objects.update_or_create(fields, puzzle=puzzle, owner=player)[0]
