"""A club's weekly league, and what becomes of its contests when members go."""

from collections.abc import Iterator
from datetime import datetime
from random import Random

from django.db import transaction
from django.dispatch import receiver

from arena_site.clubs.membership import left
from arena_site.clubs.models import Club
from arena_site.common import clock
from arena_site.contests.lifecycle import end_unfought, open_contest
from arena_site.contests.models import Entry, State
from arena_site.contests.rules.calendars import twist_after
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.limits import HOURS_BETWEEN_CLUB_LEAGUES, HOURS_TO_ENTER_A_CLUB_LEAGUE
from arena_site.contests.signals import Reason, entry_handed_back
from gladiators.draft_saving import hand_back


def open_weekly_leagues(now: datetime, rng: Random | None = None) -> Iterator[None]:
    for club in Club.objects.filter(has_weekly_league=True, next_league_at__lte=now):
        open_league_if_due(club, now, rng)
        yield


@transaction.atomic
def open_league_if_due(club: Club, now: datetime, rng: Random | None = None) -> None:
    hour, number = clock.hour_start(now), club.leagues_opened
    due = Club.objects.filter(pk=club.pk, has_weekly_league=True, next_league_at__lte=now, leagues_opened=number)
    if due.update(leagues_opened=number + 1, next_league_at=hour + HOURS_BETWEEN_CLUB_LEAGUES * clock.hour_length()):
        closes_at = hour + HOURS_TO_ENTER_A_CLUB_LEAGUE * clock.hour_length()
        twist = twist_after(club.contests.filter(host=None).order_by("pk").values_list("twist_key", flat=True).last())
        open_contest(Format.LEAGUE, twist, closes_at, rng, club=club, league_number=number + 1)


@receiver(left)
def take_back_entries(club: Club, players: list[int], **_: object) -> None:
    """Returns leaving members' sealed entries to them as drafts. A contest that has been drawn goes on."""
    undrawn = list(club.contests.filter(state=State.OPEN).order_by("pk").select_for_update(no_key=True))
    entries = Entry.objects.filter(contest__in=undrawn, owner__in=players)
    for entry in entries.filter(owner__is_active=True).order_by("pk"):
        if entry.owner_id and (draft := hand_back(entry.owner_id, entry.build)):
            entry_handed_back.send(None, contest=entry.contest, draft=draft)
    if club.is_closed:
        for contest in undrawn:
            # Its entries stay, as they do in any contest that is never fought.
            end_unfought(contest, State.CALLED_OFF, Reason.CLUB_CLOSED)
    else:
        entries.delete()
