from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from arena_site.common.turns import SharedReading
from tests.services.programs import wait_for


def test_those_who_ask_during_a_reading_share_the_next_one():
    readings, may_end, asked = count(1), Event(), []

    def read():
        may_end.wait(60)
        return next(readings)

    class NotedCount(count):
        def __next__(self):
            asked.append(moment := super().__next__())
            return moment

    shared = SharedReading(read)
    shared._moments = NotedCount(1)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(shared)
        wait_for(lambda: len(asked) == 2)  # it has asked, and begun
        others = [pool.submit(shared) for _ in range(3)]
        wait_for(lambda: len(asked) == 5)
        may_end.set()
    assert [each.result() for each in (first, *others)] == [1, 2, 2, 2]
    assert shared() == 3


def test_a_reading_that_fails_is_not_shared():
    divisors = iter([1, 0, 2])
    shared = SharedReading(lambda: 6 // next(divisors))
    assert shared() == 6
    with pytest.raises(ZeroDivisionError):
        shared()
    assert shared() == 3
