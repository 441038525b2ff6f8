"""Runs Celery with a wall clock that a test can move: it is ahead by the seconds in the file named by CLOCK_FILE."""

import os
import threading
import time
from pathlib import Path

import time_machine
from celery.__main__ import main


def follow(clock, file, skew):
    while True:
        wanted = float(file.read_text())
        clock.shift(wanted - skew)
        skew = wanted
        time.sleep(0.02)


if __name__ == "__main__":
    file = Path(os.environ["CLOCK_FILE"])
    skew = float(file.read_text())
    with time_machine.travel(time.time() + skew) as clock:
        threading.Thread(target=follow, args=(clock, file, skew), daemon=True).start()
        main()
