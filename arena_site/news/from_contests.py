"""Writes the news of contests and clubs as it happens."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Max
from django.dispatch import receiver
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests import announcing
from arena_site.contests.models import Contest, SeasonWinner, State, StoredTie
from arena_site.news.models import Delivery, Item, Outlet, Topic
from arena_site.news.telling import fold_of, for_their_clubs, tell


@receiver(announcing.moved_on)
def contest_moved_on(contest: Contest, **_: object) -> None:
    items = list(_of_duel(contest) if contest.is_duel else _of_cup(contest))
    at = _finished_at(contest) if contest.state == State.FINISHED else timezone.now()
    for item in items:
        item.contest, item.at = contest, at
    tell([*items, *(for_their_clubs(items) if contest.daily else [])])


def _finished_at(contest: Contest) -> datetime:
    """By the game's clock, as the hours' news is."""
    return StoredTie.objects.filter(contest=contest).aggregate(last=Max("hour__starts_at"))["last"] or contest.closes_at


def _of_duel(duel: Contest) -> Iterator[Item]:
    if duel.opponent_id is None:
        return
    if duel.state == State.OPEN:
        yield Item(player_id=duel.opponent_id, topic=Topic.CHALLENGED)
        yield from (Item(club=club, topic=Topic.CHALLENGED) for club in _clubs_of_both(duel))
        return
    challenge = fold_of(Item(topic=Topic.CHALLENGED, contest=duel))
    Item.objects.filter(player=duel.opponent_id, fold=challenge).update(is_big=False)  # it waits no longer
    Delivery.objects.filter(item__fold=challenge).delete()
    if duel.state == State.DECLINED:
        yield Item(player_id=duel.host_id, topic=Topic.DECLINED)
    elif duel.state == State.FINISHED:
        yield Item(player_id=duel.host_id, topic=Topic.DUEL_FOUGHT, is_big=True)
        yield from (Item(club=club, topic=Topic.DUEL_FOUGHT) for club in _clubs_of_both(duel))


def _clubs_of_both(duel: Contest) -> list[Club]:
    return list(Club.objects.filter(memberships__player=duel.host_id).filter(memberships__player=duel.opponent_id))


def _of_cup(cup: Contest) -> Iterator[Item]:
    entries = cup.entries.filter(owner__has_left=False).values_list("owner", "rank")
    if cup.state == State.FINISHED:
        for owner, rank in entries:
            yield Item(player_id=owner, topic=Topic.WON if rank == 1 else Topic.PLACED, detail=str(rank))
        if cup.club and cup.winner:
            yield Item(club=cup.club, topic=Topic.WON, actor_id=cup.winner.owner_id)
    elif cup.state == State.CALLED_OFF:
        yield from (Item(player_id=owner, topic=Topic.CALLED_OFF) for owner, _ in entries)
        if cup.club:
            yield Item(club=cup.club, topic=Topic.CALLED_OFF)
    elif cup.club:
        yield Item(club=cup.club, topic=Topic.OPENED, about_club=cup.club)
        members = cup.club.memberships.exclude(player=cup.host_id or 0)
        yield from (Item(player_id=each.player_id, topic=Topic.OPENED, about_club=cup.club) for each in members)


@receiver(announcing.season_won)
def season_won(winner: SeasonWinner, **_: object) -> None:
    items = [Item(player_id=winner.player_id, topic=Topic.SEASON, detail=str(winner.month))]
    tell([*items, *for_their_clubs(items)])


@receiver(membership.joined)
def joined(club: Club, player: Player, **_: object) -> None:
    tell([Item(club=club, topic=Topic.JOINED, actor=player)])


@receiver(membership.left)
def left(club: Club, players: list[int], **_: object) -> None:
    if club.is_closed:
        Outlet.objects.filter(club=club).delete()
    staying = Player.objects.filter(pk__in=players, is_active=True)
    tell(Item(player=player, topic=Topic.LEFT, about_club=club, detail="closed" * club.is_closed) for player in staying)
    if not club.is_closed:
        tell(Item(club=club, topic=Topic.LEFT, actor_id=player) for player in players)


@receiver(membership.handed_over)
def handed_over(club: Club, **_: object) -> None:
    """Its webhook goes, since it leads to a channel of the old founder's choosing."""
    had_a_hook = bool(Outlet.objects.filter(club=club).delete()[0])
    tell([Item(player_id=club.founder_id, topic=Topic.TOOK_OVER, about_club=club, detail="hook" * had_a_hook)])
