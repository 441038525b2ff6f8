"""Writes the news of contests and clubs as it happens."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Max
from django.dispatch import receiver
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests import signals
from arena_site.contests.models import Contest, State, StoredTie
from arena_site.contests.signals import Reason
from arena_site.news.models import Delivery, Item, Outlet, Topic
from arena_site.news.publish import fold_of, for_their_clubs, tell
from gladiators.models import Gladiator


@receiver(signals.moved_on)
def contest_moved_on(contest: Contest, reason: Reason | None, **_: object) -> None:
    items = list(_of_duel(contest, reason) if contest.is_duel else _of_cup(contest, reason))
    at = _finished_at(contest) if contest.state == State.FINISHED else timezone.now()
    for item in items:
        item.contest, item.at = contest, at
    tell([*items, *(for_their_clubs(items) if contest.daily else [])])


def _with_reason(reason: str | None) -> dict[str, str]:
    return {"reason": reason} if reason else {}


def _finished_at(contest: Contest) -> datetime:
    """Dates a contest by its last hour, as the news of hours is dated."""
    return StoredTie.objects.filter(contest=contest).aggregate(last=Max("hour__starts_at"))["last"] or contest.closes_at


def _of_duel(duel: Contest, reason: Reason | None) -> Iterator[Item]:
    if duel.state == State.LAPSED:
        yield Item(player_id=duel.host_id, topic=Topic.LAPSED, params=_with_reason(reason))
    if duel.opponent_id is None:
        return
    if duel.state == State.OPEN:
        yield Item(player_id=duel.opponent_id, topic=Topic.CHALLENGED)
        yield from (Item(club=club, topic=Topic.CHALLENGED) for club in _clubs_of_both(duel))
        return
    challenge = fold_of(Item(topic=Topic.CHALLENGED, contest=duel))
    # The challenge no longer waits for an answer, so it stops being big news.
    Item.objects.filter(player=duel.opponent_id, fold=challenge).update(is_big=False)
    Delivery.objects.filter(item__fold=challenge).delete()
    if duel.state == State.DECLINED:
        yield Item(player_id=duel.host_id, topic=Topic.DECLINED)
    elif duel.state == State.FINISHED:
        yield Item(player_id=duel.host_id, topic=Topic.DUEL_FOUGHT, is_big=True)
        yield from (Item(club=club, topic=Topic.DUEL_FOUGHT) for club in _clubs_of_both(duel))


def _clubs_of_both(duel: Contest) -> list[Club]:
    return list(Club.objects.filter(memberships__player=duel.host_id).filter(memberships__player=duel.opponent_id))


def _of_cup(cup: Contest, reason: Reason | None) -> Iterator[Item]:
    if cup.state == State.FINISHED:
        yield from _of_result(cup)
    elif cup.state == State.CALLED_OFF:
        yield from _of_call_off(cup, reason)
    elif cup.club:
        yield Item(club=cup.club, topic=Topic.OPENED, about_club=cup.club)
        members = cup.club.memberships.exclude(player=cup.host_id or 0)
        yield from (Item(player_id=each.player_id, topic=Topic.OPENED, about_club=cup.club) for each in members)


def _of_result(cup: Contest) -> Iterator[Item]:
    ranks = dict(cup.entries.filter(owner__has_left=False).values_list("owner", "rank"))
    for owner, rank in ranks.items():
        yield Item(player_id=owner, topic=Topic.WON if rank == 1 else Topic.PLACED, params={"rank": rank})
    winner = cup.winner.owner_id if cup.winner else None
    if cup.club and winner:
        yield Item(club=cup.club, topic=Topic.WON, actor_id=winner)
    if (host := _host_to_tell(cup)) and host not in ranks:
        yield Item(player_id=host, topic=Topic.HOSTED, actor_id=winner)


def _of_call_off(cup: Contest, reason: Reason | None) -> Iterator[Item]:
    """Tells whoever had heard of the contest or entered it, except the player who canceled it."""
    players = {*cup.entries.filter(owner__has_left=False).values_list("owner", flat=True), _host_to_tell(cup)}
    if cup.club:
        players.update(cup.club.memberships.values_list("player", flat=True))
        yield Item(club=cup.club, topic=Topic.CALLED_OFF, params=_with_reason(reason))
    callers = {Reason.BY_HOST: cup.host_id, Reason.BY_FOUNDER: cup.club.founder_id if cup.club else None}
    for player in sorted(filter(None, players - {callers.get(reason) if reason else None})):
        yield Item(player_id=player, topic=Topic.CALLED_OFF, about_club=cup.club, params=_with_reason(reason))


def _host_to_tell(cup: Contest) -> int | None:
    """A host who has left the contest's club hears no more of it."""
    return cup.host_id if cup.host and not cup.host.has_left and cup.is_managed_by(cup.host_id) else None


@receiver(signals.entry_handed_back)
def entry_handed_back(contest: Contest, draft: Gladiator, **_: object) -> None:
    tell([Item(player_id=draft.owner_id, topic=Topic.HANDED_BACK, contest=contest, gladiator=draft)])


@receiver(membership.joined)
def joined(club: Club, player: Player, **_: object) -> None:
    _forget_todays_comings_and_goings(club, [player.pk])
    tell([Item(club=club, topic=Topic.JOINED, actor=player)])


@receiver(membership.left)
def left(club: Club, players: list[int], were_removed: bool, **_: object) -> None:
    if club.is_closed:
        Outlet.objects.filter(club=club).delete()
    else:
        Delivery.objects.filter(outlet__player__in=players, item__about_club=club).delete()
    _forget_todays_comings_and_goings(club, players)
    staying = Player.objects.filter(pk__in=players, is_active=True)
    reason = None
    if club.is_closed:
        reason = "closed"
    elif were_removed:
        reason = "removed"
    tell(Item(player=player, topic=Topic.LEFT, about_club=club, params=_with_reason(reason)) for player in staying)
    if not club.is_closed:
        tell(Item(club=club, topic=Topic.LEFT, actor_id=player) for player in players)


def _forget_todays_comings_and_goings(club: Club, players: list[int]) -> None:
    """Only the last move is told, or one player going in and out could fill a club's news."""
    recent = Item.objects.filter(topic__in=(Topic.JOINED, Topic.LEFT), at__gt=timezone.now() - timedelta(days=1))
    recent.filter(club=club, actor__in=players).delete()
    recent.filter(player__in=players, about_club=club).delete()


@receiver(membership.handed_over)
def handed_over(club: Club, **_: object) -> None:
    """Removes the club's webhook, since it leads to a channel that the old founder chose."""
    params = {"had_webhook": True} if Outlet.objects.filter(club=club).delete()[0] else {}
    tell([Item(player_id=club.founder_id, topic=Topic.TOOK_OVER, about_club=club, params=params)])
