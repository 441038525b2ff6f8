"""Makes a version's files with the code of its release. They are never made again; this says where they came from.

`v1` is a6dd80b, `v2` is 6110572, and `v3` is dd169b6:

mkdir release && git archive 6110572 | tar -x -C release
.venv/bin/python -m tests.release.record v2 release

`v2/queue` has what the release's `app.send_task` left in the file broker, for each of its two tasks.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from tests.release.kept import HERE, SECRET_KEY, changes, finish_the_contests, finish_the_hour, observe, run_script
from tests.services.harness import Arena
from tests.services.programs import Postgres


def record(version, checkout, folder, **settings):
    """Returns the release's own backup, and all that the release says of that arena."""
    arena = Arena(folder, checkout, ARENA_SECRET_KEY=SECRET_KEY, **settings)
    (folder / "data").mkdir()
    arena.output("migrate")
    keys = run_script(arena, f"play_{version}.py")
    arena.output("backup", "backup")
    said = {"keys": keys, "audit": arena.output("audit"), "answers": observe(arena, keys)}
    said["finished_hour"] = finish_the_hour(arena)
    if "contests" in keys:
        said["finished_contests"] = finish_the_contests(arena)
    return (folder / "backup").read_bytes(), said


def main(version, checkout):
    postgres = Postgres()
    try:
        postgres.start()
        with tempfile.TemporaryDirectory() as scratch:
            sqlite_backup, said = record(version, checkout, Path(scratch, "sqlite"))
            hosted = {"DATABASE_URL": postgres.new_database()}
            postgres_backup, said_too = record(version, checkout, Path(scratch, "pg"), **hosted)
    finally:
        postgres.remove()
    # Each database numbers the items of one moment in its own order.
    feeds = {"embedded": said["answers"].pop("feed", None), "hosted": said_too["answers"].pop("feed", None)}
    assert said == said_too, list(changes(said, said_too))[:20]
    said["feeds"] = feeds
    (HERE / version).mkdir()
    for name, content in ("embedded", sqlite_backup), ("hosted", postgres_backup), ("said", json.dumps(said).encode()):
        (HERE / version / f"{name}.xz").write_bytes(lzma.compress(content, preset=9))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
