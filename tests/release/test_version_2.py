"""An arena that version 2 wrote opens whole in today's code. If one of these fails, mend the code, not the files."""

import shutil
import subprocess

import pytest

from tests.release import kept
from tests.services.programs import wait_for

SAID = kept.said("v2")
KEYS = SAID["keys"]
COMING_BACK = f"""
import time_machine
from django.test import Client
time_machine.travel({KEYS["now"]!r}).start()
player, visitor = Client(headers={{"Host": "localhost"}}), Client(headers={{"Host": "localhost"}})
player.cookies["sessionid"], visitor.cookies["sessionid"] = {KEYS["session"]!r}, {KEYS["waiting_build"]!r}
print(player.get("/accounts/data.json").json()["name"])
visitor.post("/accounts/login/", {{"login": {KEYS["player"]!r}, "password": {KEYS["password"]!r}}})
print(visitor.get("/accounts/data.json").json()["gladiators"][-1]["build"]["name"])
"""


@pytest.fixture
def version():
    return "v2"


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_audits_clean_and_its_open_browsers_go_on(released_arena):
    released_arena.output("migrate")
    assert released_arena.output("audit") == SAID["audit"]
    assert released_arena.python(COMING_BACK).splitlines() == ["Brutus", "Waiting Warrior"]


@pytest.mark.parametrize("stack", ["embedded"])
def test_its_cup_ties_count_as_watched_and_its_duels_stay_as_they_were(released_arena):
    arena = released_arena
    duels_to_watch = arena.query("SELECT id FROM contests_entry WHERE to_watch ORDER BY id")
    arena.output("migrate")
    assert arena.query("SELECT id FROM contests_entry WHERE watched_round < last_round ORDER BY id") == duels_to_watch
    running = "contests_entry JOIN contests_contest ON contest_id = contests_contest.id WHERE state = 'running'"
    assert bool(duels_to_watch)
    assert arena.query(f"SELECT DISTINCT rounds_done - watched_round FROM {running}") == [(0,)]


@pytest.mark.parametrize("stack", ["embedded"])
def test_its_history_earns_laurels_in_one_piece_of_news_each_and_its_contests_stay_as_they_were(released_arena):
    arena = released_arena
    arena.output("migrate")
    tables = "puzzle", "answer", "award", "seasonline", "seasonwinner"
    before = [arena.query(f"SELECT * FROM contests_{table} ORDER BY 1") for table in tables]
    arena.python("from arena_site.news.from_laurels import laurels_told; list(laurels_told())")
    assert [arena.query(f"SELECT * FROM contests_{table} ORDER BY 1") for table in tables] == before
    earned = "FROM laurels_laurel WHERE earned_at IS NOT NULL"
    assert {("first-win",), ("title",), ("duel",), ("league",)} <= set(arena.query(f"SELECT key {earned}"))
    assert arena.query("SELECT player_id FROM news_item WHERE topic LIKE 'laurel%' ORDER BY 1") == arena.query(
        f"SELECT DISTINCT player_id {earned} ORDER BY 1"
    )


@pytest.mark.services
def test_it_migrates_audits_clean_says_the_same_and_plays_on(released_arena, stack):
    arena = released_arena
    arena.output("migrate")
    assert arena.output("audit") == SAID["audit"]
    said = SAID["answers"] | {"feed": SAID["feeds"][stack]}
    (mended,) = kept.changed_answers(said, kept.observe(arena, KEYS))
    assert mended.endswith("a-kept-password', and is 'https://discord.com'")
    streaks = "SELECT streak FROM contests_answer JOIN accounts_player ON owner_id = accounts_player.id"
    for name, carried in ("Lívia", [1, 2, 3]), ("Brutus", [1, 2, 3]), ("Decimus", [1, 2, 1]):
        assert [row[0] for row in arena.query(f"{streaks} WHERE username = '{name}' ORDER BY puzzle_id")] == carried
    assert arena.query("SELECT count(*) FROM django_admin_log WHERE object_repr = 'Leaver'") == [(0,)]

    assert list(kept.changes(SAID["finished_hour"], kept.finish_the_hour(arena))) == []
    assert list(kept.changes(SAID["finished_contests"], kept.finish_the_contests(arena))) == []
    assert arena.query("SELECT count(*) FROM hourly_order WHERE hour_id IS NULL OR refusal <> ''") == [(0,)]
    arena.check()


@pytest.mark.services
def test_the_messages_that_it_left_in_the_queue_are_worked(open_arena):
    arena = open_arena("embedded", ARENA_HOUR_SECONDS="3600")
    queue = shutil.copytree(kept.HERE / "v2/queue", arena.folder / "data/queue", dirs_exist_ok=True)
    arena.worker()
    wait_for(lambda: arena.query("SELECT 1 FROM contests_puzzle") and not list(queue.glob("*.msg")))
    assert len(arena.hours()) == 1
    assert "unregistered" not in arena.log()


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_has_some_of_everything_that_version_2_added(released_arena):
    states = released_arena.query("SELECT DISTINCT state FROM contests_contest")
    assert {state for (state,) in states} == {"open", "running", "finished", "declined", "called_off"}
    for rows in (
        "combat_hour WHERE rules_version = 2 AND battle_count > 0 AND NOT finished",
        "contests_contest WHERE kind = 'duel' AND state = 'finished'",
        "contests_contest WHERE kind = 'league' AND state = 'finished' AND club_id IS NOT NULL",
        "contests_contest WHERE daily AND state = 'finished'",
        "contests_entry WHERE place IS NULL",
        "contests_answer WHERE streak > 1",
        "contests_seasonwinner",
        "clubs_club WHERE is_closed",
        "clubs_membership",
        "news_item WHERE club_id IS NOT NULL",
        "news_outlet WHERE kind = 'feed'",
        "news_outlet WHERE kind = 'digest'",
        "news_outlet WHERE kind = 'hook' AND club_id IS NOT NULL",
        "news_delivery",
    ):
        assert released_arena.query(f"SELECT 1 FROM {rows}"), rows
    assert sum(path.stat().st_size for path in (kept.HERE / "v2").iterdir()) < 2_000_000


@pytest.mark.services
def test_it_goes_to_version_3_plays_a_week_and_goes_back(released_arena):
    arena = released_arena
    arena.output("migrate")
    for version, hours in ("3", 7 * 24), ("2", 6):
        arena.environment["ARENA_RULES"] = version
        kept.run_hours(arena, hours)
    fought = (
        "SELECT DISTINCT fight_night FROM combat_battle b JOIN combat_hour ON hour_id = number WHERE kind = 'title'"
    )
    assert arena.query(f"{fought} AND b.rules_version = 3") == [(True,)]
    assert arena.query("SELECT count(*) FROM combat_hour WHERE fight_night") == [(7,)]
    assert arena.history()[-1]["rules_version"] == 2
    arena.check()


@pytest.mark.services
@pytest.mark.parametrize("stack", ["hosted"])
def test_going_back_to_it_on_postgresql_and_upgrading_again_works_each_time(released_arena, postgres):
    def restore_as_the_release_did(file):
        """It dropped the tables that it knew, and no others."""
        with arena.connect() as connection:
            connection.execute(f"DROP TABLE {', '.join(its_tables)} CASCADE")
        subprocess.run([postgres.programs / "pg_restore", "--dbname", url, file], check=True)

    arena, url = released_arena, released_arena.environment["DATABASE_URL"]
    arena.environment["ARENA_BACKUPS"] = "7"
    its_tables = [name for (name,) in arena.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    assert "left behind" not in arena.output("migrate")
    for _ in range(2):
        (before_upgrade,) = (arena.folder / "data/backups").iterdir()
        restore_as_the_release_did(before_upgrade)
        assert "laurels_laurel" in arena.output("migrate").partition("left behind")[2].partition("\n")[0]
    assert arena.output("audit") == SAID["audit"]

    restore_as_the_release_did(*(arena.folder / "data/backups").iterdir())
    subprocess.run([postgres.programs / "pg_dump", "-Fc", "-f", arena.folder / "with leftovers", url], check=True)
    arena.output("restore", "with leftovers", "--replace")
    assert arena.output("audit") == SAID["audit"]


@pytest.mark.services
@pytest.mark.parametrize("stack", ["hosted"])
def test_a_table_is_not_dropped_merely_because_its_migration_is_not_on_record(released_arena):
    arena = released_arena
    arena.output("migrate")
    arena.output("migrate", "lessons", "zero", "--fake")
    assert "already exists" in arena.refusal("migrate")
