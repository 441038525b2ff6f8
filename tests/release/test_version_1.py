"""An arena that version 1 wrote opens whole in today's code. If one of these fails, mend the code, not the files."""

import pytest

from tests.release import kept
from tests.services.programs import wait_for

SAID = kept.said("v1")
NAMES_AS_SORTED = """SELECT line.folded_name FROM hourly_standing nth JOIN hourly_standing line
    ON (line.board, line.place) = (nth.board, nth.nth_by_name) WHERE nth.board = 'overall' ORDER BY nth.place"""


@pytest.fixture
def version():
    return "v1"


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_audits_clean(released_arena):
    """The start of the next test, which is quick enough for every run."""
    released_arena.output("migrate")
    assert released_arena.output("audit") == SAID["audit"]


@pytest.mark.services
def test_it_migrates_audits_clean_says_the_same_and_plays_on(released_arena):
    arena = released_arena
    arena.output("migrate")
    assert arena.output("audit") == SAID["audit"]
    assert list(kept.changes(SAID["answers"], kept.observe(arena, SAID["keys"]))) == []

    assert arena.query("SELECT search_name, name_skeleton FROM accounts_player WHERE id = 1") == [("livia", "lívia")]
    assert arena.query("SELECT 1 FROM gladiators_gladiator WHERE search_name = 'junia''s wall'")
    names = arena.query(NAMES_AS_SORTED)
    assert ("junia's wall\njunia",) in names
    assert names == sorted(names)

    interrupted = arena.hours()[-1].number
    assert list(kept.changes(SAID["finished_hour"], kept.finish_the_hour(arena))) == []
    kept.run_hours(arena, 5)
    assert [hour.number for hour in arena.hours() if hour.finished] == list(range(1, interrupted + 6))
    assert arena.query("SELECT count(*) FROM hourly_order WHERE hour_id IS NULL OR refusal <> ''") == [(0,)]
    arena.check()


@pytest.mark.services
@pytest.mark.parametrize("stack", ["embedded"])
def test_it_stays_on_version_1_until_told_and_audits_clean_across_each_change(released_arena):
    arena = released_arena
    arena.output("migrate")
    arena.environment["ARENA_RULES"] = "2"
    assert list(kept.changes(SAID["finished_hour"], kept.finish_the_hour(arena))) == []
    kept.run_hours(arena, 6)
    del arena.environment["ARENA_RULES"]
    kept.run_hours(arena, 1)
    arena.environment["ARENA_RULES"] = "1"
    kept.run_hours(arena, 2)
    versions = [record["rules_version"] for record in arena.history() if record["record"] == "hour"]
    assert versions[-10:] == [1, *[2] * 7, 1, 1]
    arena.check()


@pytest.mark.services
@pytest.mark.parametrize("stack", ["embedded"])
def test_serve_says_once_that_there_are_newer_rules(released_arena):
    released_arena.serve()
    wait_for(lambda: all(hour.finished for hour in released_arena.hours()))
    assert released_arena.log().count("Set ARENA_RULES=4") == 1
    assert released_arena.query("SELECT DISTINCT rules_version FROM combat_hour") == [(1,)]


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_has_some_of_everything_that_history_can_hold(released_arena):
    endings = released_arena.query("SELECT DISTINCT ending FROM titles_reign")
    assert {ending for (ending,) in endings} == {"", "defeated", "retired", "stalled", "withdrawn"}
    for rows in (
        "titles_honors WHERE belt_count > 0",
        "titles_title WHERE named_challenger_id IS NOT NULL",
        "combat_record WHERE wins + losses > 50 AND withdrawn_in_id IS NULL",
        "combat_record WHERE withdrawn_in_id IS NOT NULL",
        "combat_hour WHERE battle_count > 0 AND NOT finished",
        "combat_hour WHERE elapsed >= number",
        "accounts_player WHERE has_left",
        "accounts_player WHERE seen_battle > 0",
        "gladiators_gladiator WHERE stage = 'draft'",
        "hourly_order WHERE hour_id IS NULL",
    ):
        assert released_arena.query(f"SELECT 1 FROM {rows}"), rows
    assert sum(path.stat().st_size for path in (kept.HERE / "v1").iterdir()) < 2_000_000


@pytest.mark.parametrize(
    ("now", "count"),
    [
        ({"a": [1, {"b": 0.5, "added": 1}], "more": 2}, 0),
        ({"a": [1, {"b": 0.501}]}, 1),
        ({"a": [True, {}]}, 2),
        ({"a": [1, {"b": 0.5}, 3]}, 1),
    ],
)
def test_only_an_added_key_passes_for_no_change(now, count):
    assert len(list(kept.changes({"a": [1, {"b": 0.5}]}, now))) == count
