"""One player can fill neither the database nor anybody's news."""

import pytest

from arena_site.contests.models import Entry
from arena_site.contests.services import hosting, sealed_entries
from arena_site.contests.services.sealed_entries import Refused
from gladiators.rules.twists import OPEN
from tests.contests.arenas import audit, challenge, club, duel, named, player
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.usefixtures("clock")


def call_off(contest):
    sealed_entries.call_off(player("Ann"), contest)


def test_calling_off_what_others_were_told_of_has_a_daily_limit(clock):
    office = club("Ann", "Bob")
    for _ in range(4):
        call_off(challenge("Ann", "Bob"))
    call_off(hosting.host(player("Ann"), "cup", "Ours", OPEN, 3, club=office))
    for again in (
        lambda: challenge("Ann", "Cat"),
        lambda: hosting.host(player("Ann"), "cup", "Ours", OPEN, 3, club=office),
    ):
        with pytest.raises(Refused, match="were canceled"):
            again()
    assert challenge("Ann").takes_entries()
    clock.wait(24)
    assert challenge("Ann", "Bob").takes_entries()


def test_only_the_latest_unfought_entries_are_kept_and_only_for_a_while(clock):
    fought = duel("Bob", "Ann")
    for number in range(60):
        call_off(challenge(build=named(QUICK, f"Try {number}")))
    with pytest.raises(Refused, match="opened 60 contests in 24 hours"):
        challenge()
    clock.next_day()
    assert sorted(Entry.objects.sealed().values_list("name", flat=True)) == [f"Try {n}" for n in range(50, 60)]
    for _ in range(2):
        clock.wait(24 * 19)
        clock.next_day()
    assert Entry.objects.sealed().count() == 10
    clock.next_day()
    assert list(Entry.objects.values_list("contest", flat=True)) == [fought.pk] * 2
    assert audit() == []
