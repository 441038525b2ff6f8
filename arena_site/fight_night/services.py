"""What a player can do about a fight night: seal a plan, pick a winner, and cheer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common.database import set_idle_timeout
from arena_site.fight_night.coming_fights import may_pick, opponents_of
from arena_site.fight_night.coming_night import ComingNight
from arena_site.fight_night.models import Cheer, Pick
from arena_site.fight_night.rules.cheers import MOST_CHEERS, Sign
from arena_site.hourly.models import Arena, SealedPlan
from arena_site.hourly.running.step_transactions import LONGEST_SILENCE
from arena_site.hourly.status import ArenaStatus
from combat.models import Battle, Hour
from combat.rules.plans import Choice
from gladiators.models import Gladiator


class Refused(Exception):
    """Its message is for the player."""


def seal_plan(player: Player, gladiator: Gladiator, choice: Choice, after_night: int) -> None:
    """Stores a plan for the player's own gladiator. An empty choice takes it back."""
    with _before_the_night(player, after_night) as arena:
        stored = SealedPlan.objects.unspent().filter(gladiator=gladiator)
        if not choice.halves:
            stored.delete()
            return
        fields: dict[str, object] = {"strike": choice.strike or "", "guard": choice.guard or ""}
        lineup = ComingNight.load(arena).lineup if arena.rules.plans else []
        title = next((each for each in lineup if gladiator in each.next_fighters), None)
        if title:
            fields["opponents"] = [each.pk for each in opponents_of(gladiator, title)]
        if stored.update(**fields):
            return
        # An hour that is running may have withdrawn it since the line-up was worked out.
        if title is None or not Gladiator.objects.filter(pk=gladiator.pk, record__withdrawn_in=None).exists():
            raise Refused(_("That gladiator is not in the line-up now, so no plan was sealed."))
        SealedPlan.objects.create(gladiator=gladiator, **fields)


def make_pick(player: Player, weight_class: str, winner: int, loser: int, after_night: int) -> None:
    """Picks a gladiator, by id, to beat another. It replaces the player's pick in that class."""
    with _before_the_night(player, after_night) as arena:
        lineup = ComingNight.load(arena).lineup if arena.rules.fight_nights else []
        title = next((each for each in lineup if each.weight_class == weight_class), None)
        if title is None or {winner, loser} != {each.pk for each in title.next_fighters}:
            raise Refused(_("That fight is no longer in the line-up, so your pick was not saved."))
        if not may_pick(player.pk, title):
            raise Refused(_("You cannot pick a fight that your own gladiator is in."))
        fighters = {"gladiator_id": winner, "opponent_id": loser}
        Pick.objects.update_or_create(fighters, player=player, weight_class=weight_class, night=None)


def take_back_pick(player: Player, weight_class: str, after_night: int) -> None:
    with _before_the_night(player, after_night):
        Pick.objects.waiting().filter(player=player, weight_class=weight_class).delete()


@transaction.atomic
def cheer(player: Player, battle: Battle, sign: Sign, event: int) -> None:
    Player.objects.lock_for_update(player.pk)
    if Cheer.objects.filter(player=player, battle=battle).count() >= MOST_CHEERS:
        raise Refused(_("You have used all your cheers for this fight."))
    Cheer.objects.create(player=player, battle=battle, sign=sign, event=event)


def take_back_cheers(player: Player, battle: Battle) -> None:
    Cheer.objects.filter(player=player, battle=battle).delete()


@contextmanager
def _before_the_night(player: Player, after_night: int) -> Iterator[ArenaStatus]:
    """A transaction that commits before the next night begins, or is refused.

    `after_night` is the last night when the player's page was drawn, so that an old page cannot act on a later one.
    """
    with transaction.atomic():
        set_idle_timeout(LONGEST_SILENCE)
        Player.objects.lock_for_update(player.pk)
        Arena.hold()
        if Hour.objects.filter(fight_night=True, finished=False).exists():
            raise Refused(_("Fight night has begun, so plans and picks are closed. Nothing was changed."))
        arena = ArenaStatus()
        if arena.last_night_number != after_night:
            raise Refused(_("That fight night has already been fought. Nothing was changed."))
        yield arena
