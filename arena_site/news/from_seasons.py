"""Writes the news of a month's end: the season's winner, each player's card, and each club's podium."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from arena_site.clubs.models import Membership
from arena_site.contests import signals
from arena_site.contests.models import SeasonLine, SeasonWinner
from arena_site.contests.month_summary import players_of
from arena_site.contests.rules.seasons import PODIUM_PLACES
from arena_site.news.models import Item, Topic
from arena_site.news.publish import fold_of, for_their_clubs, tell
from combat.models import Hour
from combat.rules.career import month_of


@receiver(signals.season_won)
def season_won(winner: SeasonWinner, **_: object) -> None:
    won = [Item(player_id=winner.player_id, topic=Topic.SEASON, params={"month": winner.month})]
    tell([*_cards(winner.month), *_podiums(winner.month), *won, *for_their_clubs(won)])


def cards_of_a_month_without_points(hours: tuple[int, int]) -> list[Item]:
    """A season in which nobody has scored gets no winner, so its cards go out with the first hour after it."""
    starts = (
        Hour.objects.filter(number__in=(hours[0] - 1, hours[1])).order_by("number").values_list("starts_at", flat=True)
    )
    months = [month_of(each) for each in starts]
    has_ended = len(set(months)) > 1
    return _cards(months[0]) if has_ended and not SeasonLine.objects.filter(month=months[0]).exists() else []


def _cards(month: int) -> list[Item]:
    told = Item.objects.filter(player=OuterRef("pk"), fold=fold_of(Item(topic=Topic.MONTH, params={"month": month})))
    played = players_of(month).filter(~Exists(told), is_active=True).order_by("pk").values_list("pk", flat=True)
    return [Item(player_id=player, topic=Topic.MONTH, params={"month": month}) for player in played]


def _podiums(month: int) -> Iterator[Item]:
    clubs_of, tables = defaultdict(list), defaultdict(list)
    for player, club in Membership.objects.values_list("player", "club"):
        clubs_of[player].append(club)
    for player, total in SeasonLine.objects.filter(month=month).ranked().values_list("player", "total"):
        for club in clubs_of[player]:
            tables[club].append([player, total])
    for club, table in sorted(tables.items()):
        yield Item(club_id=club, topic=Topic.PODIUM, params={"month": month, "players": table[:PODIUM_PLACES]})
