"""Two requests that meet leave no ghost, and neither fails. On PostgreSQL they really do overlap."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from arena_site.accounts.adapter import AccountAdapter
from arena_site.accounts.models import AccountClosed, Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests.models import Contest, State
from arena_site.contests.services import dueling, hosting
from arena_site.contests.services.sealed_entries import Refused
from arena_site.launcher import tick
from arena_site.laurels.models import Laurel
from arena_site.news.models import Device, Item, Outlet
from arena_site.news.publish import tell
from arena_site.player_pages.account_closing import erase
from gladiators.draft_saving import save_build
from gladiators.rules.twists import OPEN
from tests.contests.arenas import as_, club, player
from tests.hourly.arenas import QUICK
from tests.notifications.push_service import PushService

TRIES = 8
STORING = {
    "joining": lambda who, other: membership.join(who, Club.objects.get(founder=other).invitation),
    "founding": lambda who, other: membership.found(who, "Ghosts"),
    "saving": lambda who, other: save_build(who, QUICK),
    "challenging": lambda who, other: dueling.challenge(who, OPEN, QUICK, "", other),
    "being challenged": lambda who, other: dueling.challenge(other, OPEN, QUICK, "", who),
    "changing a password": lambda who, other: AccountAdapter().set_password(who, "another long phrase"),
}

pytestmark = pytest.mark.usefixtures("transactional_db")


def together(*jobs):
    gate = Barrier(len(jobs))

    def run(job):
        gate.wait()
        try:
            with suppress(AccountClosed, Refused):
                job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


@pytest.mark.parametrize("store", STORING.values(), ids=STORING)
def test_deleting_an_account_while_it_stores_something_leaves_nothing(store):
    other = club("Ann").founder
    for number in range(TRIES):
        leaver, stale = player(f"Leaver{number}"), player(f"Leaver{number}")
        together(lambda who=leaver: erase(who), lambda who=stale: store(who, other))
        together(lambda who=stale: store(who, other))
        left = Player.objects.get(pk=leaver.pk)
        assert left.has_left
        assert not left.has_usable_password()
        assert [*left.memberships.all(), *left.gladiators.all(), *left.entries.all()] == []
        assert not Contest.objects.filter(state=State.OPEN).exists()


def test_removing_a_webhook_fails_nobody_who_is_writing_news_for_it():
    ann = player("Ann")
    for number in range(TRIES):
        hook = Outlet.objects.create(player=ann, kind="hook", token=number)
        rival = player(f"Rival{number}")
        together(hook.delete, lambda who=rival: dueling.challenge(who, OPEN, QUICK, "", ann))
    assert Contest.objects.count() == TRIES


def test_hosting_as_a_club_closes_leaves_nothing_open():
    for number in range(TRIES):
        office, host = club("Ann", f"Host{number}"), player(f"Host{number}")
        Outlet.objects.create(club=office, kind="hook", token=number)
        together(
            lambda office=office: membership.close(office.founder, office),
            lambda office=office, host=host: hosting.host(host, "cup", "Ours", OPEN, 3, club=office),
        )
    assert not Contest.objects.filter(state=State.OPEN).exists()


def test_a_request_that_outlives_its_account_says_so(monkeypatch):
    ann = as_("Ann")
    monkeypatch.setattr(membership, "refusal_of_name", lambda name: Player.objects.update(is_active=False) and "")
    page = ann.post("/clubs/", {"name": "Ghosts"})
    assert page.status_code == 403
    assert "has been closed" in page.text
    assert not Club.objects.exists()


def test_two_players_who_claim_one_push_endpoint_leave_one_device(settings, tmp_path):
    with PushService(tmp_path) as push:
        settings.ARENA_PUSH_HOSTS, answers = [push.host], []
        for number in range(TRIES):
            form = push.subscription(str(number)) | {"time_zone": "UTC"}
            clients = as_(f"Ann{number}"), as_(f"Bob{number}")
            together(*(lambda each=each, form=form: answers.append(each.post("/news/push/", form)) for each in clients))
    assert {each.status_code for each in answers} == {200}
    assert Outlet.objects.count() == Device.objects.count() == TRIES


def test_what_a_tick_writes_for_an_account_that_was_deleted_meanwhile_is_gone_when_it_ends(settings, monkeypatch):
    def award_as_if_it_had_not_seen_the_deletion():
        erase(ann)
        Laurel.objects.create(player=ann, key="duel")
        tell([Item(player=ann, topic="laurels"), Item(actor=ann, topic="card_ready")])
        return ()

    settings.ARENA_HOUSE, ann = False, player("Ann")
    monkeypatch.setattr(tick, "laurels_told", award_as_if_it_had_not_seen_the_deletion)
    monkeypatch.setattr(tick, "due_work", tuple)
    assert tick.tick(id) == []
    assert not Laurel.objects.exists()
    assert not Item.objects.exists()
