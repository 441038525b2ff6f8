"""Services for sending, answering, declining and blocking challenges."""

from datetime import datetime
from random import Random
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.contests import round_storage
from arena_site.contests.lifecycle import end_all_unfought, end_unfought, open_contest
from arena_site.contests.models import Contest, Entry, NoChallenges, State
from arena_site.contests.models.contests import ContestQuerySet
from arena_site.contests.rules import formats, matches
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.limits import HOURS_TO_ANSWER, MOST_OPEN_CHALLENGES
from arena_site.contests.services.sealed_entries import Refused, locked_if_open, seal
from arena_site.contests.services.unfought_limits import check_may_open
from arena_site.hourly.models import Arena
from gladiators.draft_saving import check_for_saving, form_mark
from gladiators.rules.build import Build
from gladiators.rules.twists import Twist


@transaction.atomic
def challenge(
    player: Player,
    twist: Twist,
    build: Build,
    taunt: str = "",
    opponent: Player | None = None,
    *,
    token: UUID | None = None,
    now: datetime | None = None,
    rng: Random | None = None,
) -> Contest:
    """With no `opponent`, the first to answer its link takes it. The same challenge sent twice opens one duel."""
    check_for_saving(build, taunt, twist=twist)
    if opponent:
        opponent = Player.objects.hold(player.pk, opponent.pk)[opponent.pk]
    Player.objects.lock_for_update(player.pk)
    now = now or timezone.now()
    mark = form_mark(token, player.pk, twist.key, opponent and opponent.pk, Entry.fields_for(build), taunt)
    for duel in open_challenges(player, opponent, now).filter(twist_key=twist.key, taunt=taunt):
        # Two taps on a link open two forms, so a named opponent's is known by its contents alone.
        if (opponent or duel.form_token == mark) and duel.entries.get(owner=player).build == build:
            seal(player, duel, build, now)  # The entry is sealed again, since its look may have changed.
            return duel
    check_may_challenge(player, opponent, now)
    Contest.objects.filter(form_token=mark).update(form_token=None)
    details = {"host": player, "opponent": opponent, "taunt": taunt, "form_token": mark, "opened_at": now}
    duel = open_contest(Format.DUEL, twist, now + HOURS_TO_ANSWER * clock.hour_length(), rng, **details)
    seal(player, duel, build, now)
    return duel


def open_challenges(player: Player, opponent: Player | None, now: datetime | None = None) -> ContestQuerySet:
    return Contest.objects.duels().taking_entries(now).filter(host=player, opponent=opponent)


@transaction.atomic
def amend(challenger: Player, duel: Contest, build: Build, taunt: str, now: datetime | None = None) -> None:
    check_for_saving(build, taunt, twist=duel.twist)
    seal(challenger, duel, build, now)
    Contest.objects.filter(pk=duel.pk).update(taunt=taunt)


def check_may_challenge(player: Player, opponent: Player | None, now: datetime | None = None) -> None:
    if opponent == player:
        raise Refused(_("You cannot challenge yourself."))
    if opponent:
        refusals = NoChallenges.objects.filter(Q(challenger=None) | Q(challenger=player), player=opponent)
        if not opponent.is_active or refusals.exists():
            raise Refused(_("%(player)s is not taking challenges.") % {"player": opponent.username})
    if Contest.objects.duels().taking_entries(now).filter(host=player).count() >= MOST_OPEN_CHALLENGES:
        raise Refused(
            _("You have %(limit)s challenges open, which is the limit. Cancel one, or wait for an answer.")
            % {"limit": MOST_OPEN_CHALLENGES}
        )
    check_may_open(player, now or timezone.now(), tells_anyone=opponent is not None)


@transaction.atomic
def answer(player: Player, duel: Contest, build: Build, now: datetime | None = None) -> None:
    """Fights the match at once. The same answer sent twice is fought once, and is not an error."""
    Player.objects.lock_for_update(player.pk)
    if (fought_with := duel.entries.revealed().filter(owner=player).first()) and fought_with.build == build:
        return
    duel = locked_if_open(duel, now)
    check_may_answer(player, duel)
    entries = [duel.entries.get(owner=duel.host_id), seal(player, duel, build, now)]
    duel.opponent, duel.closes_at = player, now or timezone.now()
    duel.save(update_fields=["opponent", "closes_at"])
    round_storage.reveal(duel, entries)
    (match,) = formats.next_round(Format.DUEL, len(entries), [])
    fought = matches.fought(match, entries[0].build, entries[1].build, duel.secret)
    round_storage.save_round(duel, entries, [fought], hour=None)


def check_may_answer(player: Player, duel: Contest) -> None:
    if duel.host_id == player.pk:
        raise Refused(_("You cannot answer your own challenge."))
    if duel.opponent_id not in (None, player.pk):
        raise Refused(_("This challenge is for another player."))
    if Arena.is_paused():
        raise Refused(_("The arena is paused, so no duel can be answered until it starts again."))


@transaction.atomic
def decline(player: Player, duel: Contest, now: datetime | None = None) -> None:
    if duel.opponent_id != player.pk:
        raise Refused(_("Only the player who was challenged can decline."))
    end_unfought(locked_if_open(duel, now), State.DECLINED)


@transaction.atomic
def refuse_challenges(player: Player, challenger: Player | None) -> None:
    """Blocks challenges from one player or from everyone, and declines those that are waiting."""
    Player.objects.lock_for_update(player.pk)
    NoChallenges.objects.get_or_create(player=player, challenger=challenger)
    waiting = Contest.objects.taking_entries().filter(opponent=player)
    end_all_unfought(waiting.filter(host=challenger) if challenger else waiting, State.DECLINED)


def take_challenges(player: Player, challenger: Player | None) -> None:
    NoChallenges.objects.filter(player=player, challenger=challenger).delete()
