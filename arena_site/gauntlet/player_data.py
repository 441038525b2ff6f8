"""A player's runs: their download, and their removal when the player is banned or deletes their account."""

from typing import Any

from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.contests import season_scoring
from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import Feat
from arena_site.gauntlet.rules.appearance import dressed
from combat.rules.career import month_of


def take_back_all(player: Player) -> None:
    """Call it inside the transaction that closes an account. Past days' runs stay, since seasons rest on them."""
    for run in player.runs.filter(gauntlet__ends_at__gt=timezone.now()).select_related("gauntlet"):
        assert run.gauntlet
        Award.objects.filter(player=player, feat=Feat.GAUNTLET, source=run.gauntlet.pk).delete()
        season_scoring.add_up(month_of(run.gauntlet.starts_at), [player.pk])
        run.delete()
    player.runs.filter(gauntlet=None).delete()


def own_data(player: Player) -> dict[str, Any]:
    """Returns a player's part of data.json, which holds nothing that a run has yet to reach."""
    return {
        "gauntlet_runs": [
            {
                "gauntlet": run.gauntlet_id,
                "build": dressed(run.runner_in(run.fight_count).build).to_data(),
                "fights": [fight.to_data() for fight in run.fights],
                "counted": run.counted,
                "wins": run.wins,
                "expected_wins": run.expected_wins,
            }
            for run in player.runs.select_related("gauntlet").order_by("pk")
        ]
    }
