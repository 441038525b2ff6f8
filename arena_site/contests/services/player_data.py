"""A player's data in contests: its download, and its removal when they are banned or delete their account."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.contests import season_scoring
from arena_site.contests.lifecycle import end_all_unfought
from arena_site.contests.models import Award, Contest, ContestReport, NoChallenges, State
from arena_site.contests.rules.seasons import FEATS_OF_AN_HOUR, Feat
from arena_site.contests.signals import Reason
from arena_site.hourly.last_night import HiddenNight
from combat.rules.career import month_of


def take_back_all(player: Player) -> None:
    """Call it inside the transaction that closes an account. What is revealed stays, and hosted contests go on."""
    undrawn = Contest.objects.filter(state=State.OPEN)
    theirs = undrawn.filter(Q(pk__in=player.entries.values("contest")) | Q(opponent=player))
    list(theirs.order_by("pk").select_for_update(no_key=True))  # The locks stop any draw meanwhile.
    end_all_unfought(undrawn.duels().filter(host=player), State.CALLED_OFF)
    end_all_unfought(undrawn.duels().filter(opponent=player), State.LAPSED, Reason.OPPONENT_GONE)
    player.entries.sealed().delete()
    for answer in player.answers.filter(puzzle__ends_at__gt=timezone.now()).select_related("puzzle"):
        Award.objects.filter(player=player, feat=Feat.PUZZLE, source=answer.puzzle_id).delete()
        season_scoring.add_up(month_of(answer.puzzle.starts_at), [player.pk])
        answer.delete()


def forget(player: Player) -> None:
    Contest.objects.filter(host=player).exclude(taunt="").update(taunt="")
    NoChallenges.objects.filter(Q(player=player) | Q(challenger=player)).delete()
    ContestReport.objects.filter(reporter=player).delete()


def own_data(player: Player, hidden: HiddenNight) -> dict[str, Any]:
    """Returns a player's part of data.json, which holds nobody else's build."""
    entries = player.entries.select_related("contest").order_by("pk")
    opened = Contest.objects.filter(host=player).order_by("pk")
    awards = Award.objects.filter(player=player).order_by("pk")
    if hidden.night:
        awards = awards.exclude(feat__in=FEATS_OF_AN_HOUR, earned_at__gte=hidden.night.starts_at)
    return {
        "contests_opened": [_contest(each) | {"name": each.name, "taunt": each.taunt} for each in opened],
        "contest_entries": [
            {"contest": _contest(each.contest), "build": each.build.to_data(), "rank": each.rank} for each in entries
        ],
        "puzzle_answers": [
            {"puzzle": each.puzzle_id, "build": each.build.to_data(), "chance": each.chance, "stars": each.stars}
            for each in player.answers.order_by("puzzle")
        ],
        "season_points": list(awards.values("month", "feat", "points", "earned_at")),
        "challenges_refused_from": [
            name or "everyone"
            for name in NoChallenges.objects.filter(player=player).values_list("challenger__username", flat=True)
        ],
        "contest_reports": list(ContestReport.objects.filter(reporter=player).values("contest", "note", "made_at")),
    }


def _contest(contest: Contest) -> dict[str, Any]:
    return {"id": contest.pk, "kind": contest.kind, "twist": contest.twist_key, "state": contest.state}
