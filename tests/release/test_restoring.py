import pytest

from tests.release import kept


@pytest.mark.services
@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_a_releases_own_backup_restores_and_plays_on_with_no_device(open_arena, stack, version, backup):
    arena, said = open_arena(stack, ARENA_HOUR_SECONDS="3600"), kept.said(version)
    arena.output("restore", backup)
    assert arena.output("audit") == said["audit"]
    assert list(kept.changes(said["answers"]["export"], arena.history())) == []
    assert arena.output("run_hour").count("Hour") == 2
    assert arena.query("SELECT * FROM news_device") == []
    arena.check()
