"""Contests under real workers and real races, on both databases."""

import json
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest

from arena_site.launcher.processes import WORKER
from tests import site
from tests.services.harness import children
from tests.services.programs import wait_for
from tests.services.visitor import Visitor

pytestmark = pytest.mark.services

HELPERS = "from tests.contests.arenas import *\n"
A_DAILY_CUP_AND_TWO_LEAGUES = """
from arena_site.contests.models import Contest, Entry
from arena_site.contests.lifecycle import open_contest
from gladiators.rules.twist_fitting import starters_for
daily = open_contest(Format.CUP, OPEN, timezone.now(), daily=True)
for contest in daily, host("league", hours=168), host("league", hours=168):
    builds = [each.build for each in starters_for(contest.twist)]
    Entry.objects.bulk_create(
        Entry(contest=contest, owner=player(f"player{n}"), **Entry.fields_for(builds[n % len(builds)]))
        for n in range(100 if contest.daily else 8)
    )
Contest.objects.update(closes_at=timezone.now())
"""
# Inside the transaction that stores a round, once its ties are written.
DIE_IN_A_ROUND = """
import os; from arena_site.contests import round_storage
save_round = round_storage.save_round
round_storage.save_round = lambda *arguments: (save_round(*arguments), os.kill(os.getpid(), 9))
run_due_hours(timezone.now() + timedelta(seconds=2)); follow_hours(effort=EFFORT)
"""
LEAVE_DURING_AN_ANSWER = """
import time; from concurrent.futures import ThreadPoolExecutor; from django.db import transaction
from arena_site.player_pages.account_closing import erase
contest, ann, bob = challenge(), player("Ann"), player("Bob")
with ThreadPoolExecutor() as pool:
    with transaction.atomic():
        dueling.answer(bob, contest, SLOW)
        leaving = pool.submit(erase, ann)
        time.sleep(0.5)
    leaving.result()
"""
CLOSE_SOON = """
from arena_site.common import clock; from arena_site.contests.models import Contest
Contest.objects.hosted().update(closes_at=clock.next_hour_start(timezone.now() + timedelta(seconds=1)))
"""


def test_a_worker_killed_during_rounds_loses_and_doubles_nothing(open_arena, stack):
    arena, rng = open_arena(stack, ARENA_HOUSE="0"), Random(1)
    arena.python(HELPERS + A_DAILY_CUP_AND_TWO_LEAGUES)
    assert arena.run("shell", "--no-imports", "--command", HELPERS + DIE_IN_A_ROUND).returncode == -signal.SIGKILL
    assert arena.query("SELECT count(*) FROM contests_storedtie") == [(0,)]

    workers = arena.start(sys.executable, "-m", "tests.services.respawning_celery", *WORKER[3:])
    arena.beat()
    kills, worker = 0, None
    with arena.connect() as connection:

        def rounds():
            return connection.execute("SELECT sum(rounds_done) FROM contests_contest").fetchall()[0][0]

        while (before := rounds()) < 21:
            (worker,) = wait_for(lambda killed=worker: children(workers.pid) - {killed})
            wait_for(lambda before=before: rounds() != before, pause=0.002)
            time.sleep(rng.uniform(0, 0.02))  # into the next contest's round
            os.kill(worker, signal.SIGKILL)
            kills += 1
    arena.check()
    assert kills >= 3
    ties = "SELECT count(*) FROM contests_storedtie GROUP BY contest_id ORDER BY contest_id"
    assert arena.query(ties) == [(99,), (28,), (28,)]
    assert arena.query("SELECT count(*) FROM contests_award WHERE feat = 'cup'") == [(1,)]


def test_races_for_a_duel_and_against_a_closing(open_arena, stack):
    arena = open_arena(stack, ARENA_HOUSE="0")
    arena.serve("--workers", "2")
    players = [Visitor(arena).sign_up(f"rival{number}") for number in range(4)]
    addresses = "[each.get_absolute_url() for each in [challenge() for _ in range(5)] + [host(hours=168)]]"
    *duels, cup = json.loads(arena.python(f"{HELPERS}import json; print(json.dumps({addresses}))"))
    gate = Barrier(len(players))

    def answer(player, duel):
        gate.wait()
        return player.post(f"{duel}enter/", **site.form(action="save"))

    def seal_until_refused(player):
        """Returns the last name that it was told was sealed."""
        number = 0
        while player.post(f"{cup}enter/", **site.form(action="save", name=f"Try {number + 1}")) == 302:
            number += 1
            time.sleep(0.1)
        return f"Try {number}"

    with ThreadPoolExecutor(len(players)) as pool:
        for duel in duels:
            assert sorted(pool.map(answer, players, [duel] * len(players))) == [200, 200, 200, 302]
        arena.python(f"{HELPERS}{CLOSE_SOON}")
        told = list(pool.map(seal_until_refused, players))
    wait_for(lambda: arena.query("SELECT 1 FROM contests_contest WHERE name <> '' AND state = 'finished'"))
    arena.check()
    fought = "FROM contests_entry e JOIN contests_contest c ON c.id = contest_id WHERE place IS NOT NULL"
    assert arena.query(f"SELECT count(*) {fought} AND kind = 'duel'") == [(10,)]
    assert arena.query(f"SELECT e.name {fought} AND c.name <> '' ORDER BY owner_id") == [(name,) for name in told]
    assert "Traceback" not in arena.log()


def test_an_account_is_deleted_while_its_challenge_is_being_answered(open_arena):
    arena = open_arena("hosted", ARENA_HOUR_SECONDS="3600")
    arena.python(HELPERS + LEAVE_DURING_AN_ANSWER)
    assert arena.query("SELECT state, has_left FROM contests_contest JOIN accounts_player p ON p.id = host_id") == [
        ("finished", True)
    ]
