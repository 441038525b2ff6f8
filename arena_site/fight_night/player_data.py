"""A player's plans, picks and cheers: their download, and their removal on a ban or a deletion."""

from typing import Any

from arena_site.accounts.models import Player
from arena_site.fight_night.models import Cheer, Pick
from arena_site.hourly.last_night import HiddenNight
from arena_site.hourly.models import Arena, SealedPlan


def take_back_all(player: Player) -> None:
    """Call it inside the transaction that closes an account. Settled picks stay, since seasons rest on them."""
    Arena.hold()  # A night that is beginning takes this lock before it takes the picks.
    Pick.objects.filter(player=player, is_settled=False).delete()
    Cheer.objects.filter(player=player).delete()


def own_data(player: Player, hidden: HiddenNight) -> dict[str, Any]:
    # Only the loser of a dispute keeps its plan, so a hidden fighter's is left out whether or not it was spent.
    own = SealedPlan.objects.filter(gladiator__owner=player).select_related("gladiator").order_by("pk")
    plans = [each for each in own if each.gladiator not in hidden or each.battle_id not in (None, *hidden.battles)]
    picks = Pick.objects.filter(player=player).exclude(battle__in=hidden.battles).order_by("pk")
    return {
        "plans": [
            {
                "gladiator": each.gladiator_id,
                "strike": each.strike or None,
                "guard": each.guard or None,
                "battle": each.battle_id,
            }
            for each in plans
        ],
        "picks": list(picks.values("gladiator", "opponent", "night", "battle", "points")),
        "cheers": list(Cheer.objects.filter(player=player).order_by("pk").values("battle", "sign", "event")),
    }
