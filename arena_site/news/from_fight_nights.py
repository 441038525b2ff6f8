"""Writes what clubs are told of a fight night: its line-up, and then one summary."""

from collections.abc import Iterator
from datetime import datetime

from arena_site.clubs.models import Club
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


def summaries_for_clubs(hours: tuple[int, int]) -> Iterator[Item]:
    for night in Hour.objects.nights().filter(number__range=hours).order_by("number"):
        fights = [bout for act in card_of(night)[::-1] for bout in act.bouts if bout.battle.kind == Kind.TITLE]
        bouts = [
            [
                each.battle.weight_class,
                f"won {each.ceremony.kind}" if each.ceremony else "drawn",
                [one.pk for one in each.winner_first],
            ]
            for each in fights
        ]
        for club in Club.objects.filter(is_closed=False) if bouts else ():
            yield Item(
                club=club, topic=Topic.NIGHT_OVER, at=night.starts_at, params={"hour": night.number}, bouts=bouts
            )
