"""Makes the files in `v1` with the code of the release. They are never made again; this says where they came from.

mkdir /tmp/release && git archive a6dd80b | tar -x -C /tmp/release
.venv/bin/python -m tests.release.record /tmp/release
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from tests.release.kept import KEPT, finish_the_hour, observe, run_script
from tests.services.harness import Arena
from tests.services.programs import Postgres


def record(checkout, folder, **settings):
    """Returns the release's own backup, and all that the release says of that arena."""
    arena = Arena(folder, checkout, **settings)
    arena.output("migrate")
    keys = run_script(arena, "play_v1.py")
    arena.output("backup", "backup")
    said = {"keys": keys, "audit": arena.output("audit"), "answers": observe(arena, keys)}
    return (folder / "backup").read_bytes(), said | {"finished_hour": finish_the_hour(arena)}


def main(checkout):
    postgres = Postgres()
    try:
        postgres.start()
        with tempfile.TemporaryDirectory() as scratch:
            sqlite_backup, said = record(checkout, Path(scratch, "sqlite"))
            postgres_backup, said_too = record(checkout, Path(scratch, "pg"), DATABASE_URL=postgres.new_database())
    finally:
        postgres.remove()
    assert said == said_too
    KEPT.mkdir()
    for name, content in ("embedded", sqlite_backup), ("hosted", postgres_backup), ("said", json.dumps(said).encode()):
        (KEPT / f"{name}.xz").write_bytes(lzma.compress(content, preset=9))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
