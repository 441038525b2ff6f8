"""Writes the news of a month's end: the season's winner, each player's card, and each club's podium."""

from collections import defaultdict
from collections.abc import Iterator

from django.dispatch import receiver

from arena_site.clubs.models import Membership
from arena_site.contests import signals
from arena_site.contests.models import SeasonLine, SeasonWinner
from arena_site.contests.month_summary import players_of
from arena_site.contests.rules.seasons import PODIUM_PLACES
from arena_site.news.models import Item, Topic
from arena_site.news.publish import for_their_clubs, tell


@receiver(signals.season_won)
def season_won(winner: SeasonWinner, **_: object) -> None:
    month = {"month": winner.month}
    won = [Item(player_id=winner.player_id, topic=Topic.SEASON, params=month)]
    played = players_of(winner.month).filter(is_active=True).order_by("pk").values_list("pk", flat=True)
    cards = [Item(player_id=player, topic=Topic.MONTH, params=month) for player in played]
    tell([*cards, *_podiums(winner.month), *won, *for_their_clubs(won)])


def _podiums(month: int) -> Iterator[Item]:
    clubs_of, tables = defaultdict(list), defaultdict(list)
    for player, club in Membership.objects.values_list("player", "club"):
        clubs_of[player].append(club)
    for player, total in SeasonLine.objects.filter(month=month).ranked().values_list("player", "total"):
        for club in clubs_of[player]:
            tables[club].append([player, total])
    for club, table in sorted(tables.items()):
        yield Item(club_id=club, topic=Topic.PODIUM, params={"month": month, "players": table[:PODIUM_PLACES]})
