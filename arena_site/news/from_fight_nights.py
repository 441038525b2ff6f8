"""Writes the news of a fight night: for clubs its line-up and then one summary, and for players their picks' points."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from arena_site.clubs.models import Club, Membership
from arena_site.fight_night.models import Pick
from arena_site.fight_night.past_lineup import card_of
from arena_site.news.models import Item, Topic
from arena_site.news.publish import tell
from combat.models import Hour
from combat.rules.meetings import Kind
from titles.championships import Championship


def tell_clubs_the_line_up(bill: list[Championship], night_at: datetime) -> None:
    """The line-up is sent once, and is kept up to date on the club's page."""
    told = Item.objects.filter(topic=Topic.NIGHTS_BILL)
    if not bill:
        told.delete()
        return
    bouts = [[title.weight_class.value, title.bout_kind, [each.pk for each in title.next_fighters]] for title in bill]
    about = {"bouts": bouts, "params": {"starts_at": night_at.isoformat()}}
    told.update(**about)
    untold = Club.objects.filter(is_closed=False).exclude(pk__in=told.values("club"))
    tell(Item(club=club, topic=Topic.NIGHTS_BILL, **about) for club in untold)


def news_of_nights(hours: tuple[int, int]) -> Iterator[Item]:
    for night in Hour.objects.nights().filter(number__range=hours).order_by("number"):
        totals = dict(Pick.objects.filter(night=night, player__is_active=True).totals())
        for player, points in totals.items():
            yield Item(
                player_id=player, topic=Topic.PICKS, at=night.starts_at, params={"hour": night.number, "points": points}
            )
        bouts, best_pickers = _results_of(night), _best_pickers(totals)
        for club in Club.objects.filter(is_closed=False) if bouts else ():
            params: dict[str, object] = {"hour": night.number}
            if club.pk in best_pickers:
                params["players"] = best_pickers[club.pk]
            yield Item(club=club, topic=Topic.NIGHT_OVER, at=night.starts_at, params=params, bouts=bouts)


def _results_of(night: Hour) -> list[list[object]]:
    fights = [bout for act in card_of(night)[::-1] for bout in act.bouts if bout.battle.kind == Kind.TITLE]
    return [
        [
            each.battle.weight_class,
            f"won {each.ceremony.kind}" if each.ceremony else "drawn",
            [one.pk for one in each.winner_first],
        ]
        for each in fights
    ]


def _best_pickers(totals: dict[int, int]) -> dict[int, list[list[int]]]:
    """Maps each club to the ids and points of those of its members who scored most, if any scored."""
    scorers = defaultdict(list)
    members = Membership.objects.filter(player__in=[player for player, points in totals.items() if points])
    for club, player in members.order_by("pk").values_list("club", "player"):
        scorers[club].append(player)
    best = {}
    for club, players in scorers.items():
        most = max(map(totals.__getitem__, players))
        best[club] = [[player, most] for player in players if totals[player] == most]
    return best
