"""kombu's filesystem transport, made safe for a reader and a writer that run at once."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps


class Channel(filesystem.Channel):  # type: ignore[misc]
    # Fanout keeps its bindings in a shared file with the same race as messages have, and we need none.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        Path(self.data_folder_out).mkdir(parents=True, exist_ok=True)

    def _put(self, queue: str, payload: object, **kwargs: Any) -> None:
        """kombu creates the file and then fills it, so a worker could read it empty and die."""
        stem = f"{time.time_ns()}_{uuid.uuid4()}"
        draft = Path(self.data_folder_out, f"{stem}.tmp")
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.replace(draft.with_name(f"{stem}.{queue}.msg"))


class Transport(filesystem.Transport):  # type: ignore[misc]
    Channel = Channel
