"""kombu's filesystem transport, made safe for a reader and a writer that run at once."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Fanout keeps its bindings in a shared file with the same race as messages have, and we need none.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        Path(self.data_folder_out).mkdir(parents=True, exist_ok=True)

    def _put(self, queue: str, payload: object, **kwargs: Any) -> None:  # type: ignore[override]
        """kombu creates the file and then fills it, so a worker could read it empty and die."""
        stem = f"{time.time_ns()}_{uuid.uuid4()}"
        draft = Path(self.data_folder_out, f"{stem}.tmp")
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.replace(draft.with_name(f"{stem}.{queue}.msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """kombu moves the file to the temporary folder. Across file systems that is a copy, and readers collide."""
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            with suppress(FileNotFoundError, ValueError):  # another reader has it, or a power cut left it empty
                content = path.read_bytes()
                path.unlink()
                return loads(content)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
